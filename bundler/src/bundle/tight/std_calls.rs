//! std may call any impl of its own traits, and which methods it calls changes between versions:
//! 1.75's `min` calls `cmp` where today's calls `lt`.

use super::operators::Operator;
use super::subject::Subject;
use crate::bundle::program::{ItemId, ItemKind, Mention, Program};
use crate::bundle::resolve::{Namespace, resolve};
use crate::bundle::shake::{Header, Liveness, body_of};
use crate::bundle::sources::Name;
use rustc_hash::FxHashSet;

/// std's generic code never chooses between operators.
pub fn is_called_by_std(header: &Header) -> bool {
    header.is_foreign && Operator::of(header).is_none()
}

/// Whether the parameters of this impl are known to have operators.
pub fn has_operators_in_bounds(program: &Program, item: ItemId) -> bool {
    (Bounds::of(program, &[item]).foreign.iter()).any(|it| Operator::named(it).is_some())
}

/// The functions of the live impls that std may call, and those that their bounds lead to.
pub fn callable_by_std(subject: &Subject, live: &Liveness) -> Vec<ItemId> {
    let (program, headers) = (subject.program, &subject.graph.members.headers);
    let impls = || headers.iter().filter(|(it, _)| live.contains(**it));
    let called: Vec<ItemId> = (impls().filter(|(_, it)| is_called_by_std(it)))
        .map(|it| *it.0)
        .collect();
    // A generic impl may be called for other types than here, and calls theirs in turn.
    let bounds = Bounds::of(program, &called);
    let is_bound = |header: &Header| {
        header.traits.iter().any(|it| bounds.traits.contains(it))
            || header.is_foreign && bounds.may_have_any
            || header
                .foreign_name
                .is_some_and(|it| bounds.foreign.contains(it))
    };
    let bounded = impls().filter(|(_, it)| is_bound(it)).map(|it| it.0);
    let wholes = called.iter().chain(bounded).chain(&bounds.traits);
    let functions = wholes.flat_map(|&it| program.descendants(it));
    functions
        .filter(|&it| live.contains(it) && body_of(program, it).is_some())
        .collect()
}

/// What the parameters of some impls are known to implement.
#[derive(Default)]
struct Bounds {
    traits: FxHashSet<ItemId>,
    /// The names from outside the bundle.
    foreign: FxHashSet<Name>,
    /// A trait of the judge's crates may ask for anything.
    may_have_any: bool,
}

impl Bounds {
    fn of(program: &Program, impls: &[ItemId]) -> Self {
        let is_generic = |&it: &ItemId| matches!(&program[it].kind, ItemKind::Impl { parameters, .. } if !parameters.is_empty());
        let mut pending: Vec<ItemId> = impls.iter().copied().filter(is_generic).collect();
        let mut bounds = Self {
            may_have_any: !pending.is_empty() && !program.preinstalled.is_empty(),
            ..Self::default()
        };
        while let Some(item) = pending.pop() {
            for mention in &program[item].mentions {
                let Mention::Path(path) = mention else {
                    continue;
                };
                if matches!(&program[item].kind, ItemKind::Impl { of_trait: Some(it), .. } if it.start == path.start)
                {
                    continue;
                }
                let found = resolve(program, path, &[Namespace::Type]).found;
                bounds.foreign.extend(found.external);
                for bound in found.items {
                    if matches!(program[bound].kind, ItemKind::Trait { .. })
                        && bounds.traits.insert(bound)
                    {
                        // Its supertraits, and the bounds of its associated types.
                        let types = program[bound]
                            .children
                            .iter()
                            .filter(|&&it| matches!(program[it].kind, ItemKind::Alias { .. }));
                        pending.extend(types.chain([&bound]));
                    }
                }
            }
        }
        bounds
    }
}
