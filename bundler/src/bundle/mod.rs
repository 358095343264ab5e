//! Turns a Cargo binary into one source file. `docs/architecture.md` describes the stages.

mod collect;
mod editions;
mod emit;
mod exact;
mod expand;
mod hazards;
mod limits;
mod program;
mod request;
mod resolve;
mod rewrite;
mod shake;
mod sources;
mod syntax;

pub use emit::source_map::SourceMap;
pub use request::{Layout, Request, Shake};

use crate::toolchain::crate_graph::{CrateGraph, CrateId, Edition};
use anyhow::{Context, Result};
use emit::Output;
use program::Program;
use rewrite::{Expand, Selection};
use shake::{Graph, Liveness, Marker, Withheld};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Debug)]
pub struct Bundle {
    pub text: String,
    pub edition: Edition,
    /// Was shaken by rustc's answer. A solution that does not compile is shaken by names only.
    pub tight: bool,
    pub source_map: SourceMap,
    /// Each starts with `file:line`.
    pub warnings: Vec<String>,
    /// Every file that the text depends on.
    pub inputs: Vec<PathBuf>,
    pub explanation: Option<String>,
    /// The crates that the text expects the judge to provide.
    pub preinstalled: Vec<CrateId>,
}

pub fn bundle(request: &Request) -> Result<Bundle> {
    // Parsing recurses, so it gets a stack that fits any input within the limits.
    let worker = std::thread::Builder::new().stack_size(limits::STACK_BYTES);
    std::thread::scope(|scope| {
        let running = worker
            .spawn_scoped(scope, || run_stages(request))
            .context("cannot start a thread for bundling")?;
        running
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn run_stages(request: &Request) -> Result<Bundle> {
    let graph = Arc::new(CrateGraph::of(&request.query())?);
    let edition = graph.edition();
    let program = collect::collect(graph.clone())?;
    let (Printed { output, live }, tight) = shake_and_print(&program, request)?;
    let why = (request.why.as_deref()).map(|query| shake::explain(&program, &live, query));
    let warnings = hazards::report(&program, &live, &output)?;
    let source_map = SourceMap::new(&output, &program.sources);
    Ok(Bundle {
        text: output.text,
        edition,
        tight,
        source_map,
        warnings: [graph.warnings.clone(), warnings].concat(),
        inputs: graph.inputs.iter().cloned().chain(program.inputs).collect(),
        explanation: why.transpose()?,
        preinstalled: program.preinstalled.into_iter().collect(),
    })
}

struct Printed {
    output: Output,
    live: Liveness,
}

/// Also returns whether rustc's answer was used.
fn shake_and_print(program: &Program, request: &Request) -> Result<(Printed, bool)> {
    let print = |selection: Selection| -> Result<Printed> {
        let plan = rewrite::plan(program, &selection, request.layout == Layout::Minified)?;
        Ok(Printed {
            output: emit::emit(program, &plan, request.layout, request.full_licenses),
            live: selection.live,
        })
    };
    let references = Graph::new(program);
    let by_names = print(select_by_names(&references, request.shake != Shake::Off))?;
    let exact = match request.shake == Shake::Tight {
        true => exact::select(&references)?,
        false => None,
    };
    let tight = exact.is_some();
    // Exact shaking expands more macro calls, which may cost more than it saves.
    let exact = exact.and_then(|it| print(it).ok());
    let shorter = exact.filter(|it| it.output.text.len() <= by_names.output.text.len());
    Ok((shorter.unwrap_or(by_names), tight))
}

fn select_by_names(references: &Graph, shake: bool) -> Selection {
    let nothing = Withheld::default();
    let mut marker = Marker::from_solution(references, &nothing);
    if shake {
        return rewrite::choose_calls(marker, Expand::WhereShorter);
    }
    for item in references.program.item_ids() {
        marker.keep_as_root(item, "shaking is off");
    }
    rewrite::choose_calls(marker, Expand::Never)
}
