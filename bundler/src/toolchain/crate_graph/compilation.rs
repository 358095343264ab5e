//! Runs a bare rustc against the dependencies that Cargo has built.

use super::builds::{Build, Builder, joined};
use super::crates::{Crate, CrateId};
use super::graph::CrateGraph;
use super::progress::announced;
use crate::toolchain::cache::{self, Input, Inputs};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::time::SystemTime;

/// A run of rustc on one crate, as Cargo would start it, but with no input or output named yet.
pub struct Compilation {
    pub rustc: Command,
    /// The local sources of the crate's dependencies.
    pub inputs: Inputs,
}

impl Compilation {
    /// `externs` are package ids by name.
    fn link(
        &mut self,
        build: &Build,
        externs: &BTreeMap<String, String>,
        is_for_macros: bool,
    ) -> Result<()> {
        self.rustc.args(build.search_paths());
        for (name, package) in externs {
            let library = build.library(package, is_for_macros);
            let library =
                library.with_context(|| format!("`{name}` does not build:\n{}", build.errors))?;
            self.rustc
                .arg(joined(&format!("--extern={name}="), library));
        }
        Ok(())
    }
}

/// The state of the local files that went into a build.
#[derive(Serialize, Deserialize)]
pub(super) struct Sources {
    /// By package id.
    program: BTreeMap<String, Inputs>,
    tools: Inputs,
}

impl CrateGraph {
    /// A rustc of the package's toolchain.
    pub fn rustc(&self) -> Command {
        self.resolution.builder.toolchain.rustc()
    }

    /// A folder in the cache for what that rustc writes.
    pub fn build_folder(&self) -> Result<PathBuf> {
        cache::build_folder(self.resolution.builder.toolchain.identity)
    }

    /// Sets up the compilation of `id`, with those of its dependencies whose name `is_needed`.
    pub fn compilation(
        &self,
        id: CrateId,
        is_needed: impl Fn(&str) -> bool,
    ) -> Result<Compilation> {
        self.run_build_script(id)?;
        let mut krate = self[id].clone();
        let mut compilation = Compilation {
            rustc: self.rustc(),
            inputs: Inputs::default(),
        };
        if !krate.is_proc_macro {
            self.add_dependencies(&mut compilation, &krate, is_needed)?;
        } else if krate.cargo.has_build_script || !krate.cargo.externs.is_empty() {
            let (sources, build) = self.build("build", &[id])?;
            compilation.link(&build, &krate.cargo.externs, true)?;
            if let Some(script) = build.tools.scripts.get(&krate.cargo.id) {
                script.describe(&mut krate);
            }
            compilation.inputs = sources.tools;
        }
        if !krate.cargo.has_local_code {
            compilation.inputs = Inputs::default();
        }
        let rustc = &mut compilation.rustc;
        rustc.args(["--crate-name", &krate.name, "--cap-lints=allow"]);
        rustc
            .arg(format!("--edition={}", krate.edition))
            .envs(&krate.env);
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
        Ok(compilation)
    }

    fn add_dependencies(
        &self,
        compilation: &mut Compilation,
        krate: &Crate,
        is_needed: impl Fn(&str) -> bool,
    ) -> Result<()> {
        let mut needed = krate.dependencies.clone();
        needed.retain(|name, &mut id| is_needed(name) && self[id].is_built_here());
        // Checking a macro crate gives nothing that rustc could run.
        for (subcommand, are_macros) in [("check", false), ("build", true)] {
            let part = needed
                .iter()
                .filter(|(_, id)| self[**id].is_proc_macro == are_macros);
            let ids: Vec<_> = part.clone().map(|(_, &id)| id).collect();
            if ids.is_empty() {
                continue;
            }
            let (sources, build) = self.build(subcommand, &ids)?;
            let externs = part.map(|(name, &id)| (name.clone(), self[id].cargo.id.clone()));
            compilation.link(&build, &externs.collect(), are_macros)?;
            compilation.inputs.include(&sources.tools);
            for id in ids.into_iter().flat_map(|id| self.closure(id)) {
                let own = sources.program.get(&self[id].cargo.id);
                own.into_iter()
                    .for_each(|it| compilation.inputs.include(it));
            }
        }
        Ok(())
    }

