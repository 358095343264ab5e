//! Refuses a bundle that may differ from Cargo's build, for what is in it and reaches the judge.

mod allowed;
mod cfgs;
mod editions;
mod emitted;
mod expanded;
mod missing_crates;

use super::emit::Output;
use super::program::{Hazard, Program, Severity};
use super::shake::Liveness;

use allowed::{ALLOW_MARKER, is_allowed};
use anyhow::{Result, bail};
use cfgs::JudgeCfgs;
use emitted::Emitted;

/// The warnings, or an error that lists the reasons to refuse the bundle. Each starts with `file:line`.
pub fn report(program: &Program, live: &Liveness, output: &Output) -> Result<Vec<String>> {
    let bundle = Emitted {
        program,
        live,
        output,
        offsets: output.tokens().map(|(at, it)| (it, at)).collect(),
        cfgs: JudgeCfgs::of(&program.graph)?,
    };
    let (sources, offsets, cfgs) = (&program.sources, &bundle.offsets, &bundle.cfgs);
    let mut hazards = missing_crates::find(program, live, cfgs)?;
    if hazards.is_empty() {
        hazards = editions::find(&bundle)?;
    }
    let in_text = (program.hazards.iter()).filter(|it| offsets.contains_key(&it.origin));
    hazards.extend(in_text.cloned());
    for item in program.item_ids().filter(|&it| live.contains(it)) {
        let own = &program[item].hazards;
        if !own.is_empty() && cfgs.hold_on_judge(&program.conditions(item)) {
            hazards.extend_from_slice(own);
        }
    }
    hazards.retain(|it| match it.severity {
        Severity::Error => true,
        Severity::DoubtIfCounted if !bundle.counts_owners() => false,
        _ => !is_allowed(sources, it.origin),
    });
    hazards.sort_by(|a, b| (a.origin, &a.message).cmp(&(b.origin, &b.message)));
    let describe = |is_wanted: fn(Severity) -> bool| {
        let line = |hazard: &Hazard| {
            let krate = &program.graph[sources.file_of(hazard.origin).krate].package;
            let place = sources.locate(hazard.origin);
            format!("{place}: in crate `{krate}`: {}", hazard.message)
        };
        let wanted = hazards.iter().filter(|it| is_wanted(it.severity));
        let mut lines: Vec<String> = wanted.map(line).collect();
        lines.dedup();
        lines
    };
    let mut refusals = describe(|it| it != Severity::Warning);
    if hazards
        .iter()
        .any(|it| matches!(it.severity, Severity::Doubt | Severity::DoubtIfCounted))
    {
        refusals.push(format!(
            "if the difference does not matter, end the line with `// {ALLOW_MARKER}`"
        ));
    }
    if !refusals.is_empty() {
        bail!(refusals.join("\n"));
    }
    Ok(describe(|it| it == Severity::Warning))
}
