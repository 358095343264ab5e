//! Has rustc expand a crate of procedural macros whose own macros may declare more.

use crate::toolchain::cache::{self, Input, Inputs};
use crate::toolchain::crate_graph::{Compilation, CrateGraph, CrateId};
use anyhow::{Result, ensure};
use std::time::SystemTime;

const CACHE_KIND: &str = "expanded";

/// The crate with its own macros expanded. Only names are taken from it, so hygiene is no concern.
pub fn expanded(graph: &CrateGraph, id: CrateId) -> Result<String> {
    if let Some((_, text)) = cache::load_current(CACHE_KIND, graph[id].identity) {
        return Ok(text);
    }
    let started = SystemTime::now();
    let krate = &graph[id];
    let Compilation {
        mut rustc,
        mut inputs,
    } = Compilation::of_macros(graph, id)?;
    rustc.arg("-Zunpretty=expanded").arg(&krate.root_file);
    // A stable rustc takes the flag for this one crate, as it does for `cargo expand`.
    rustc
        .env
        .insert("RUSTC_BOOTSTRAP".into(), krate.name.clone());
    let report = rustc.run()?;
    ensure!(
        report.has_compiled,
        "the macros of `{}` do not build:\n{}",
        krate.package,
        report.rendered_errors()
    );
    if krate.is_local {
        let sources = krate
            .root_file
            .parent()
            .map(|folder| Input::Tree(folder.to_owned()));
        inputs.include(&Inputs::record(started, sources));
    }
    let text = report.stdout;
    cache::store(CACHE_KIND, krate.identity, &(inputs, &text));
    Ok(text)
}
