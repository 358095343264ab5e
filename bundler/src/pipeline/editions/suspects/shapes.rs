//! What the syntax alone shows of where a value holds references.

use super::super::parsed::last_name;
use super::super::survey::Names;
use std::collections::BTreeMap;
use syn::visit::{self, Visit};
use syn::{Expr, ExprMethodCall, GenericArgument, Pat, PathArguments, ReturnType, Type};

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Unknown,
    /// Not a reference. The shapes of its first parts, as far as they are known.
    Value(Vec<Shape>),
    Reference(Box<Shape>),
}

const PLAIN: Shape = Shape::Value(Vec::new());

/// std's methods that return an `Option`, a `Result` or a tuple by value.
const RETURN_VALUES: [&str; 22] = [
    "binary_search",
    "first",
    "first_mut",
    "get",
    "get_mut",
    "insert",
    "ok",
    "overflowing_add",
    "overflowing_mul",
    "overflowing_sub",
    "parse",
    "partition",
    "peek",
    "pop",
    "pop_back",
    "pop_front",
    "position",
    "remove",
    "split_at",
    "split_at_mut",
    "split_once",
    "unzip",
];
/// Those that return an `Option` of one of the iterator's items.
const RETURN_ITEMS: [&str; 11] = [
    "find",
    "last",
    "max",
    "max_by",
    "max_by_key",
    "min",
    "min_by",
    "min_by_key",
    "next",
    "next_back",
    "nth",
];
const KEEP_ITEMS: [&str; 12] = [
    "by_ref",
    "chain",
    "cycle",
    "filter",
    "inspect",
    "peekable",
    "rev",
    "skip",
    "skip_while",
    "step_by",
    "take",
    "take_while",
];

impl Shape {
    pub fn part(&self, index: usize) -> &Self {
        match self {
            Self::Value(parts) => parts.get(index).unwrap_or(&Self::Unknown),
            _ => &Self::Unknown,
        }
    }

    pub fn of_type(ty: &Type) -> Self {
        match ty {
            Type::Paren(it) => Self::of_type(&it.elem),
            Type::Reference(it) => Self::Reference(Box::new(Self::of_type(&it.elem))),
            Type::Tuple(it) => Self::Value(it.elems.iter().map(Self::of_type).collect()),
            Type::Array(_) | Type::Slice(_) => PLAIN,
            Type::Path(it) => match last_name(&it.path).as_str() {
                "Option" | "Reverse" => {
                    Self::Value(Vec::from_iter(first_argument(ty).map(Self::of_type)))
                }
                "Result" | "Self" => PLAIN,
                // It may be an alias of a reference.
                _ => Self::Unknown,
            },
            _ => Self::Unknown,
        }
    }
}

fn first_argument(ty: &Type) -> Option<&Type> {
    let Type::Path(ty) = ty else { return None };
    let PathArguments::AngleBracketed(list) = &ty.path.segments.last()?.arguments else {
        return None;
    };
    match list.args.first()? {
        GenericArgument::Type(argument) => Some(argument),
        _ => None,
    }
}

/// What a file declares. A name that is declared in two ways is unknown.
#[derive(Default)]
pub struct Declared {
    results: BTreeMap<String, Shape>,
    collections: BTreeMap<String, Collection>,
}

#[derive(Clone, PartialEq)]
enum Collection {
    Unknown,
    Map,
    Sequence(Shape),
}

impl Collection {
    fn named(path: &syn::Path) -> Self {
        let is_map = |it: &syn::PathSegment| it.ident == "HashMap" || it.ident == "BTreeMap";
        if path.segments.iter().any(is_map) {
            Self::Map
        } else {
            Self::Unknown
        }
    }

    fn of_type(ty: &Type) -> Self {
        match ty {
            Type::Reference(it) => Self::of_type(&it.elem),
            Type::Slice(it) => Self::Sequence(Shape::of_type(&it.elem)),
            Type::Path(it) => match (last_name(&it.path).as_str(), first_argument(ty)) {
                ("Vec" | "VecDeque" | "BinaryHeap", Some(item)) => {
                    Self::Sequence(Shape::of_type(item))
                }
                _ => Self::named(&it.path),
            },
            _ => Self::Unknown,
        }
    }
}

impl Declared {
    pub fn with_unknown(functions: &Names) -> Self {
        Self {
            results: functions
                .iter()
                .map(|it| (it.clone(), Shape::Unknown))
                .collect(),
            ..Self::default()
        }
    }
    pub fn shape_of(&self, value: &Expr) -> Shape {
        let all = |parts: &mut dyn Iterator<Item = &Expr>| {
            Shape::Value(parts.map(|it| self.shape_of(it)).collect())
        };
        match value {
            Expr::Paren(it) => self.shape_of(&it.expr),
            Expr::Tuple(it) => all(&mut it.elems.iter()),
            Expr::Array(_) | Expr::Repeat(_) | Expr::Struct(_) => PLAIN,
            Expr::Reference(it) => Shape::Reference(Box::new(self.shape_of(&it.expr))),
            Expr::Call(call) => match &*call.func {
                Expr::Path(it) if last_name(&it.path).starts_with(char::is_uppercase) => {
                    all(&mut call.args.iter())
                }
                Expr::Path(it) if it.path.segments.len() == 1 => {
                    self.result_of(&last_name(&it.path))
                }
                _ => Shape::Unknown,
            },
            Expr::MethodCall(call) => self.shape_of_call(call),
            Expr::Index(it) if !matches!(*it.index, Expr::Range(_)) => self.element_of(&it.expr),
            _ => Shape::Unknown,
        }
    }

