//! Starts by withholding all that has no instance, and gives back what is needed after all.
//!
//! Code is *unproven* if it may run on the judge in a way that no probe saw: the judge's std may
//! call it, or a constant from outside the bundle may choose its branch. All that unproven code
//! uses keeps its body, and is unproven too.

use super::constants::guarded_by_outside_constants;
use super::operators::Operator;
use super::signatures::Signature;
use super::std_calls::{callable_by_std, has_operators_in_bounds};
use super::subject::bodies_among;
use super::survey::Survey;
use super::uses::{self, Failure, Use};
use crate::bundle::program::{ItemId, ItemKind};
use crate::bundle::rewrite::Expand;
use crate::bundle::shake::{Liveness, Node, Withheld};
use anyhow::Result;
use rustc_hash::FxHashSet;

/// The most that can be withheld with a proof.
pub fn prune(survey: &Survey) -> Result<Withheld> {
    let subject = survey.prober.subject;
    let mut pruner = Pruner {
        survey,
        withheld: survey.evidence.all_unused(),
        unproven: guarded_by_outside_constants(subject),
    };
    pruner.give_back(Failure::OnLifetimes)?;
    loop {
        if survey.proves(&pruner.withheld)? {
            return Ok(pruner.withheld);
        }
        let before = pruner.withheld.len();
        pruner.give_back(Failure::OnTypes)?;
        if pruner.withheld.len() == before {
            break;
        }
        pruner.give_back(Failure::OnLifetimes)?;
    }
    let is_impl = |node: &Node| matches!(*node, Node::Item(it) if matches!(subject.program[it].kind, ItemKind::Impl { .. }));
    pruner.withheld.retain(|node| !is_impl(node));
    pruner.give_back(Failure::OnLifetimes)?;
    for fallback in [pruner.withheld.clone(), bodies_among(&pruner.withheld)] {
        if survey.proves(&fallback)? {
            return Ok(fallback);
        }
    }
    Ok(Withheld::default())
}

struct Pruner<'a> {
    survey: &'a Survey<'a>,
    withheld: Withheld,
    unproven: FxHashSet<ItemId>,
}

impl Pruner<'_> {
    /// A body that comes back has uses of its own, so rustc is asked until none is new.
    fn give_back(&mut self, failure: Failure) -> Result<()> {
        let (survey, subject) = (self.survey, self.survey.prober.subject);
        loop {
            let asked = subject.with_stubs(&self.withheld);
            // One error of types hides others, so only the other kind tells all that a body uses.
            let follows_bodies = failure == Failure::OnLifetimes;
            let is_watched = |item: ItemId| {
                self.withheld.contains(&Node::Item(item))
                    || follows_bodies && self.may_lead_to_stub(item)
            };
            let uses = uses::find(survey, &asked, is_watched, failure)?;
            let live = self.follow(&uses, &asked.live, follows_bodies);
            let is_unasked = |&it: &ItemId| {
                live.contains(it)
                    && !live.is_stub(it)
                    && (!asked.live.contains(it) || asked.live.is_stub(it))
            };
            if !follows_bodies || !subject.items.iter().any(is_unasked) {
                return Ok(());
            }
        }
    }

    fn may_lead_to_stub(&self, item: ItemId) -> bool {
        let (evidence, subject) = (&self.survey.evidence, self.survey.prober.subject);
        // Each use of a watched impl is an error. The impls that its bounds ask for tell of new
        // types, but not whether an operator of theirs is applied.
        let is_impl = matches!(subject.program[item].kind, ItemKind::Impl { .. });
        let is_told_by_bounds = is_impl && !has_operators_in_bounds(subject.program, item);
        let mut functions = subject.functions_behind(item).into_iter();
        functions.any(|it| {
            !evidence.instantiated.contains(&it) || !is_told_by_bounds && !evidence.shows_all_of(it)
        })
    }

    /// Applies `uses`, which were found in `asked`, until nothing changes. Returns what is then live.
    fn follow(
        &mut self,
        uses: &FxHashSet<Use>,
        asked: &Liveness,
        follows_bodies: bool,
    ) -> Liveness {
        let (evidence, subject) = (&self.survey.evidence, self.survey.prober.subject);
        loop {
            let before = (self.withheld.len(), self.unproven.len());
            let live = subject.select(&self.withheld, Expand::Always).live;
            let mut may_run = callable_by_std(subject, &live);
            may_run.retain(|it| !evidence.instantiated.contains(it));
            for &Use { user, used } in uses
                .iter()
                .filter(|it| it.user.is_none_or(|it| live.contains(it)))
            {
                self.withheld.remove(&Node::Item(used));
                // A stub's remarks are about its signature.
                if user.is_some_and(|it| {
                    follows_bodies && !asked.is_stub(it) && self.may_run(it, used, &live)
                }) {
                    may_run.extend(subject.functions_behind(used));
                }
            }
            for function in may_run.into_iter().filter(|&it| !evidence.shows_all_of(it)) {
                self.withheld.remove(&Node::Body(function));
                self.unproven.insert(subject.visible(function));
            }
            if before == (self.withheld.len(), self.unproven.len()) {
                return live;
            }
        }
    }

    /// Whether this use may run `used` in a way that no probe saw.
    fn may_run(&self, user: ItemId, used: ItemId, live: &Liveness) -> bool {
        let (evidence, subject) = (&self.survey.evidence, self.survey.prober.subject);
        let program = subject.program;
        let is_beside_unproven = || {
            self.unproven
                .iter()
                .any(|&it| program[it].krate == program[user].krate)
        };
        match program[user].kind {
            // It may hold a pointer to the function, which unproven code then calls.
            ItemKind::Value => {
                Signature::of(program, used).is_some_and(|it| !it.is_const())
                    && !evidence.instantiated.contains(&used)
            }
            // The functions in it cannot be watched.
            ItemKind::Invocation(_) | ItemKind::Opaque => is_beside_unproven(),
            _ => self.unproven.contains(&user) && !self.is_only_a_bound(used, live),
        }
    }

    /// A call asks for every operator in its bounds, also for those that nothing applies.
    fn is_only_a_bound(&self, used: ItemId, live: &Liveness) -> bool {
        let subject = self.survey.prober.subject;
        let operator = subject
            .graph
            .members
            .headers
            .get(&used)
            .and_then(Operator::of);
        let mut unproven = self.unproven.iter().filter(|&&it| live.contains(it));
        subject.program.preinstalled.is_empty()
            && operator.is_some_and(|operator| {
                !unproven.any(|&it| operator.is_spelled_in(subject.program, it))
            })
    }
}
