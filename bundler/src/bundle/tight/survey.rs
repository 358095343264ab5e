//! Probes a program in each world that differs in the code that it reaches.

use super::conditional::Form;
use super::evidence::Evidence;
use super::probes::{Probe, Prober};
use super::subject::Subject;
use super::worlds::{World, possible_worlds};
use crate::bundle::shake::{Liveness, Node, Withheld};
use crate::bundle::syntax::predicate::Options;
use anyhow::Result;

/// Each world costs a few compiles. Any further ones are treated as if they did not compile.
const MAX_WORLDS: usize = 8;

pub struct Survey<'a> {
    pub prober: Prober<'a>,
    /// The first is the judge's settings on this machine.
    worlds: Vec<World>,
    pub probes: Vec<Probe>,
    pub evidence: Evidence<'a>,
}

impl<'a> Survey<'a> {
    /// `None` if the program does not compile.
    pub fn of(subject: &'a Subject<'a>) -> Result<Option<Self>> {
        let (prober, worlds) = (Prober::new(subject), worlds_of(subject)?);
        let text = prober.print_marked(&subject.by_names);
        let mut probes = prober.probe(&text, worlds[..1].to_vec())?;
        if probes[0].instances.is_none() {
            return Ok(None);
        }
        loop {
            let evidence = Evidence::new(subject, &probes);
            let mut due = unprobed(&prober, &worlds, &probes, &evidence.live);
            if due.is_empty() {
                return Ok(Some(Self {
                    prober,
                    worlds,
                    probes,
                    evidence,
                }));
            }
            let excess = due.split_off(due.len().min(MAX_WORLDS.saturating_sub(probes.len())));
            probes.extend(prober.probe(&text, due)?);
            probes.extend(excess.into_iter().map(|world| Probe {
                world,
                instances: None,
            }));
        }
    }

    /// Whether the program compiles without `withheld`, and then does the same.
    pub fn proves(&self, withheld: &Withheld) -> Result<bool> {
        let selection = self.prober.subject.result(withheld);
        // Stubs compile in every world, but a deletion holds only where it was tried.
        let deletes = withheld.iter().any(|it| matches!(it, Node::Item(_)));
        let is_untried = deletes
            && !unprobed(&self.prober, &self.worlds, &self.probes, &selection.live).is_empty();
        Ok(withheld.is_empty() || !is_untried && self.prober.proves(&selection, &self.probes)?)
    }
}

/// Only the judge's settings on this machine. `None` if the program does not compile.
pub fn first_probe(subject: &Subject) -> Result<Option<Vec<Probe>>> {
    let prober = Prober::new(subject);
    let probes = prober.probe(
        &prober.print_marked(&subject.by_names),
        worlds_of(subject)?[..1].to_vec(),
    )?;
    Ok(probes[0].instances.is_some().then_some(probes))
}

fn worlds_of(subject: &Subject) -> Result<Vec<World>> {
    let (program, mut mentioned) = (subject.program, Options::new());
    (subject.conditionals.iter()).for_each(|it| it.add_options_to(&mut mentioned));
    possible_worlds(&program.graph, &mentioned, !program.preinstalled.is_empty())
}

/// One world for each form of the live code that no probe has met.
fn unprobed(prober: &Prober, worlds: &[World], probes: &[Probe], live: &Liveness) -> Vec<World> {
    let conditionals = (prober.subject.conditionals.iter()).filter(|it| live.contains(it.item));
    let forms = |world: &World| -> (Vec<Form>, bool) {
        let forms = conditionals.clone().map(|it| it.form_in(world, live));
        // std's own `debug_assert!` shows a probe only one of its ways.
        (forms.collect(), world.is_debug() && !prober.replaces_macros)
    };
    let mut met: Vec<_> = probes.iter().map(|it| forms(&it.world)).collect();
    let mut worlds = worlds.to_vec();
    worlds.retain(|world| {
        let own = forms(world);
        let is_new = !met.contains(&own);
        met.push(own);
        is_new
    });
    worlds
}
