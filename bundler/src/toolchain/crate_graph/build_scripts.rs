//! Runs build scripts through Cargo and takes in what they say.

use super::binaries::Binaries;
use super::builds::{Build, Builder};
use super::resolution::ROOT;
use super::{Crate, CrateGraph, CrateId, folder_of};
use crate::toolchain::cache::{self, Input, Inputs, Key};
use anyhow::{Context, Result};
use cargo_metadata::BuildScript;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::SystemTime;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScriptOutput {
    out_dir: PathBuf,
    cfgs: Vec<String>,
    env: Vec<(String, String)>,
    libraries: Vec<String>,
    pub search_paths: Vec<String>,
    /// All that it printed, for the instructions that Cargo's messages leave out.
    printed: String,
    /// Its files are no longer as it left them.
    pub is_damaged: bool,
}

/// Completes the local `crates` that have a build script, and returns what the scripts depend on.
pub fn run_local(builder: &Builder, binaries: &Binaries, crates: &mut [Crate]) -> Result<Inputs> {
    let is_due = |it: &Crate| it.is_local && has_script(it);
    if !crates.iter().any(is_due) {
        return Ok(Inputs::default());
    }
    let started = SystemTime::now();
    let build = builder.check_all(&crates[ROOT.0].cargo.specification, binaries)?;
    let mut inputs: Vec<_> = build.tools.sources.values().flatten().cloned().collect();
    for krate in crates.iter_mut().filter(|it| is_due(it)) {
        let script = output_in(&build, krate)?;
        script.describe(krate);
        inputs.extend(script.inputs(krate));
    }
    Ok(Inputs::record(started, inputs))
}

impl CrateGraph {
    /// Completes a published crate with its script's cfgs, variables and libraries. A manifest may
    /// list dozens of crates that a solution never names, so this waits until the crate is read.
    pub fn run_build_script(&self, id: CrateId) -> Result<()> {
        let krate = &self[id];
        if krate.is_local || !has_script(krate) || self.completed[id.0].get().is_some() {
            return Ok(());
        }
        let key = cache::key(&(krate.identity, self.resolution.build_settings));
        let script = match cache::load_current("script-output", key) {
            Some((_, script)) => script,
            None => {
                let started = SystemTime::now();
                let (_, build) = self.build("check", &[id])?;
                let script = output_in(&build, krate)?.clone();
                let inputs = Inputs::record(started, script.inputs(krate));
                cache::store("script-output", key, &(inputs, &script));
                script
            }
        };
        let mut completed = krate.clone();
        script.describe(&mut completed);
        self.completed[id.0].get_or_init(|| completed);
        Ok(())
    }
}

fn has_script(krate: &Crate) -> bool {
    krate.cargo.has_build_script && !krate.is_proc_macro
}

fn output_in<'a>(build: &'a Build, krate: &Crate) -> Result<&'a ScriptOutput> {
    build.program.scripts.get(&krate.cargo.id).with_context(|| {
        let (manifest, package) = (krate.manifest_path.display(), &krate.package);
        format!(
            "{manifest}: the build script of `{package}` failed:\n{}",
            build.errors
        )
    })
}

impl ScriptOutput {
    pub fn read(script: BuildScript) -> Self {
        let out_dir = PathBuf::from(script.out_dir);
        // Cargo has had two layouts.
        let logs = ["output", "run/stdout"].map(|name| out_dir.with_file_name(name));
        let log = logs.iter().find(|it| it.exists()).unwrap_or(&logs[0]);
        let printed = String::from_utf8_lossy(&std::fs::read(log).unwrap_or_default()).into_owned();

        // Cargo rewrites `root-output` with each run, so its time tells one run from the next.
        let stamp = Input::Binary(log.with_file_name("root-output")).fingerprint();
        let this_run = cache::key(&(&out_dir, stamp));
        let state = cache::key(&(Input::Tree(out_dir.clone()).fingerprint(), &printed));
        let first_state = cache::load::<Key>("script", this_run).unwrap_or_else(|| {
            cache::store("script", this_run, &state);
            state
        });
        Self {
            out_dir,
            cfgs: script.cfgs,
            env: script.env,
            libraries: script.linked_libs.into_iter().map(String::from).collect(),
            search_paths: script.linked_paths.into_iter().map(String::from).collect(),
            printed,
            is_damaged: state != first_state,
        }
    }

    fn instructions(&self, name: &str) -> impl Iterator<Item = &str> {
        self.printed.lines().filter_map(move |line| {
            let instruction = line.trim().strip_prefix("cargo:")?.trim_start_matches(':');
            instruction.strip_prefix(name)?.strip_prefix('=')
        })
    }

    pub fn describe(&self, krate: &mut Crate) {
        for cfg in &self.cfgs {
            let (name, value) = match cfg.split_once('=') {
                Some((name, value)) => (name.trim(), Some(unquoted(value))),
                None => (cfg.trim(), None),
            };
            if let ("feature", Some(feature)) = (name, &value) {
                krate.features.insert(feature.clone());
            }
            krate.cfgs.insert((name.to_owned(), value));
        }
        krate.declared_cfgs = self
            .instructions("rustc-check-cfg")
            .flat_map(declared_names)
            .collect();
        krate.env.extend(self.env.iter().cloned());
        krate
            .env
            .insert("OUT_DIR".into(), self.out_dir.display().to_string());
        krate.native_libraries = self.libraries.clone();
    }

    /// What makes Cargo run the script again, and the files that it wrote.
    pub fn inputs(&self, krate: &Crate) -> Vec<Input> {
        let package = folder_of(&krate.manifest_path);
        let variables = self.instructions("rerun-if-env-changed");
        let mut inputs: Vec<_> = variables
            .map(|name| Input::Variable(name.to_owned()))
            .collect();
        if krate.is_local {
            let paths = self
                .instructions("rerun-if-changed")
                .map(|path| package.join(path));
            inputs.extend(paths.map(|it| {
                if it.is_dir() {
                    Input::Tree(it)
                } else {
                    Input::File(it)
                }
            }));
            if inputs.is_empty() {
                inputs.push(Input::Tree(package.to_owned()));
            }
        }
        inputs.extend(cache::files_under(&self.out_dir).map(Input::Written));
        inputs
    }
}

fn unquoted(literal: &str) -> String {
    syn::parse_str::<syn::LitStr>(literal).map_or_else(|_| literal.to_owned(), |it| it.value())
}

/// The names in `cfg(a, b, values("c"))`.
fn declared_names(declaration: &str) -> impl Iterator<Item = String> {
    let list = declaration.trim().strip_prefix("cfg(").unwrap_or_default();
    let names = list.split(',').take_while(|name| !name.contains('('));
    names
        .map(|name| name.trim_matches([' ', ')']).to_owned())
        .filter(|name| !name.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn declarations_yield_names_but_not_values() {
        let names = |text| declared_names(text).collect::<Vec<_>>();
        assert_eq!(names("cfg(a)"), ["a"]);
        assert_eq!(names(r#"cfg(a, b, values("c", "d"))"#), ["a", "b"]);
        assert!(names("cfg()").is_empty() && names("cfg(any())").is_empty());
    }
}
