//! Runs calls in batches.
//!
//! Nothing tells what a macro reads. So its output is kept only where Cargo would never run it
//! again either: for a published macro in a published crate.

use super::calls::{Call, Output, Root};
use super::provider::Provider;
use super::transcript;
use crate::toolchain::cache::{self, Inputs, Key};
use crate::toolchain::crate_graph::{CrateGraph, CrateId, Edition};
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt::Write;
use std::path::PathBuf;

const CACHE_KIND: &str = "expansion";

/// Reads the root of a crate whose macros have to be built.
type RootReader = fn(&CrateGraph, CrateId) -> Result<Root>;

pub struct Host<'a> {
    graph: &'a CrateGraph,
    target: Edition,
    read_root: RootReader,
    providers: BTreeMap<CrateId, Provider>,
    /// The sources of local macros.
    inputs: Inputs,
}

impl<'a> Host<'a> {
    /// Inputs are of the `target` edition.
    pub fn new(graph: &'a CrateGraph, target: Edition, read_root: RootReader) -> Self {
        Self {
            graph,
            target,
            read_root,
            providers: BTreeMap::new(),
            inputs: Inputs::default(),
        }
    }

    /// The files that the results so far depend on.
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        self.inputs.files()
    }

    /// One result a call, in order. The inner error is the macro's own panic message.
    pub fn expand(&mut self, calls: &[Call]) -> Result<Vec<Result<Output, String>>> {
        let mut results = BTreeMap::new();
        let mut batches: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, call) in calls.iter().enumerate() {
            let key = self.key(call)?;
            match key.and_then(|key| cache::load(CACHE_KIND, key)) {
                Some(output) => drop(results.insert(index, Ok(output))),
                None => batches
                    .entry((call.provider, call.caller))
                    .or_default()
                    .push((index, key)),
            }
        }
        for batch in batches.values() {
            let pending: Vec<_> = batch.iter().map(|&(index, _)| &calls[index]).collect();
            for (&(index, key), result) in batch.iter().zip(self.run(&pending)?) {
                if let (Some(key), Ok(output)) = (key, &result) {
                    cache::store(CACHE_KIND, key, output);
                }
                results.insert(index, result);
            }
        }
        Ok(results.into_values().collect())
    }

    /// `None` for a call that must run each time.
    fn key(&mut self, call: &Call) -> Result<Option<Key>> {
        if let Entry::Vacant(entry) = self.providers.entry(call.provider) {
            let (graph, id) = (self.graph, call.provider);
            let provider = entry.insert(match Provider::load(graph, id) {
                Some(provider) => provider,
                None => Provider::build(graph, id, || (self.read_root)(graph, id))?,
            });
            self.inputs.include(&provider.sources);
        }
        let provider = self.providers[&call.provider].identity;
        let text = (call.name, &call.arguments, &call.input);
        let caller = &self.graph[call.caller];
        let key = cache::key(&(provider, text, &caller.env, self.target, self.graph.rustc()));
        Ok((!caller.is_local && !self.graph[call.provider].has_local_code()).then_some(key))
    }

    /// The calls share their provider and their caller.
    fn run(&mut self, calls: &[&Call]) -> Result<Vec<Result<Output, String>>> {
        let (id, caller) = (calls[0].provider, &self.graph[calls[0].caller]);
        if !self.providers[&id].is_intact() {
            let provider = Provider::build(self.graph, id, || (self.read_root)(self.graph, id))?;
            self.providers.insert(id, provider);
        }
        let mut driver = String::new();
        let mut inputs = Vec::new();
        for (index, call) in calls.iter().enumerate() {
            let (name, arguments) = (call.name, &call.arguments);
            write!(
                driver,
                "provider::__ladder_run! {{ {index} {name:?} ({arguments}\n) ("
            )?;
            inputs.push(driver.len()..driver.len() + call.input.len());
            writeln!(driver, "{}\n) }}", call.input)?;
        }
        // rustc would do this too, and its offsets would then not be ours.
        let driver = driver.replace("\r\n", "\n");
        let scratch = tempfile::tempdir_in(self.graph.build_folder()?)?;
        let source = scratch.path().join("driver.rs");
        std::fs::write(&source, &driver)?;

        let mut rustc = self.graph.rustc().with_shell_variables();
        rustc.args(["--crate-type=lib", "--emit=metadata", "--cap-lints=allow"]);
        rustc.edition(self.target).arg(&source);
        rustc.arg("--out-dir").arg(scratch.path());
        rustc
            .arg("--extern")
            .arg(self.providers[&id].extern_argument());
        rustc.env.extend(caller.env.clone());
        let transcripts = scratch.path().display().to_string();
        rustc.env.insert("LADDER_TRANSCRIPTS".into(), transcripts);
        let report = rustc.run()?;

        let read = |(index, call): (usize, &&Call)| {
            let text = std::fs::read_to_string(scratch.path().join(index.to_string())).ok();
            match text.and_then(|text| transcript::read(&text, &driver, inputs[index].clone())) {
                Some(result) => Ok(result),
                None => bail!(
                    "rustc could not run the macro `{}` of `{}`:\n{}",
                    call.name,
                    self.graph[id].package,
                    report.rendered_errors()
                ),
            }
        };
        calls.iter().enumerate().map(read).collect()
    }
}
