//! Runs rustc's migration lints on edited copies of a crate or a bundle, and remembers the answers.

mod checker;
mod finding;
mod listing;
mod mirror;

pub use checker::Checker;
pub use finding::{DROP_ORDER, Dropped, Finding, Place};

use super::cache::{self, Key};
use super::crate_graph::{CrateGraph, CrateId, provided_arguments};
use super::progress::announced;
use anyhow::{Result, ensure};
use listing::Listing;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::path::{Path, PathBuf};

/// An answer for each file that rustc reads for a crate.
pub struct ByFile<T>(BTreeMap<PathBuf, (Key, T)>);

impl<T> ByFile<T> {
    fn new(listing: Listing, answers: Vec<T>) -> Self {
        let files = listing.files.into_iter().zip(answers);
        let entries = files.map(|((path, key), it)| (mirror::tidied(&path), (key, it)));
        Self(entries.collect())
    }

    /// `None` for a file that rustc did not read, or that held another text then.
    pub fn get(&self, path: &Path, text: &str) -> Option<&T> {
        let (key, answer) = self.0.get(&mirror::tidied(path))?;
        (*key == cache::key(text.as_bytes())).then_some(answer)
    }
}

/// What [`about_crate`] gave for the crate as it is now. This starts no process.
pub fn known_of_crate<T: DeserializeOwned>(
    graph: &CrateGraph,
    id: CrateId,
    question: impl Hash,
) -> Option<ByFile<T>> {
    let (_, listing) = Listing::remembered(graph, id)?;
    let answers = cache::load("lints", cache::key(&(listing.content, question)))?;
    Some(ByFile::new(listing, answers))
}

/// `work` gets the text of each file, the root first, and gives an answer for each.
/// Equal crates share their answers, so a new workspace's copy of the library has them already.
pub fn about_crate<T: Serialize + DeserializeOwned>(
    graph: &CrateGraph,
    id: CrateId,
    question: impl Hash,
    work: impl FnOnce(&Checker, &[&str]) -> Result<Vec<T>>,
) -> Result<ByFile<T>> {
    let subject = format!("{} for another edition", graph[id].name);
    announced("Checking", &subject, || {
        let (_, listing) = Listing::load(graph, id)?;
        let answers = cache::recall("lints", &(listing.content, question), || {
            let checker = listing.checker(graph, id)?;
            work(&checker, &checker.texts())
        })?;
        Ok(ByFile::new(listing, answers))
    })
}

/// The same for a bundle, which expects the judge to have the `preinstalled` crates.
pub fn about_bundle<T: Serialize + DeserializeOwned>(
    graph: &CrateGraph,
    text: &str,
    preinstalled: &BTreeSet<CrateId>,
    question: impl Hash,
    work: impl FnOnce(&Checker) -> Result<T>,
) -> Result<T> {
    let crates: Vec<Key> = preinstalled.iter().map(|&id| graph[id].identity).collect();
    cache::recall("lints", &(graph.rustc(), text, crates, question), || {
        let mut rustc = graph.rustc();
        rustc.arg("--cap-lints=allow");
        rustc.args(provided_arguments(
            graph,
            &Vec::from_iter(preinstalled.iter().copied()),
        )?);
        let files = vec![("main.rs".into(), text.into())];
        work(&Checker::new(rustc, files, &graph.build_folder()?)?)
    })
}

/// The lints that are errors unless code allows them, in the bundle's edition.
pub fn denied_by_default(graph: &CrateGraph) -> Result<BTreeSet<String>> {
    let mut rustc = graph.rustc();
    rustc.edition(graph.edition()).arg("-Whelp");
    cache::recall("denied-lints", &rustc, || {
        let table = rustc.run()?.stdout;
        let rows = table.lines().map(str::split_whitespace);
        let denied = rows.filter_map(|mut row| row.next().filter(|_| row.next() == Some("deny")));
        let lints: BTreeSet<String> = denied.map(|it| it.replace('-', "_")).collect();
        ensure!(!lints.is_empty(), "`rustc -W help` lists no lint as denied");
        Ok(lints)
    })
}
