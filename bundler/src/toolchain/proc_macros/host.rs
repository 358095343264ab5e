//! Runs calls in batches, and caches what they return.

use super::calls::{Call, Output, Root};
use super::provider::Provider;
use super::transcript;
use crate::toolchain::cache::{self, Input, Inputs, Key};
use crate::toolchain::crate_graph::{Crate, CrateGraph, CrateId, Edition, output_of};
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt::Write;
use std::path::PathBuf;
use std::time::SystemTime;

const CACHE_KIND: &str = "expansion";

/// Reads the root of a crate whose macros have to be built.
type RootReader = fn(&CrateGraph, CrateId) -> Result<Root>;

pub struct Host<'a> {
    graph: &'a CrateGraph,
    target: Edition,
    read_root: RootReader,
    providers: BTreeMap<CrateId, Provider>,
    /// The sources of local macros, and the files that calls name.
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
            match cache::load_current(CACHE_KIND, key) {
                Some((inputs, output)) => {
                    self.inputs.include(&inputs);
                    results.insert(index, Ok(output));
                }
                None => batches
                    .entry((call.provider, call.caller))
                    .or_default()
                    .push((index, key)),
            }
        }
        for batch in batches.values() {
            let started = SystemTime::now();
            let pending: Vec<_> = batch.iter().map(|&(index, _)| &calls[index]).collect();
            for (&(index, key), result) in batch.iter().zip(self.run(&pending)?) {
                let call = &calls[index];
                let inputs = Inputs::record(started, named_files(call, &self.graph[call.caller]));
                self.inputs.include(&inputs);
                if let Ok(output) = &result {
                    cache::store(CACHE_KIND, key, &(inputs, output));
                }
                results.insert(index, result);
            }
        }
        Ok(results.into_values().collect())
    }

    fn key(&mut self, call: &Call) -> Result<Key> {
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
        Ok(cache::key(&(
            provider,
            text,
            &self.graph[call.caller].env,
            self.target,
        )))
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

        let mut rustc = self.graph.rustc();
        rustc.args(["--crate-type=lib", "--emit=metadata", "--cap-lints=allow"]);
        rustc.arg(format!("--edition={}", self.target)).arg(&source);
        rustc.arg("--out-dir").arg(scratch.path());
        rustc
            .arg("--extern")
            .arg(self.providers[&id].extern_argument());
        let output = output_of(
            rustc
                .envs(&caller.env)
                .env("LADDER_TRANSCRIPTS", scratch.path()),
        )?;

        let read = |(index, call): (usize, &&Call)| {
            let text = std::fs::read_to_string(scratch.path().join(index.to_string())).ok();
            match text.and_then(|text| transcript::read(&text, &driver, inputs[index].clone())) {
                Some(result) => Ok(result),
                None => bail!(
                    "rustc could not run the macro `{}` of `{}`:\n{}",
                    call.name,
                    self.graph[id].package,
                    String::from_utf8_lossy(&output.stderr).trim_end()
                ),
            }
        };
        calls.iter().enumerate().map(read).collect()
    }
}

/// Nothing tells which files a macro reads, but a call such as `table!("data.txt")` names them.
fn named_files(call: &Call, caller: &Crate) -> Vec<Input> {
    let strings = call
        .literals
        .iter()
        .filter_map(|it| syn::parse_str::<syn::LitStr>(it).ok());
    let beside = [&caller.manifest_path, &caller.root_file];
    let files = strings.flat_map(|name| beside.map(|file| file.with_file_name(name.value())));
    files.filter(|it| it.is_file()).map(Input::File).collect()
}
