//! What the probes show to be unused.

use super::probes::{Probe, compiled, marks};
use super::signatures::Signature;
use super::std_calls::is_called_by_std;
use super::subject::Subject;
use super::unseen::reach_of_unseen;
use crate::bundle::program::{ItemId, ItemKind};
use crate::bundle::shake::{Liveness, Node, Withheld, body_of};
use rustc_hash::FxHashSet;

pub struct Evidence<'a> {
    subject: &'a Subject<'a>,
    pub instantiated: FxHashSet<ItemId>,
    /// What the probes cannot vouch for.
    unseen: FxHashSet<ItemId>,
    /// The bodies that never run.
    bodies: Withheld,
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

    /// The functions with an instance, and those that names reach where a mark cannot tell.
    pub fn reached(self) -> FxHashSet<ItemId> {
        let (subject, program) = (self.subject, self.subject.program);
        let is_untold = |&it: &ItemId| {
            subject.number(it).is_none()
                || Signature::of(program, it).is_some_and(|it| it.is_const())
        };
        let untold = program
            .item_ids()
            .filter(|&it| self.live.contains(it))
            .filter(is_untold);
        untold.chain(self.instantiated.iter().copied()).collect()
    }

    /// Whether the instances of this function tell all that it can do.
    pub fn shows_all_of(&self, function: ItemId) -> bool {
        let signature = Signature::of(self.subject.program, function);
        self.instantiated.contains(&function) && signature.is_some_and(|it| it.is_concrete())
    }

    fn never_runs(&self, item: ItemId) -> bool {
        let signature = Signature::of(self.subject.program, item);
        let header = self
            .subject
            .graph
            .members
            .header_over(self.subject.program, item);
        signature.is_some_and(|it| !it.needs_body())
            && self.is_idle(item)
            && !self.is_trivial(item)
            && !header.is_some_and(is_called_by_std)
    }

    /// Such as `{ *self }`, which costs less than a stub.
    fn is_trivial(&self, item: ItemId) -> bool {
        let program = self.subject.program;
        let body = &program.tokens_of(item)[body_of(program, item).unwrap_or_default()];
        matches!(body, [_, star, this, _] if (star.text, this.text) == ("*", "self"))
    }

    /// Whether the probes saw `item` and all the functions in it, and none has an instance.
    fn is_idle(&self, item: ItemId) -> bool {
        let (subject, program) = (self.subject, self.subject.program);
        let is_seen = |it| subject.number(it).is_some() && !self.unseen.contains(&it);
        let mut functions = (program.descendants(item).into_iter())
            .filter(|&it| subject.by_names.live.contains(it) && body_of(program, it).is_some());
        is_seen(item)
            && !subject.is_of_solution(item)
            && functions.all(|it| is_seen(it) && !self.instantiated.contains(&it))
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
