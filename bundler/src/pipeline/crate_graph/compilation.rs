//! Runs a bare rustc against the dependencies that Cargo has built.

use super::builds::{Build, Builder, joined};
use super::{CrateGraph, CrateId};
use crate::cache::{self, Input, Inputs};
use anyhow::{Context, Result, bail};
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

/// The state of the local files that went into a build.
#[derive(Serialize, Deserialize)]
struct Sources {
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

    /// Checks the dependencies of `id` if need be, and sets up its compilation.
    pub fn compilation(&self, id: CrateId) -> Result<Compilation> {
        let krate = &self[id];
        let mut rustc = self.rustc();
        rustc.args(["--crate-name", &krate.name, "--cap-lints=allow"]);
        rustc.arg(format!("--edition={}", krate.edition));
        rustc.args(
            krate
                .features
                .iter()
                .map(|it| format!("--cfg=feature={it:?}")),
        );
        rustc.envs(&krate.env);
        let mut inputs = Inputs::default();
        if krate.cargo.externs.is_empty() && !krate.cargo.has_build_script {
            return Ok(Compilation { rustc, inputs });
        }

        let (sources, build) = self.cached_build("check", |builder| {
            builder.check(
                &self[self.root].cargo.specification,
                &self.resolution.binaries,
            )
        })?;
        rustc.args(build.search_paths());
        for (name, package) in &krate.cargo.externs {
            match build.library(package, krate.is_proc_macro) {
                Some(library) => drop(rustc.arg(joined(&format!("--extern={name}="), library))),
                // It is for another platform.
                None if build.errors.is_empty() => {}
                None => bail!(
                    "a dependency of `{}` does not build:\n{}",
                    krate.package,
                    build.errors
                ),
            }
        }
        let side = if krate.is_proc_macro {
            &build.tools
        } else {
            &build.program
        };
        if let Some(script) = side.scripts.get(&krate.cargo.id) {
            script.configure(&mut rustc);
        }
        if krate.cargo.has_local_code {
            inputs = sources.tools;
            let below = self.closure(id).into_iter().filter(|&it| it != id);
            below
                .filter_map(|it| sources.program.get(&self[it].cargo.id))
                .for_each(|it| inputs.include(it));
        }
        Ok(Compilation { rustc, inputs })
    }

    /// Builds `crates` and returns the arguments with which a bare rustc finds them by name.
    pub fn extern_arguments(&self, crates: &[CrateId]) -> Result<Vec<OsString>> {
        if crates.is_empty() {
            return Ok(Vec::new());
        }
        let packages = crates
            .iter()
            .map(|&id| format!("--package={}", self[id].cargo.specification));
        let arguments: Vec<_> = ["build".to_owned()].into_iter().chain(packages).collect();
        let (_, build) = self.cached_build(&arguments, |builder| builder.run(&arguments))?;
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
