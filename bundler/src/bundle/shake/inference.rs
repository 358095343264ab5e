//! rustc can infer a type that no live code names, when it appears in the only impl that fits:
//! `Marker` in `impl Default for Tree<Marker>`, or `Narrow` in `impl From<i32> for Grid<Narrow>`.

use super::headers::{AnyOf, Header, NamedType};
use super::members::Members;
use super::node::Node;
use crate::bundle::program::{ItemId, ItemKind, Program};
use crate::bundle::sources::{Kind, Name, Span, Token, Tokens};
use crate::bundle::syntax::angles::Angles;
use rustc_hash::FxHashMap;

/// Types have these for many partners, and std's blanket impls keep inference from choosing one.
const CONVERSIONS: [Name; 9] = [
    "AsRef",
    "Borrow",
    "Extend",
    "From",
    "FromIterator",
    "Into",
    "PartialEq",
    "PartialOrd",
    "TryFrom",
];

const MAKERS: [Name; 5] = ["Default", "From", "FromIterator", "FromStr", "TryFrom"];

/// The impls of one trait for one bundled type, or of one bundled trait for all other types.
type Group = (Name, ItemId);

/// The dead impls that inference may choose, each with the live type or trait that it would serve.
pub fn inferable_impls(
    program: &Program,
    members: &Members,
    is_live: &dyn Fn(Node) -> bool,
) -> Vec<(ItemId, ItemId)> {
    let inference = Inference {
        program,
        members,
        is_live,
    };
    let mut candidates: Vec<(ItemId, Group)> = Vec::new();
    let mut groups: FxHashMap<Group, Vec<ItemId>> = FxHashMap::default();
    for (&item, header) in &members.headers {
        let Some(group) = inference.group_of(header) else {
            continue;
        };
        if !is_live(Node::Item(item)) {
            if !inference.may_be_inferred(header, group.0) {
                continue;
            }
            candidates.push((item, group));
        }
        groups.entry(group).or_default().push(item);
    }
    candidates.retain(|&(item, group)| {
        let header = &members.headers[&item];
        // Other bounds may choose among a bundled trait's impls for a bundled type.
        let is_all_bundled = !header.traits.is_empty() && !header.self_type.is_empty();
        let is_rival = |&&it: &&ItemId| it != item && (!is_all_bundled || is_live(Node::Item(it)));
        let mut rivals = groups[&group].iter().filter(is_rival);
        !rivals.any(|&rival| inference.fits_wherever(rival, item))
    });
    (candidates.into_iter().map(|(item, group)| (item, group.1))).collect()
}

struct Inference<'a> {
    program: &'a Program,
    members: &'a Members,
    is_live: &'a dyn Fn(Node) -> bool,
}

impl Inference<'_> {
    fn holds(&self, any_of: &AnyOf) -> bool {
        any_of.is_empty() || any_of.iter().any(|&it| (self.is_live)(Node::Item(it)))
    }

    fn group_of(&self, header: &Header) -> Option<Group> {
        let argument = header.trait_arguments.first().map(|it| &it.items);
        let mut owners = [&header.self_type, &header.traits]
            .into_iter()
            .chain(argument);
        let owners = owners.find(|it| !it.is_empty())?.iter().copied();
        let owner = owners
            .into_iter()
            .find(|&it| (self.is_live)(Node::Item(it)));
        let is_usable = self.holds(&header.traits)
            && (header.gates.iter()).all(|&gate| (self.is_live)(Node::Gate(gate)));
        header.trait_name.zip(owner).filter(|_| is_usable)
    }

    /// Whether the header has dead types, and code can do without naming them. A whole argument of
    /// std's trait can come only from such as `1.into()` or `Default::default()`.
    fn may_be_inferred(&self, header: &Header, name: Name) -> bool {
        let is_conjurable = |&ty: &ItemId| {
            let item = &self.program[ty];
            let attributes = &self.program.tokens_of(ty)[item.span.start..item.head];
            let mut impls = self.members.impls_for_type(ty);
            attributes.iter().any(|it| it.text == "Default")
                || impls.any(|(_, it)| it.trait_name.is_some_and(|it| MAKERS.contains(&it)))
        };
        let is_supplied = |argument: &NamedType| {
            !argument.is_outermost
                || self.holds(&argument.items)
                || !CONVERSIONS.contains(&name) && argument.items.iter().any(is_conjurable)
        };
        header.arguments().any(|it| !self.holds(&it.items))
            && (!header.traits.is_empty() || header.trait_arguments.iter().all(is_supplied))
    }

    /// Whether `rival`'s header reads as `candidate`'s, apart from the latter's dead types. Code
    /// that leaves those to inference is then ambiguous, so it cannot mean `candidate`.
    fn fits_wherever(&self, rival: ItemId, candidate: ItemId) -> bool {
        let header = &self.members.headers[&candidate];
        let dead = header.arguments().filter(|it| !self.holds(&it.items));
        let holes: Vec<usize> = dead.map(|it| it.start).collect();
        let (ours, theirs) = (self.spelling(candidate), self.spelling(rival));
        let mut parts = ours.parts.iter().zip(&theirs.parts);
        parts.all(|(own, other)| {
            let (mut at, mut other_at) = (own.start, other.start);
            loop {
                (at, other_at) = (ours.visible(at, own), theirs.visible(other_at, other));
                if at == own.end || other_at == other.end {
                    return at == own.end && other_at == other.end;
                }
                (at, other_at) = match holes.contains(&at) {
                    true => (ours.type_end(at, own), theirs.type_end(other_at, other)),
                    false if ours.word(at) == theirs.word(other_at) => (at + 1, other_at + 1),
                    false => return false,
                };
            }
        })
    }

    fn spelling(&self, item: ItemId) -> Spelling<'_> {
        let tokens = self.program.tokens_of(item);
        let (parameters, parts) = match &self.program[item].kind {
            ItemKind::Impl {
                parameters,
                of_trait: Some(path),
                self_type,
            } => {
                let open = path.clone().find(|&at| tokens.text(at) == "<");
                let arguments = open.unwrap_or(path.end)..path.end;
                (&parameters[..], [arguments, self_type.clone()])
            }
            _ => Default::default(),
        };
        Spelling {
            tokens,
            parameters,
            parts,
        }
    }
}

/// An impl's header as it is written.
struct Spelling<'a> {
    tokens: &'a [Token],
    parameters: &'a [Name],
    /// The trait's arguments, and the type.
    parts: [Span; 2],
}

impl Spelling<'_> {
    /// The first token from `at` that tells types apart.
    fn visible(&self, at: usize, part: &Span) -> usize {
        let is_blank = |it: &Token| it.is_invisible() || it.kind == Kind::Lifetime;
        let next = (at..part.end).find(|&at| !is_blank(&self.tokens[at]));
        next.unwrap_or(part.end)
    }

    /// All parameters read alike.
    fn word(&self, at: usize) -> Option<Name> {
        Some(self.tokens[at].name()).filter(|name| !self.parameters.contains(name))
    }

    fn type_end(&self, mut at: usize, part: &Span) -> usize {
        let tokens = self.tokens;
        while at < part.end && !tokens[at].closes() && !matches!(tokens.text(at), "," | ";" | ">") {
            at = tokens.angle_end(at).unwrap_or_else(|| tokens.tree_end(at));
        }
        at
    }
}