    /// Has Cargo check or build `crates`, with the features of the real build.
    pub(super) fn build(&self, subcommand: &str, crates: &[CrateId]) -> Result<(Sources, Build)> {
        // Asked for published packages alone, Cargo takes the features of the whole workspace.
        // Those are most often the same, and the rest of the manifest is then spared.
        if crates.iter().all(|&id| !self[id].is_local) {
            let (sources, build) = self.build_only(subcommand, crates)?;
            let has_real_features = |&id: &CrateId| {
                let krate = &self.crates[id.0];
                let side = if krate.is_proc_macro {
                    &build.tools
                } else {
                    &build.program
                };
                side.features.get(&krate.cargo.id) == Some(&krate.features)
            };
            if crates.iter().all(has_real_features) {
                return Ok((sources, build));
            }
        }
        self.cached_build("all", |builder| {
            announced("Checking", "all dependencies, once", || {
                builder.check_all(&self[self.root], &self.resolution.programs)
            })
        })
    }

    fn build_only(&self, subcommand: &str, crates: &[CrateId]) -> Result<(Sources, Build)> {
        let crates = crates.iter().map(|&id| &self[id]);
        let mut arguments = vec![subcommand.to_owned()];
        arguments.extend(
            crates
                .clone()
                .map(|it| format!("--package={}", it.cargo.specification)),
        );
        let names = crates
            .map(|it| it.package.as_str())
            .collect::<Vec<_>>()
            .join(", ");
        let verb = match subcommand {
            "check" => "Checking",
            _ => "Building",
        };
        self.cached_build(&arguments, |builder| {
            announced(verb, &format!("{names}, once"), || builder.run(&arguments))
        })
    }

    /// Builds `crates` and returns the arguments with which a bare rustc finds them by name.
    pub fn extern_arguments(&self, crates: &[CrateId]) -> Result<Vec<OsString>> {
        if crates.is_empty() {
            return Ok(Vec::new());
        }
        let (_, build) = self.build_only("build", crates)?;
        let mut arguments: Vec<_> = build.search_paths().collect();
        for krate in crates.iter().map(|&id| &self[id]) {
            let library = build.library(&krate.cargo.id, krate.is_proc_macro);
            let library = library.with_context(|| {
                format!("`{}` does not build:\n{}", krate.package, build.errors)
            })?;
            arguments.push(joined(&format!("--extern={}=", krate.name), library));
        }
        let scripts = build.program.scripts.values();
        arguments.extend(
            scripts
                .flat_map(|it| &it.search_paths)
                .map(|it| format!("-L{it}").into()),
        );
        Ok(arguments)
    }

    fn cached_build(
        &self,
        request: &(impl std::hash::Hash + ?Sized),
        run: impl FnOnce(&Builder) -> Result<Build>,
    ) -> Result<(Sources, Build)> {
        let key = cache::key(&(self.resolution.identity, request));
        if let Some((_, found)) = cache::load_current("build", key) {
            return Ok(found);
        }
        let started = SystemTime::now();
        let build = run(&self.resolution.builder)?;
        let providers = self.crates.iter().filter(|it| it.is_proc_macro);
        let scripts =
            providers.filter_map(|it| Some(build.tools.scripts.get(&it.cargo.id)?.inputs(it)));
        let tools = build
            .tools
            .sources
            .values()
            .cloned()
            .chain(scripts)
            .flatten();
        let program = build.program.sources.iter();
        let sources = Sources {
            program: program
                .map(|(id, it)| (id.clone(), Inputs::record(started, it.clone())))
                .collect(),
            tools: Inputs::record(started, tools),
        };
        let libraries = build
            .program
            .libraries
            .values()
            .chain(build.tools.libraries.values());
        let mut inputs = Inputs::record(started, libraries.cloned().map(Input::Binary));
        sources
            .program
            .values()
            .chain([&sources.tools])
            .for_each(|it| inputs.include(it));
        let result = (sources, build);
        if result.1.errors.is_empty() {
            cache::store("build", key, &(inputs, &result));
        }
        Ok(result)
    }
}
