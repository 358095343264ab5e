//! What an impl's header says about when the impl can matter.

use super::gates::gates_of;
use crate::bundle::program::{Anchor, ItemId, ItemKind, Mention, Path, Program};
use crate::bundle::resolve::{Namespace, resolve};
use crate::bundle::sources::{Name, Span, Tokens};
use crate::bundle::syntax::angles::Angles;

/// Items of which at least one must be live. There are several where a `cfg` is open.
pub type AnyOf = Vec<ItemId>;

#[derive(Default)]
pub struct Header {
    /// Empty for an inherent impl, and for a trait from outside the bundle.
    pub traits: AnyOf,
    /// The trait is, or under some `cfg` may be, from outside the bundle.
    pub is_foreign: bool,
    /// The name of the trait, if there is one.
    pub trait_name: Option<Name>,
    /// What a trait from outside the bundle is called there.
    pub foreign_name: Option<Name>,
    /// The outermost type; empty if it is foreign, a parameter or unknown.
    pub self_type: AnyOf,
    /// The bundled types among the self type's arguments.
    pub type_arguments: Vec<NamedType>,
    pub trait_arguments: Vec<NamedType>,
    /// The gates of std's trait and type, if they have any.
    pub gates: Vec<Name>,
}

impl Header {
    pub fn of(program: &Program, item: ItemId) -> Option<Self> {
        let ItemKind::Impl {
            parameters,
            of_trait,
            self_type,
        } = &program[item].kind
        else {
            return None;
        };
        let mut header = Self::default();
        let mut types = types_in(program, item, self_type, parameters, 0);
        if types.first().is_some_and(|first| first.is_outermost) {
            header.self_type = types.remove(0).items;
        }
        header.type_arguments = types;
        if let Some(span) = of_trait {
            let path = paths_in(program, item, span).next();
            header.trait_name = Some(
                path.and_then(|path| path.segments.last().copied())
                    .unwrap_or_default(),
            );
            let found = path
                .map(|path| resolve(program, path, &[Namespace::Type]).found)
                .unwrap_or_default();
            header.foreign_name = found.external;
            header.traits = found.items;
            header
                .traits
                .retain(|&it| matches!(program[it].kind, ItemKind::Trait { .. }));
            header.is_foreign = found.external.is_some() || header.traits.is_empty();
            let type_path = paths_in(program, item, self_type)
                .next()
                .filter(|it| Some(it.start) == outermost(program, item, self_type));
            // A judge's own crates may use anything.
            let gated = [path, type_path]
                .into_iter()
                .flatten()
                .filter(|_| program.preinstalled.is_empty());
            header.gates = gated
                .filter_map(|path| standard_gate(program, path))
                .collect();
            let is_inferred = header
                .traits
                .iter()
                .any(|&it| has_marker_parameter(program, it));
            if !is_inferred {
                header.trait_arguments = arguments_in(program, item, span, parameters);
            }
        }
        Some(header)
    }

    pub fn conditions(&self) -> impl Iterator<Item = &AnyOf> {
        let traits = Some(&self.traits).filter(|_| !self.is_foreign);
        traits
            .into_iter()
            .chain([&self.self_type])
            .chain(self.arguments().map(|it| &it.items))
    }

    pub fn arguments(&self) -> impl Iterator<Item = &NamedType> {
        self.type_arguments.iter().chain(&self.trait_arguments)
    }
}

/// A parameter that no member uses only tells impls apart, and callers leave it to inference.
fn has_marker_parameter(program: &Program, declaration: ItemId) -> bool {
    let (ItemKind::Trait { parameters }, tokens) =
        (&program[declaration].kind, program.tokens_of(declaration))
    else {
        return false;
    };
    let body = &tokens[tokens.inside(tokens.tree_start(program[declaration].span.end))];
    parameters
        .iter()
        .any(|&name| body.iter().all(|token| token.name() != name))
}

fn standard_gate(program: &Program, path: &Path) -> Option<Name> {
    let found = resolve(program, path, &[Namespace::Type]).found;
    let name = found.external.filter(|_| found.items.is_empty())?;
    gates_of(name).iter().copied().find(|&gate| gate == name)
}