    fn result_of(&self, function: &str) -> Shape {
        self.results
            .get(function)
            .cloned()
            .unwrap_or(Shape::Unknown)
    }

    fn shape_of_call(&self, call: &ExprMethodCall) -> Shape {
        match call.method.to_string().as_str() {
            name if self.results.contains_key(name) => Shape::Unknown,
            "unwrap" | "expect" => self.shape_of(&call.receiver).part(0).clone(),
            "pop" | "pop_back" | "pop_front" => Shape::Value(vec![self.element_of(&call.receiver)]),
            "first_key_value" | "last_key_value" => Shape::Value(vec![PLAIN]),
            // With an argument, these are `Ord`'s and return whatever they are given.
            "max" | "min" if !call.args.is_empty() => Shape::Unknown,
            // That of a `Vec` returns the element.
            "remove" if !matches!(call.args.first(), Some(Expr::Reference(_))) => Shape::Unknown,
            name if RETURN_ITEMS.contains(&name) => {
                Shape::Value(vec![self.item_of(&call.receiver)])
            }
            name if RETURN_VALUES.contains(&name) => PLAIN,
            _ => Shape::Unknown,
        }
    }

    fn collection(&self, variable: &Expr) -> &Collection {
        let Expr::Path(it) = variable else {
            return &Collection::Unknown;
        };
        self.collections
            .get(&last_name(&it.path))
            .unwrap_or(&Collection::Unknown)
    }

    fn element_of(&self, collection: &Expr) -> Shape {
        match self.collection(collection) {
            Collection::Sequence(element) => element.clone(),
            _ => Shape::Unknown,
        }
    }

    /// The shape of what a `for` loop over `source` binds.
    pub fn item_of(&self, source: &Expr) -> Shape {
        let borrowed_item = |collection| match self.collection(collection) {
            Collection::Map => PLAIN,
            _ => Shape::Reference(Box::new(self.element_of(collection))),
        };
        let call = match source {
            Expr::Paren(it) => return self.item_of(&it.expr),
            Expr::Reference(it) => return borrowed_item(&it.expr),
            Expr::MethodCall(call) => call,
            _ if *self.collection(source) == Collection::Map => return PLAIN,
            _ => return Shape::Unknown,
        };
        let inner = || self.item_of(&call.receiver);
        match call.method.to_string().as_str() {
            "enumerate" => Shape::Value(vec![PLAIN, inner()]),
            "zip" => Shape::Value(
                [inner()]
                    .into_iter()
                    .chain(call.args.iter().map(|it| self.item_of(it)))
                    .collect(),
            ),
            "char_indices" | "tuple_windows" => PLAIN,
            "iter" | "iter_mut" | "range" => borrowed_item(&call.receiver),
            "into_iter" => inner(),
            name if KEEP_ITEMS.contains(&name) => inner(),
            _ => Shape::Unknown,
        }
    }

    fn declare(&mut self, name: &syn::Ident, collection: Collection) {
        let known = self
            .collections
            .entry(name.to_string())
            .or_insert(collection.clone());
        if *known != collection {
            *known = Collection::Unknown;
        }
    }
}

impl Visit<'_> for Declared {
    fn visit_signature(&mut self, signature: &syn::Signature) {
        let shape = match &signature.output {
            ReturnType::Type(_, ty) => Shape::of_type(ty),
            ReturnType::Default => PLAIN,
        };
        let known = self
            .results
            .entry(signature.ident.to_string())
            .or_insert(shape.clone());
        if *known != shape {
            *known = Shape::Unknown;
        }
        visit::visit_signature(self, signature);
    }

    fn visit_local(&mut self, local: &syn::Local) {
        if let (Pat::Ident(name), Some(init)) = (&local.pat, &local.init)
            && let Expr::Call(call) = &*init.expr
            && let Expr::Path(function) = &*call.func
        {
            self.declare(&name.ident, Collection::named(&function.path));
            return self.visit_local_init(init);
        }
        visit::visit_local(self, local);
    }

    fn visit_pat_type(&mut self, typed: &syn::PatType) {
        match &*typed.pat {
            Pat::Ident(name) => self.declare(&name.ident, Collection::of_type(&typed.ty)),
            pattern => self.visit_pat(pattern),
        }
    }

    fn visit_pat_ident(&mut self, name: &syn::PatIdent) {
        self.declare(&name.ident, Collection::Unknown);
    }
}
