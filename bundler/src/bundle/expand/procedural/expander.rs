//! Runs calls, and brings what they return into the bundle's edition.

use super::root::read_root;
use crate::bundle::editions::migrate_generated;
use crate::toolchain::Memo;
use crate::toolchain::crate_graph::{CrateGraph, CrateId, Edition};
use crate::toolchain::proc_macros::{Call, Host, Output};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::PathBuf;

pub struct Expander<'a> {
    graph: &'a CrateGraph,
    edition: Edition,
    host: Host<'a>,
    /// By caller.
    migrated: BTreeMap<CrateId, Memo<Output>>,
}

impl<'a> Expander<'a> {
    pub fn new(graph: &'a CrateGraph, edition: Edition) -> Self {
        Self {
            graph,
            edition,
            host: Host::new(graph, edition, read_root),
            migrated: BTreeMap::new(),
        }
    }

    /// The files that the results so far depend on.
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        self.host.inputs()
    }

    /// One result a call, in order. The inner error is the macro's own panic message.
    pub fn expand(&mut self, calls: &[Call]) -> Result<Vec<Result<Output, String>>> {
        let outputs = self.host.expand(calls)?.into_iter().zip(calls);
        Ok(outputs
            .map(|(output, call)| self.migrate(output?, call))
            .collect())
    }

    fn migrate(&mut self, output: Output, call: &Call) -> Result<Output, String> {
        let editions = (self.graph[call.provider].edition, self.edition);
        if editions.0 == editions.1 {
            return Ok(output);
        }
        let memo = self.migrated.entry(call.caller);
        let memo = memo.or_insert_with(|| self.graph.memo("macro-outputs", call.caller));
        memo.recall(&(&output, editions), || Ok(migrated(&output, editions)))
            .map(|it| Output::clone(&it))
    }
}

fn migrated(output: &Output, editions: (Edition, Edition)) -> Output {
    let mut offsets: Vec<usize> = output.provenance.keys().copied().collect();
    let is_generated = |offset| output.generated.binary_search(&offset).is_ok();
    let text = migrate_generated(&output.text, editions, is_generated, &mut offsets);
    // A name that became raw starts at its `r#`.
    let starts = offsets
        .iter()
        .map(|&at| text[..at].strip_suffix("r#").map_or(at, str::len));
    Output {
        provenance: starts.zip(output.provenance.values().copied()).collect(),
        text,
        generated: Vec::new(),
    }
}
