//! Asks rustc which functions a program instantiates, and what it remarks on, and remembers both.

mod listing;
mod platform;
mod remarks;

pub use listing::{Instances, MARK};
pub use platform::Platform;
pub use remarks::Remark;

use super::cache::{self, Key as Digest, key as digest};
use super::crate_graph::{CrateGraph, CrateId, Edition, output_of};
use crate::system::files::{cannot_write, scratch_folder};
use crate::system::parallel;
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Output};

/// One source file, and how to compile it.
#[derive(Hash)]
pub struct Build {
    pub text: String,
    /// `None` for this machine.
    pub target: Option<String>,
    /// `None` unsets a variable.
    pub env: BTreeMap<String, Option<String>>,
}

pub struct Compiler<'a> {
    pub graph: &'a CrateGraph,
    pub edition: Edition,
    /// The crates that the texts expect beside std.
    pub preinstalled: Vec<CrateId>,
}

struct Question<T> {
    topic: &'static str,
    flags: &'static [&'static str],
    /// Is given what rustc said, and the file that it wrote.
    read: fn(&Output, &Path) -> Result<T>,
}

impl Compiler<'_> {
    /// `None` for a build that does not compile.
    pub fn instances(&self, builds: &[Build]) -> Result<Vec<Option<Instances>>> {
        let question = Question {
            topic: "instances",
            // Without any pass, no function is inlined away, and LLVM costs next to nothing.
            flags: &[
                "--emit=llvm-ir",
                "-Copt-level=0",
                "-Cno-prepopulate-passes",
                "-Ccodegen-units=1",
                "-Coverflow-checks=off",
                "-Csymbol-mangling-version=v0",
            ],
            read: |said, written| {
                let read = || Ok(Instances::listed_in(&std::fs::read_to_string(written)?));
                said.status.success().then(read).transpose()
            },
        };
        self.ask(&question, builds)
    }

    /// The errors of each build, and its uses of deprecated items.
    pub fn remarks(&self, builds: &[Build]) -> Result<Vec<Vec<Remark>>> {
        let question = Question {
            topic: "remarks",
            flags: &[
                "--emit=metadata",
                "--force-warn=deprecated",
                "--error-format=json",
                "--json=diagnostic-short",
            ],
            read: |said, _| Ok(remarks::parse(&said.stderr)),
        };
        self.ask(&question, builds)
    }

    /// Covers the toolchain, the edition and the preinstalled crates.
    pub fn identity(&self) -> Digest {
        let crates = self.preinstalled.iter().chain([&self.graph.root]);
        let crates: Vec<_> = crates.map(|&it| self.graph[it].identity).collect();
        digest(&(self.edition, crates))
    }

    fn ask<T>(&self, question: &Question<T>, builds: &[Build]) -> Result<Vec<T>>
    where
        T: Clone + Send + Serialize + DeserializeOwned,
    {
        let keys: Vec<Digest> = (builds.iter().map(|it| digest(&(self.identity(), it)))).collect();
        let load = |&key: &Digest| Some((key, cache::load(question.topic, key)?));
        let mut answers: BTreeMap<Digest, T> = keys.iter().filter_map(load).collect();
        let mut missing: Vec<(Digest, &Build)> = keys.iter().copied().zip(builds).collect();
        missing.sort_by_key(|&(key, _)| key);
        missing.dedup_by_key(|&mut (key, _)| key);
        missing.retain(|(key, _)| !answers.contains_key(key));
        let crates = if missing.is_empty() {
            &[][..]
        } else {
            &self.preinstalled
        };
        let externs = self.graph.extern_arguments(crates)?;
        let (graph, edition) = (self.graph, self.edition);
        let mut outcome = Ok(());
        parallel::for_each(
            &missing,
            |&(_, build)| {
                let mut rustc = graph.rustc();
                rustc.arg(format!("--edition={edition}")).args(&externs);
                compile(rustc, question, build)
            },
            |&(key, _), answer| match answer {
                Ok(answer) => {
                    cache::store(question.topic, key, &answer);
                    answers.insert(key, answer);
                }
                Err(error) => outcome = Err(error),
            },
        );
        outcome.map(|()| keys.iter().map(|key| answers[key].clone()).collect())
    }
}

fn compile<T>(mut rustc: Command, question: &Question<T>, build: &Build) -> Result<T> {
    let folder = scratch_folder()?;
    let (source, written) = (folder.path().join("main.rs"), folder.path().join("out"));
    std::fs::write(&source, &build.text).with_context(|| cannot_write(&source))?;
    rustc.args(["--cap-lints=allow", "-Cdebug-assertions=on"]);
    rustc.args(question.flags).arg(&source);
    rustc.args(build.target.iter().map(|it| format!("--target={it}")));
    for (name, value) in &build.env {
        match value {
            Some(value) => rustc.env(name, value),
            None => rustc.env_remove(name),
        };
    }
    let said = output_of(rustc.arg("-o").arg(&written))?;
    // Any other end is no verdict on the text, and must not be remembered as one.
    let has_answered = matches!(said.status.code(), Some(0 | 1 | 101));
    ensure!(has_answered, "rustc was stopped ({})", said.status);
    (question.read)(&said, &written)
}
