//! What a build script said and wrote.

use super::crates::Crate;
use crate::toolchain::cache::{self, Input, Key};
use crate::toolchain::paths::folder_of;
use cargo_metadata::BuildScript;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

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
        let variables = self.instructions("rerun-if-env-changed");
        let mut inputs: Vec<_> = variables
            .map(|name| Input::Variable(name.to_owned()))
            .collect();
        if krate.is_local {
            inputs.extend(self.watched_files(folder_of(&krate.manifest_path)));
        }
        inputs.extend(cache::files_under(&self.out_dir).map(Input::Written));
        inputs
    }

    /// A script that names nothing to watch depends on all of its `package` folder.
    pub fn watched_files(&self, package: &Path) -> Vec<Input> {
        let mut all = (self.instructions("rerun-if-changed"))
            .chain(self.instructions("rerun-if-env-changed"));
        if all.next().is_none() {
            return vec![Input::Tree(package.to_owned())];
        }
        let paths = self.instructions("rerun-if-changed");
        let watch = |path: PathBuf| match path.is_dir() {
            true => Input::Tree(path),
            false => Input::File(path),
        };
        paths.map(|path| watch(package.join(path))).collect()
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
