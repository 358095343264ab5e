//! Runs a bare rustc against the dependencies that Cargo has built.

use super::cargo_builds::{CargoBuilds, Depth};
use super::crates::{Crate, CrateId};
use super::graph::CrateGraph;
use crate::toolchain::cache::Inputs;
use crate::toolchain::judge::Judge;
use crate::toolchain::rustc::Rustc;
use anyhow::Result;
use std::ffi::OsString;

/// A run of rustc on one crate, as Cargo would start it, but with no input or output named yet.
pub struct Compilation {
    pub rustc: Rustc,
    /// The local sources of the crate's dependencies.
    pub inputs: Inputs,
}

impl Compilation {
    /// For a crate of the program, with the judge's settings and those dependencies whose name `is_needed`.
    pub fn of(graph: &CrateGraph, id: CrateId, is_needed: impl Fn(&str) -> bool) -> Result<Self> {
        graph.run_build_script(id)?;
        let mut compilation = Self::new(graph.rustc());
        // Checking a macro crate gives nothing that rustc could run.
        for (depth, are_macros) in [(Depth::Check, false), (Depth::Build, true)] {
            let mut needed = graph[id].dependencies.clone();
            needed.retain(|name, &mut it| {
                is_needed(name)
                    && graph[it].is_built_here()
                    && graph[it].is_proc_macro == are_macros
            });
            let ids: Vec<CrateId> = needed.values().copied().collect();
            if ids.is_empty() {
                continue;
            }
            let (sources, build) = CargoBuilds(&graph.resolution).as_for_program(depth, &ids)?;
            let externs = needed.iter().map(|(name, &it)| (name, &graph[it].cargo.id));
            compilation
                .rustc
                .args(build.extern_arguments(externs, are_macros)?);
            compilation.inputs.include(&sources.tools);
            let below = ids.into_iter().flat_map(|it| graph.closure(it));
            (below.filter_map(|it| sources.program.get(&graph[it].cargo.id)))
                .for_each(|it| compilation.inputs.include(it));
        }
        Ok(compilation.for_crate(&graph[id]))
    }

    /// For a crate of procedural macros. They run on this machine, so no setting of the judge's concerns them.
    pub fn of_macros(graph: &CrateGraph, id: CrateId) -> Result<Self> {
        let mut krate = graph[id].clone();
        let mut compilation = Self::new(
            graph
                .toolchain()
                .rustc(&Judge::default())
                .with_shell_variables(),
        );
        if krate.cargo.has_build_script || !krate.cargo.externs.is_empty() {
            let (sources, build) =
                CargoBuilds(&graph.resolution).as_for_program(Depth::Build, &[id])?;
            compilation
                .rustc
                .args(build.extern_arguments(&krate.cargo.externs, true)?);
            if let Some(script) = build.tools.scripts.get(&krate.cargo.id) {
                script.describe(&mut krate);
            }
            compilation.inputs = sources.tools;
        }
        compilation
            .rustc
            .args(["--crate-type=proc-macro", "--extern=proc_macro"]);
        Ok(compilation.for_crate(&krate))
    }

    fn new(rustc: Rustc) -> Self {
        Self {
            rustc,
            inputs: Inputs::default(),
        }
    }

    fn for_crate(mut self, krate: &Crate) -> Self {
        if !krate.cargo.has_local_code {
            self.inputs = Inputs::default();
        }
        let rustc = self.rustc.edition(krate.edition);
        rustc.args(["--crate-name", &krate.name, "--cap-lints=allow"]);
        rustc.args(
            krate
                .features
                .iter()
                .map(|it| format!("--cfg=feature={it:?}")),
        );
        rustc.args(krate.cfgs.iter().map(|cfg| match cfg {
            (name, Some(value)) => format!("--cfg={name}={value:?}"),
            (name, None) => format!("--cfg={name}"),
        }));
        rustc.env.extend(krate.env.clone());
        self
    }
}

/// Builds the crates that a bundle leaves to the judge, and returns the arguments with which rustc finds them.
pub fn provided_arguments(graph: &CrateGraph, crates: &[CrateId]) -> Result<Vec<OsString>> {
    if crates.is_empty() {
        return Ok(Vec::new());
    }
    let (_, build) = CargoBuilds(&graph.resolution).only(Depth::Build, crates)?;
    let externs = crates
        .iter()
        .map(|&it| (&graph[it].name, &graph[it].cargo.id));
    let mut arguments = build.extern_arguments(externs, false)?;
    let native = build
        .program
        .scripts
        .values()
        .flat_map(|it| &it.search_paths);
    arguments.extend(native.map(|it| format!("-L{it}").into()));
    Ok(arguments)
}
