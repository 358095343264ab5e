//! Runs procedural macros on stable Rust.
//!
//! The macros' crate is built once more with one added macro, the `guest`, which calls the
//! originals and writes out the tokens that they return. rustc then runs it on a batch of calls.

mod exports;
mod provider;
mod transcript;

use super::crate_graph::{Crate, CrateGraph, CrateId, Edition, output_of};
use crate::pipeline::editions::tokens;
use crate::toolchain::cache::{self, Input, Inputs, Key};
use anyhow::{Result, bail};
use provider::Provider;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt::Write;
use std::path::PathBuf;
use std::time::SystemTime;

const CACHE_KIND: &str = "expansion";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Function,
    Attribute,
    Derive { helpers: Vec<String> },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProcMacro {
    pub name: String,
    pub kind: Kind,
}

pub struct Call<'a> {
    pub provider: CrateId,
    pub name: &'a str,
    /// The crate whose code holds the call; the macro sees its `CARGO_*` variables.
    pub caller: CrateId,
    /// What stands in an attribute's parentheses.
    pub arguments: String,
    pub input: String,
}

#[derive(Serialize, Deserialize)]
pub struct Output {
    pub text: String,
    /// By byte offset, for the tokens whose hygiene may not be the call's.
    pub provenance: BTreeMap<usize, Provenance>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Provenance {
    /// Made with `Span::mixed_site`.
    Hygienic,
    /// Copied from this offset of the input.
    Input(usize),
}

pub struct Host<'a> {
    graph: &'a CrateGraph,
    target: Edition,
    providers: BTreeMap<CrateId, Provider>,
    /// The sources of local macros, and the files that calls name.
    inputs: Inputs,
}

impl<'a> Host<'a> {
    /// Inputs and outputs are of the `target` edition.
    pub fn new(graph: &'a CrateGraph, target: Edition) -> Self {
        Self {
            graph,
            target,
            providers: BTreeMap::new(),
            inputs: Inputs::default(),
        }
    }

    /// The macros that `provider` exports, found without building it unless macros declare them.
    pub fn list(&mut self, provider: CrateId) -> Result<Vec<ProcMacro>> {
        Ok(exports::load(self.graph, provider)?
            .into_iter()
            .map(|it| it.declared)
            .collect())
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
            let provider = entry.insert(Provider::load(self.graph, call.provider)?);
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
            self.providers.insert(id, Provider::build(self.graph, id)?);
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

        let editions = (self.graph[id].edition, self.target);
        let read = |(index, call): (usize, &&Call)| {
            let text = std::fs::read_to_string(scratch.path().join(index.to_string())).ok();
            match text
                .and_then(|text| transcript::read(&text, &driver, inputs[index].clone(), editions))
            {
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
    let mut files = Vec::new();
    for text in [&call.arguments, &call.input] {
        tokens::walk(&tokens::lex(text).unwrap_or_default(), &mut |place| {
            let literal = Some(place.token()).filter(|it| it.is_string());
            if let Some(name) = literal.and_then(|it| syn::parse_str::<syn::LitStr>(it.text).ok()) {
                let beside = [&caller.manifest_path, &caller.root_file];
                files.extend(beside.map(|file| file.with_file_name(name.value())));
            }
        });
    }
    files
        .into_iter()
        .filter(|it| it.is_file())
        .map(Input::File)
        .collect()
}
