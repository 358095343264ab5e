//! Turns a Cargo binary into one source file. `docs/architecture.md` describes the stages.

mod collect;
pub mod editions;
mod emit;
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
pub use request::{Bundle, Request};

use crate::toolchain::crate_graph::{CrateGraph, Edition};
use anyhow::{Context, Result};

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
    let graph = CrateGraph::load(&request.manifest_path, &request.entry)?;
    let edition = request.edition.unwrap_or_else(|| newest_edition(&graph));
    let program = collect::collect(&graph, request, edition)?;
    let live = shake::mark(&program, request.shake);
    let why = request
        .why
        .as_deref()
        .map(|query| shake::explain(&program, &live, query));
    let plan = rewrite::plan(&program, &live, request.minify)?;
    let output = emit::emit(&program, &plan, request);
    let warnings = hazards::report(&program, &live, output.origins())?;
    let source_map = SourceMap::new(&output, program.sources);
    Ok(Bundle {
        text: output.text,
        edition,
        tight: false,
        parts: source_map.bytes_by_file(),
        source_map,
        warnings: [graph.warnings.clone(), warnings].concat(),
        inputs: graph.inputs.iter().cloned().chain(program.inputs).collect(),
        explanation: why.transpose()?,
        preinstalled: program.preinstalled.into_iter().collect(),
    })
}

fn newest_edition(graph: &CrateGraph) -> Edition {
    let inlined = graph.crates.iter().filter(|krate| !krate.is_proc_macro);
    inlined
        .map(|krate| krate.edition)
        .fold(Edition::E2021, Edition::max)
}
