//! Asks rustc which functions a program instantiates, and what it remarks on, and remembers both.

mod listing;
mod remarks;

pub use listing::{Instances, MARK};
pub use remarks::Remark;

use super::cache;
use super::crate_graph::{CrateGraph, CrateId, provided_arguments};
use super::rustc::Report;
use crate::system::files::scratch_folder;
use crate::system::parallel;
use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::path::Path;

/// One source file, and what it is compiled with beside the judge's settings.
#[derive(Hash)]
pub struct Query {
    pub text: String,
    /// `None` for this machine.
    pub target: Option<String>,
    /// In place of the judge's.
    pub env: BTreeMap<String, String>,
    pub has_debug_assertions: bool,
}

pub struct Compiler<'a> {
    pub graph: &'a CrateGraph,
    /// The judge's crates that the texts name.
    pub provided: Vec<CrateId>,
}

impl Compiler<'_> {
    /// `None` for a text that does not compile.
    pub fn instances(&self, queries: &[Query]) -> Result<Vec<Option<Instances>>> {
        // Without any pass, no function is inlined away, and LLVM costs next to nothing.
        let flags = [
            "--emit=llvm-ir",
            "-Copt-level=0",
            "-Cno-prepopulate-passes",
            "-Clto=off",
            "-Cdebuginfo=0",
            "-Ccodegen-units=1",
            "-Coverflow-checks=off",
            "-Csymbol-mangling-version=v0",
        ];
        self.ask("instances", &flags, queries, |report, written| {
            let read = || Ok(Instances::listed_in(&std::fs::read_to_string(written)?));
            report.has_compiled.then(read).transpose()
        })
    }

    /// The errors in each text, and its uses of deprecated items.
    pub fn remarks(&self, queries: &[Query]) -> Result<Vec<Vec<Remark>>> {
        let flags = [
            "--emit=metadata",
            "--force-warn=deprecated",
            "--json=diagnostic-short",
        ];
        self.ask("remarks", &flags, queries, |report, _| {
            Ok(report.diagnostics.iter().filter_map(Remark::of).collect())
        })
    }

    /// `read` is given what rustc said, and the file that it wrote.
    fn ask<T: Send + Serialize + DeserializeOwned>(
        &self,
        kind: &str,
        flags: &[&str],
        queries: &[Query],
        read: fn(&Report, &Path) -> Result<T>,
    ) -> Result<Vec<T>> {
        let graph = self.graph;
        let mut base = graph.rustc();
        base.edition(graph.edition()).args(flags);
        base.arg("--cap-lints=allow");
        base.env
            .retain(|name, _| !graph.judge.env.contains_key(name));
        let crates: Vec<_> = self.provided.iter().map(|&it| graph[it].identity).collect();
        let answer = |query: &Query| {
            cache::recall(kind, &(&base, &crates, query), || {
                let mut rustc = base.clone();
                rustc.args(provided_arguments(graph, &self.provided)?);
                rustc.args(query.target.iter().map(|it| format!("--target={it}")));
                rustc.arg(format!("-Cdebug-assertions={}", query.has_debug_assertions));
                rustc.env.extend(query.env.clone());
                let folder = scratch_folder()?;
                let written = folder.path().join("out");
                read(&rustc.compile(&query.text, &written)?, &written)
            })
        };
        let mut answers = Vec::new();
        parallel::for_each(queries, answer, |_, answer| answers.push(answer));
        answers.into_iter().collect()
    }
}
