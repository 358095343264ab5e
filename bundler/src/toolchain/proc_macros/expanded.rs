//! Has rustc expand a crate of procedural macros whose own macros may declare more.

use crate::toolchain::cache::{self, Input, Inputs};
use crate::toolchain::crate_graph::{Compilation, CrateGraph, CrateId, output_of};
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
    } = graph.compilation(id, |_| true)?;
    rustc.args([
        "--crate-type=proc-macro",
        "--extern=proc_macro",
        "-Zunpretty=expanded",
    ]);
    rustc.arg(&krate.root_file);
    // A stable rustc takes the flag for this one crate, as it does for `cargo expand`.
    let output = output_of(rustc.env("RUSTC_BOOTSTRAP", &krate.name))?;
    ensure!(
        output.status.success(),
        "the macros of `{}` do not build:\n{}",
        krate.package,
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    if krate.is_local {
        let sources = krate
            .root_file
            .parent()
            .map(|folder| Input::Tree(folder.to_owned()));
        inputs.include(&Inputs::record(started, sources));
    }
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    cache::store(CACHE_KIND, krate.identity, &(inputs, &text));
    Ok(text)
}
