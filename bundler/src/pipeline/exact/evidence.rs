//! What the probes show to be unused.

use super::probes::{Probe, compiled, marks};
use super::signatures::Signature;
use super::subject::Subject;
use super::unseen::reach_of_unseen;
use crate::pipeline::program::{ItemId, ItemKind};
use crate::pipeline::shake::{Liveness, Node, Withheld, body_of};
use crate::pipeline::sources::Name;
use rustc_hash::FxHashSet;

/// std may call any of these that a type has, and which ones it does changes between versions.
const INTERCHANGEABLE: [Name; 8] = [
    "Clone",
    "DoubleEndedIterator",
    "ExactSizeIterator",
    "Hash",
    "Iterator",
    "Ord",
    "PartialEq",
    "PartialOrd",
];

pub struct Evidence<'a> {
    subject: &'a Subject<'a>,
    pub instantiated: FxHashSet<ItemId>,
    /// What the probes cannot vouch for.
    unseen: FxHashSet<ItemId>,
    /// The bodies that never run.
    pub bodies: Withheld,
    /// What names reach without those.
    pub live: Liveness,
}

impl<'a> Evidence<'a> {
    pub fn new(subject: &'a Subject<'a>, probes: &[Probe]) -> Self {
        let conditionals = subject.conditionals.iter();
        let absent = conditionals.filter(|it| !compiled(probes).any(|world| it.exists_in(world)));
        let instantiated = marks(probes).into_iter().filter_map(|it| subject.item(it));
        let mut evidence = Self {
            subject,
            instantiated: instantiated.collect(),
            unseen: absent.map(|it| it.item).collect(),
            bodies: Withheld::default(),
            live: subject.by_names.live.clone(),
        };
        loop {
            let idle = subject.items.iter().filter(|&&it| evidence.never_runs(it));
            evidence.bodies = idle.map(|&it| Node::Body(it)).collect();
            evidence.live = subject.with_stubs(&evidence.bodies).live;
            let reach = reach_of_unseen(subject, probes, &evidence.instantiated, &evidence.live);
            if reach.is_subset(&evidence.unseen) {
                return evidence;
            }
            evidence.unseen.extend(reach);
        }
    }

    /// The bodies, and the items that only type checking may still need.
    pub fn all_unused(&self) -> Withheld {
        let items = self.subject.items.iter().copied();
        let unused = items.filter(|&it| self.live.contains(it) && self.may_go(it));
        (unused.map(Node::Item).chain(self.bodies.iter().copied())).collect()
    }

    fn never_runs(&self, item: ItemId) -> bool {
        let (program, members) = (self.subject.program, &self.subject.graph.members);
        let foreign = members
            .header_over(program, item)
            .filter(|it| it.is_foreign);
        // The judge's std may call another member than ours does.
        let may_be_called = foreign
            .zip(program[item].container)
            .is_some_and(|(header, whole)| {
                header
                    .trait_name
                    .is_some_and(|it| INTERCHANGEABLE.contains(&it))
                    || !self.is_idle(whole)
            });
        Signature::of(program, item).is_some_and(|it| !it.needs_body())
            && self.is_idle(item)
            && !may_be_called
    }

    /// Whether the probes saw `item` and all the functions in it, and none has an instance.
    fn is_idle(&self, item: ItemId) -> bool {
        let (subject, program) = (self.subject, self.subject.program);
        let is_seen = |it| subject.number(it).is_some() && !self.unseen.contains(&it);
        let mut functions = (program.descendants(item).into_iter())
            .filter(|&it| subject.by_names.live.contains(it) && body_of(program, it).is_some());
        is_seen(item) && functions.all(|it| is_seen(it) && !self.instantiated.contains(&it))
    }

    fn may_go(&self, id: ItemId) -> bool {
        let (program, members) = (self.subject.program, &self.subject.graph.members);
        let has_code = || {
            let mut inner = program.descendants(id).into_iter();
            inner.any(|it| body_of(program, it).is_some())
        };
        let is_live = |&it: &ItemId| self.live.contains(it);
        let is_candidate = match program[id].kind {
            // `Drop` and markers such as `Copy` act by being there.
            ItemKind::Impl { .. } => members.headers[&id].trait_name.is_some_and(|name| {
                !members.headers[&id].is_foreign || name != "Drop" && has_code()
            }),
            ItemKind::Function { .. } | ItemKind::Value if program[id].container.is_some() => {
                let header = members.header_over(program, id);
                let implementations = members.implementations(program, id);
                header.is_none_or(|it| it.trait_name.is_none())
                    && (implementations.into_iter().filter(is_live)).all(|it| self.is_idle(it))
            }
            _ => false,
        };
        is_candidate && self.is_idle(id)
    }
}
