//! What the probes show to be unused.

use super::probes::{Probe, compiled, marks};
use super::signatures::Signature;
use super::subject::Subject;
use super::unseen::reach_of_unseen;
use crate::bundle::program::{ItemId, ItemKind};
use crate::bundle::shake::{Header, Liveness, Node, Withheld, body_of};
use crate::bundle::sources::Name;
use rustc_hash::FxHashSet;

/// Which trait of such a family std calls for a job changes between its versions.
const FAMILIES: [[Name; 3]; 2] = [
    ["PartialEq", "PartialOrd", "Ord"],
    ["Iterator", "DoubleEndedIterator", "ExactSizeIterator"],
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

    /// Whether `item` keeps its body for a judge whose std calls it, though no probe did.
    pub fn is_spare(&self, item: ItemId, live: &Liveness) -> bool {
        let may_run = Signature::of(self.subject.program, item).is_some_and(|it| !it.is_const());
        may_run && live.contains(item) && !live.is_stub(item) && self.is_idle(item)
    }

    fn never_runs(&self, item: ItemId) -> bool {
        let signature = Signature::of(self.subject.program, item);
        signature.is_some_and(|it| !it.needs_body())
            && self.is_idle(item)
            && !self.is_trivial(item)
            && !self.has_busy_sibling(item)
    }

    /// Such as `{ *self }`, which costs less than a stub.
    fn is_trivial(&self, item: ItemId) -> bool {
        let program = self.subject.program;
        let body = &program.tokens_of(item)[body_of(program, item).unwrap_or_default()];
        matches!(body, [_, star, this, _] if (star.text, this.text) == ("*", "self"))
    }

    /// The judge's std may call `next` where ours calls `fold`, or `cmp` where ours calls `lt`.
    fn has_busy_sibling(&self, item: ItemId) -> bool {
        let (program, members) = (self.subject.program, &self.subject.graph.members);
        let Some(header) = members
            .header_over(program, item)
            .filter(|it| it.is_foreign)
        else {
            return false;
        };
        let family = |it: &Header| {
            FAMILIES
                .iter()
                .position(|all| all.iter().any(|&name| Some(name) == it.trait_name))
        };
        let impls = header
            .self_type
            .iter()
            .flat_map(|&it| members.impls_for_type(it));
        let kin =
            impls.filter(|(_, other)| family(other).is_some() && family(other) == family(header));
        let mut wholes = kin.map(|(it, _)| it).chain(program[item].container);
        wholes.any(|it| self.subject.by_names.live.contains(it) && !self.is_idle(it))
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
