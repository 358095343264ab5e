//! Since 2024, a pattern that has passed through a reference without `&` may not go on to use
//! `&`, `mut` or `ref`. Solutions are full of look-alikes, such as `(i, &x)` over `enumerate()`.

use super::super::parsed::{self, Parsed, last_name};
use super::super::survey::Names;
use super::super::tokens::{self, Place};
use super::shapes::{Declared, Shape};
use syn::visit::{self, Visit};
use syn::{Expr, Pat};

/// Iterator methods whose closure takes the item, and those whose closure takes a reference to it.
const TAKE_ITEMS: [&str; 8] = [
    "all",
    "any",
    "filter_map",
    "find_map",
    "flat_map",
    "for_each",
    "map",
    "position",
];
const BORROW_ITEMS: [&str; 8] = [
    "filter",
    "find",
    "max_by",
    "max_by_key",
    "min_by",
    "min_by_key",
    "skip_while",
    "take_while",
];

/// `lending` are the functions that return a reference, which may be named like std's that do not.
pub fn may_differ(file: &Parsed, lending: &Names) -> bool {
    let mut declared = Declared::with_unknown(lending);
    file.visit(&mut declared);
    let mut checker = Checker {
        declared,
        is_suspect: false,
    };
    file.visit(&mut checker);
    checker.is_suspect
}

/// `has_passed` says that an enclosing pattern may have passed through a reference.
fn is_suspect(pattern: &Pat, shape: &Shape, has_passed: bool) -> bool {
    let in_parts = |parts: Vec<&Pat>, are_ordered: bool| {
        let has_passed = has_passed || !matches!(shape, Shape::Value(_));
        let are_ordered = are_ordered && !parts.iter().any(|it| matches!(it, Pat::Rest(_)));
        parts.iter().enumerate().any(|(index, part)| {
            is_suspect(
                part,
                if are_ordered {
                    shape.part(index)
                } else {
                    &Shape::Unknown
                },
                has_passed,
            )
        })
    };
    match pattern {
        Pat::Ident(it) => {
            has_passed && (it.by_ref.is_some() || it.mutability.is_some())
                || it
                    .subpat
                    .iter()
                    .any(|(_, inner)| is_suspect(inner, shape, has_passed))
        }
        Pat::Reference(it) => {
            let target = if let Shape::Reference(target) = shape {
                target
            } else {
                &Shape::Unknown
            };
            has_passed || is_suspect(&it.pat, target, false)
        }
        Pat::Type(it) => match Shape::of_type(&it.ty) {
            Shape::Unknown => is_suspect(&it.pat, shape, false),
            declared => is_suspect(&it.pat, &declared, false),
        },
        Pat::Paren(it) => is_suspect(&it.pat, shape, has_passed),
        Pat::Guard(it) => is_suspect(&it.pat, shape, has_passed),
        Pat::Or(it) => it
            .cases
            .iter()
            .any(|case| is_suspect(case, shape, has_passed)),
        Pat::Tuple(it) => in_parts(it.elems.iter().collect(), true),
        Pat::TupleStruct(it) => in_parts(it.elems.iter().collect(), true),
        Pat::Slice(it) => in_parts(it.elems.iter().collect(), false),
        Pat::Struct(it) => in_parts(it.fields.iter().map(|field| &*field.pat).collect(), false),
        _ => false,
    }
}

struct Checker {
    declared: Declared,
    is_suspect: bool,
}

impl Checker {
    fn check(&mut self, pattern: &Pat, shape: &Shape) {
        self.is_suspect |= is_suspect(pattern, shape, false);
    }
}

impl Visit<'_> for Checker {
    fn visit_local(&mut self, local: &syn::Local) {
        let init = local.init.as_ref();
        self.check(
            &local.pat,
            &init.map_or(Shape::Unknown, |it| self.declared.shape_of(&it.expr)),
        );
        visit::visit_local(self, local);
    }

    fn visit_fn_arg(&mut self, argument: &syn::FnArg) {
        if let syn::FnArg::Typed(typed) = argument {
            self.check(&typed.pat, &Shape::of_type(&typed.ty));
        }
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Let(it) => self.check(&it.pat, &self.declared.shape_of(&it.expr)),
            Expr::ForLoop(it) => self.check(&it.pat, &self.declared.item_of(&it.expr)),
            Expr::Closure(it) => it
                .inputs
                .iter()
                .for_each(|it| self.check(it, &Shape::Unknown)),
            Expr::Match(it) => {
                let shape = self.declared.shape_of(&it.expr);
                it.arms.iter().for_each(|arm| self.check(&arm.pat, &shape));
            }
            _ => {}
        }
        visit::visit_expr(self, expression);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        let Some(Expr::Closure(closure)) = call.args.last() else {
            return visit::visit_expr_method_call(self, call);
        };
        let item = self.declared.item_of(&call.receiver);
        let shapes = match call.method.to_string().as_str() {
            "fold" => [self.declared.shape_of(&call.args[0]), item],
            name if TAKE_ITEMS.contains(&name) => [item, Shape::Unknown],
            name if BORROW_ITEMS.contains(&name) => {
                [(); 2].map(|()| Shape::Reference(item.clone().into()))
            }
            _ => [Shape::Unknown, Shape::Unknown],
        };
        for (index, input) in closure.inputs.iter().enumerate() {
            self.check(input, shapes.get(index).unwrap_or(&Shape::Unknown));
        }
        let earlier = call.args.iter().take(call.args.len() - 1);
        earlier
            .chain([&*call.receiver, &*closure.body])
            .for_each(|it| self.visit_expr(it));
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        // What `matches!` takes reads as an expression too.
        let is_pattern = last_name(&call.path).ends_with("matches");
        if is_pattern || !parsed::visit_arguments(call.tokens.clone(), self) {
            let text = call.tokens.to_string();
            tokens::walk(&tokens::lex(&text).unwrap_or_default(), &mut |place| {
                self.is_suspect |= is_nested_modifier(place, is_pattern);
            });
        }
    }
}

/// For tokens that cannot be parsed: a modifier inside brackets that end where a pattern would.
fn is_nested_modifier(place: &Place, is_pattern: bool) -> bool {
    let is_modifier = matches!(place.text(0), "&" | "&&" | "mut" | "ref")
        && matches!(place.text(-1), "" | "," | ":");
    let ends_pattern = |group: &Place| matches!(group.text(1), "=" | "=>" | "in" | "|" | "if");
    let is_matcher = |group: &Place| {
        group.parent.is_none()
            && group.text(1) == "=>"
            && group.kind(2) == Some(tokens::Kind::Group)
    };
    is_modifier
        && place
            .ancestors()
            .any(|group| is_pattern || ends_pattern(group) && !is_matcher(group))
}