/// Where the outermost type in `span` starts, after any `&` or `dyn`.
fn outermost(program: &Program, item: ItemId, span: &Span) -> Option<usize> {
    let tokens = program.tokens_of(item);
    let is_prefix = |at: usize| {
        matches!(tokens.text(at), "&" | "mut" | "dyn") || tokens.text(at).starts_with('\'')
    };
    span.clone().find(|&at| !is_prefix(at))
}

pub struct NamedType {
    pub items: AnyOf,
    /// Is the whole type or the whole argument of the trait, apart from any `&` or `dyn`.
    pub is_outermost: bool,
    /// Where the header names it, or an alias that holds it.
    pub start: usize,
}

/// The bundled types in the arguments of the trait at `span`.
fn arguments_in(
    program: &Program,
    item: ItemId,
    span: &Span,
    parameters: &[Name],
) -> Vec<NamedType> {
    let tokens = program.tokens_of(item);
    let open = span.clone().find(|&at| tokens.text(at) == "<");
    let inside = open.and_then(|open| Some(open + 1..tokens.angle_end(open)? - 1));
    let arguments = inside.into_iter().flat_map(|it| tokens.split_types(it));
    (arguments.flat_map(|it| types_in(program, item, &it, parameters, 0))).collect()
}

/// The types that `Alias::member` may look into; empty if unknown.
pub fn behind_alias(program: &Program, alias: ItemId) -> AnyOf {
    let outermost = expand(program, alias, 0)
        .into_iter()
        .find(|it| it.is_outermost);
    outermost.map(|it| it.items).unwrap_or_default()
}

fn paths_in<'a>(
    program: &'a Program,
    item: ItemId,
    span: &'a Span,
) -> impl Iterator<Item = &'a Path> {
    program[item]
        .mentions
        .iter()
        .filter_map(move |mention| match mention {
            Mention::Path(path) if span.contains(&path.start) => Some(path),
            _ => None,
        })
}

/// The bundled types that the type in `span` is certainly built from.
fn types_in(
    program: &Program,
    item: ItemId,
    span: &Span,
    parameters: &[Name],
    depth: usize,
) -> Vec<NamedType> {
    let tokens = program.tokens_of(item);
    // A projection or a constant may name a type that the result does not hold.
    let is_computed = |at: usize| {
        matches!(tokens.text(at), "as" | "{" | "!")
            || (tokens.text(at), tokens.text(at + 1)) == (">", "::")
            || (tokens.before(at, 1), tokens.text(at), tokens.text(at + 1)) == (">", "(", ")")
    };
    if span.clone().any(is_computed) {
        return Vec::new();
    }
    let outermost = outermost(program, item, span);
    let mut types: Vec<NamedType> = Vec::new();
    for path in paths_in(program, item, span) {
        let is_parameter = path.anchor == Anchor::Lexical && parameters.contains(&path.segments[0]);
        // `Item` in `dyn Iterator<Item = T>` is no type.
        if is_parameter || tokens.text(path.head + 1) == "=" {
            continue;
        }
        let is_outermost = Some(path.start) == outermost;
        let found = resolve(program, path, &[Namespace::Type]).found;
        let is_type = |&it: &ItemId| {
            matches!(
                program[it].kind,
                ItemKind::Struct { .. } | ItemKind::Enum(_) | ItemKind::Trait { .. }
            )
        };
        match found.items[..] {
            _ if found.external.is_some() || found.items.is_empty() => {}
            _ if found.items.iter().all(is_type) => types.push(NamedType {
                items: found.items,
                is_outermost,
                start: path.start,
            }),
            [alias] => {
                let inner = expand(program, alias, depth).into_iter();
                types.extend(inner.map(|it| NamedType {
                    is_outermost: is_outermost && it.is_outermost,
                    start: path.start,
                    ..it
                }));
            }
            _ => {}
        }
    }
    types
}

fn expand(program: &Program, alias: ItemId, depth: usize) -> Vec<NamedType> {
    // Also ends the cycles that rustc will reject.
    const MAX_DEPTH: usize = 6;
    match &program[alias].kind {
        ItemKind::Alias { parameters, target } if depth < MAX_DEPTH => {
            types_in(program, alias, target, parameters, depth + 1)
        }
        _ => Vec::new(),
    }
}
