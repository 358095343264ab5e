//! Reports what a bundle cannot carry faithfully, where that is in the bundle.

use super::editions::exported;
use super::emit::Output;
use super::program::{Hazard, Program};
use super::shake::Liveness;
use super::sources::Origin;
use anyhow::{Result, bail};
use rustc_hash::FxHashSet;

/// The warnings, or an error that lists the reasons to refuse the bundle.
pub fn report(program: &Program, live: &Liveness, output: &Output) -> Result<Vec<String>> {
    let reviewed = exported::review(program, output, program.graph.edition());
    let printed: FxHashSet<Origin> = output.origins().collect();
    let in_text =
        (program.hazards.iter().chain(&reviewed)).filter(|hazard| printed.contains(&hazard.origin));
    let in_items = program
        .item_ids()
        .filter(|&item| live.contains(item))
        .flat_map(|item| &program[item].hazards);
    let mut hazards: Vec<&Hazard> = in_text.chain(in_items).collect();
    hazards.sort_by_key(|hazard| (hazard.origin, &hazard.message));
    hazards.dedup_by_key(|hazard| (hazard.origin, &hazard.message));
    let describe = |hazard: &&Hazard| {
        let krate = &program.graph[program.sources.file_of(hazard.origin).krate];
        format!(
            "{}: in crate `{}`: {}",
            program.sources.locate(hazard.origin),
            krate.package,
            hazard.message
        )
    };
    let refusals: Vec<String> = hazards
        .iter()
        .filter(|hazard| hazard.is_fatal)
        .map(describe)
        .collect();
    if !refusals.is_empty() {
        bail!(refusals.join("\n"));
    }
    Ok(hazards.iter().map(describe).collect())
}
