//! Has Cargo build no more of a graph than is asked for, and remembers the result.

use super::builds::{Build, Builder};
use super::crates::{Crate, CrateId, ROOT, closure};
use super::resolution::Resolution;
use super::script_output::ScriptOutput;
use crate::toolchain::cache::{self, Input, Inputs};
use crate::toolchain::progress::announced;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::hash::Hash;
use std::time::SystemTime;

/// The state of the local files that went into a build.
#[derive(Serialize, Deserialize)]
pub struct Sources {
    /// By package id.
    pub program: BTreeMap<String, Inputs>,
    /// Those of procedural macros and build scripts, and what the scripts read.
    pub tools: Inputs,
}

/// How far Cargo takes a crate.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Check,
    Build,
}

impl Depth {
    /// Cargo's subcommand, and its verb.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Check => ("check", "Checking"),
            Self::Build => ("build", "Building"),
        }
    }
}

pub struct CargoBuilds<'a>(pub &'a Resolution);

impl CargoBuilds<'_> {
    /// Builds `crates` with the features of the real build.
    pub fn as_for_program(&self, depth: Depth, crates: &[CrateId]) -> Result<(Sources, Build)> {
        let all = &self.0.crates;
        let is_own = |it: &CrateId| all[it.0].cargo.id == all[ROOT.0].cargo.id;
        if !self.0.builder.selection.has_dev_dependencies && !crates.iter().any(is_own) {
            // Asked for some packages alone, Cargo may choose other features. Most often it does not.
            let (sources, build) = self.only(depth, crates)?;
            let has_real_features = |id: CrateId| {
                let krate = &all[id.0];
                let side = match krate.is_proc_macro {
                    true => &build.tools,
                    false => &build.program,
                };
                !krate.is_built_here()
                    || side.features.get(&krate.cargo.id) == Some(&krate.features)
            };
            if (crates.iter().flat_map(|&it| closure(all, it))).all(has_real_features) {
                return Ok((sources, build));
            }
        }
        self.all(Depth::Check)
    }

    fn all(&self, depth: Depth) -> Result<(Sources, Build)> {
        let (subcommand, verb) = depth.words();
        self.cached(&("all", subcommand), |builder| {
            announced(verb, "all dependencies, once", || {
                builder.run_on_all(subcommand, &self.0.crates[ROOT.0], &self.0.programs)
            })
        })
    }

    pub fn only(&self, depth: Depth, crates: &[CrateId]) -> Result<(Sources, Build)> {
        // Cargo cannot be asked for a dev-dependency alone.
        if self.0.builder.selection.has_dev_dependencies {
            return self.all(depth);
        }
        let root = &self.0.crates[ROOT.0];
        let crates: Vec<&Crate> = crates.iter().map(|it| &self.0.crates[it.0]).collect();
        let (subcommand, verb) = depth.words();
        let mut arguments = vec![subcommand.to_owned(), "--lib".to_owned()];
        let package = |it: &Crate| format!("--package={}", it.cargo.specification);
        arguments.extend(crates.iter().map(|it| package(it)));
        // Naming the program's package gives its features. Without a library, none of it is built.
        let has_library = self.0.crates[1..]
            .iter()
            .any(|it| it.cargo.id == root.cargo.id);
        if !has_library {
            arguments.push(package(root));
            arguments.extend(self.0.builder.selection.feature_arguments());
        }
        let names: Vec<&str> = crates.iter().map(|it| it.package.as_str()).collect();
        let subject = format!("{}, once", names.join(", "));
        self.cached(&arguments, |builder| {
            announced(verb, &subject, || builder.run(&arguments))
        })
    }

    /// What the build script of `id` says, and what that depends on.
    pub fn script_output(&self, id: CrateId) -> Result<(Inputs, ScriptOutput)> {
        const KIND: &str = "script-output";
        let krate = &self.0.crates[id.0];
        let workspace = krate.is_local.then_some(self.0.identity);
        let key = cache::key(&(krate.identity, self.0.build_settings, workspace));
        if let Some(known) = cache::load_current(KIND, key) {
            return Ok(known);
        }
        let started = SystemTime::now();
        let (sources, build) = self.as_for_program(Depth::Check, &[id])?;
        let script = build.script_of(krate)?;
        let mut inputs = Inputs::record(started, script.inputs(krate));
        if krate.is_local {
            inputs.include(&sources.tools);
        }
        let result = (inputs, script.clone());
        cache::store(KIND, key, &result);
        Ok(result)
    }

    fn cached(
        &self,
        request: &(impl Hash + ?Sized),
        run: impl FnOnce(&Builder) -> Result<Build>,
    ) -> Result<(Sources, Build)> {
        const KIND: &str = "build";
        let key = cache::key(&(self.0.identity, request));
        if let Some((_, found)) = cache::load_current(KIND, key) {
            return Ok(found);
        }
        let started = SystemTime::now();
        let build = run(&self.0.builder)?;
        let sides = [&build.program, &build.tools];
        let scripts = self.0.crates.iter().flat_map(|krate| {
            let outputs = sides
                .iter()
                .filter_map(|it| it.scripts.get(&krate.cargo.id));
            outputs.flat_map(|it| it.inputs(krate))
        });
        let tools = build.tools.sources.values().flatten().cloned();
        let sources = Sources {
            program: (build.program.sources.iter())
                .map(|(id, it)| (id.clone(), Inputs::record(started, it.clone())))
                .collect(),
            tools: Inputs::record(started, tools.chain(scripts)),
        };
        let mut inputs = Inputs::record(started, build.library_files().cloned().map(Input::Binary));
        (sources.program.values().chain([&sources.tools])).for_each(|it| inputs.include(it));
        let result = (sources, build);
        if result.1.errors.is_empty() {
            cache::store(KIND, key, &(inputs, &result));
        }
        Ok(result)
    }
}
