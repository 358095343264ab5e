//! The rounds of questions to rustc.

use super::conditional::Form;
use super::evidence::Evidence;
use super::probes::{Probe, Prober};
use super::subject::bodies_among;
use super::uses::{Failure, release_used};
use super::worlds::World;
use crate::bundle::program::{ItemId, ItemKind};
use crate::bundle::shake::{Liveness, Node, Withheld};
use anyhow::Result;

/// Each world costs a few compiles. Any further ones are treated as if they did not compile.
const MAX_WORLDS: usize = 8;

pub struct Inquiry<'a> {
    pub prober: Prober<'a>,
    /// The first is the judge's settings on this machine.
    pub worlds: Vec<World>,
    /// All that names keep, with marks.
    pub marked_text: String,
}

impl<'a> Inquiry<'a> {
    /// Adds probes until each world that differs in reached code has one. `None` if the program
    /// does not compile.
    pub fn survey(&self, probes: &mut Vec<Probe>) -> Result<Option<Evidence<'a>>> {
        if probes.is_empty() {
            *probes = (self.prober).probe(&self.marked_text, self.worlds[..1].to_vec())?;
        }
        while probes[0].instances.is_some() {
            let evidence = Evidence::new(self.prober.subject, probes);
            let mut worlds = self.new_worlds(probes, &evidence.live);
            if worlds.is_empty() {
                return Ok(Some(evidence));
            }
            let excess =
                worlds.split_off(worlds.len().min(MAX_WORLDS.saturating_sub(probes.len())));
            probes.extend(self.prober.probe(&self.marked_text, worlds)?);
            probes.extend(excess.into_iter().map(|world| Probe {
                world,
                instances: None,
            }));
        }
        Ok(None)
    }

    /// Withholds all that `evidence` allows and the kept code does not need. It
    /// gives things back until the result is proven.
    pub fn prune(&self, probes: &[Probe], evidence: &Evidence) -> Result<Withheld> {
        let (subject, program) = (self.prober.subject, self.prober.subject.program);
        let mut withheld = evidence.all_unused();
        let release = |withheld: &mut Withheld, failure| {
            release_used(&self.prober, probes, evidence, withheld, failure)
        };
        // A body that comes back has uses of its own, unless its function has gone.
        loop {
            let asked = subject.with_stubs(&withheld).live;
            release(&mut withheld, Failure::OnLifetimes)?;
            let live = subject.result(&withheld).live;
            let is_new =
                |&it: &ItemId| evidence.is_spare(it, &live) && !evidence.is_spare(it, &asked);
            if !subject.items.iter().any(is_new) {
                break;
            }
        }
        let mut count = usize::MAX;
        while std::mem::replace(&mut count, withheld.len()) > count {
            if self.proves(&withheld, probes)? {
                return Ok(withheld);
            }
            release(&mut withheld, Failure::OnTypes)?;
        }
        let is_impl = |node: &Node| matches!(*node, Node::Item(it) if matches!(program[it].kind, ItemKind::Impl { .. }));
        withheld.retain(|node| !is_impl(node));
        release(&mut withheld, Failure::OnLifetimes)?;
        for fallback in [withheld.clone(), bodies_among(&withheld)] {
            if self.proves(&fallback, probes)? {
                return Ok(fallback);
            }
        }
        Ok(Withheld::default())
    }

    pub fn proves(&self, withheld: &Withheld, probes: &[Probe]) -> Result<bool> {
        if withheld.is_empty() {
            return Ok(true);
        }
        let selection = self.prober.subject.result(withheld);
        // Stubs compile in every world, but a deletion holds only where it was tried.
        let deletes = withheld.iter().any(|it| matches!(it, Node::Item(_)));
        let is_untried = deletes && !self.new_worlds(probes, &selection.live).is_empty();
        Ok(!is_untried && self.prober.proves(&selection, probes)?)
    }

    /// One world for each form of the live code that no probe has met.
    fn new_worlds(&self, probes: &[Probe], live: &Liveness) -> Vec<World> {
        let conditionals = self.prober.subject.conditionals.iter();
        let conditionals = conditionals.filter(|it| live.contains(it.item));
        let forms = |world: &World| -> Vec<Form> {
            (conditionals.clone().map(|it| it.form_in(world, live))).collect()
        };
        let mut met: Vec<_> = probes.iter().map(|it| forms(&it.world)).collect();
        let mut worlds = self.worlds.clone();
        worlds.retain(|world| {
            let own = forms(world);
            let is_new = !met.contains(&own);
            met.push(own);
            is_new
        });
        worlds
    }
}
