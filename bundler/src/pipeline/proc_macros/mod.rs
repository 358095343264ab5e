//! Runs procedural macros.

use super::crate_graph::{CrateGraph, CrateId, Edition};
use anyhow::Result;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Function,
    Attribute,
    Derive { helpers: Vec<String> },
}

#[derive(Clone, Debug)]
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

pub struct Output {
    pub text: String,
    /// Byte offsets of the identifiers and labels that have `Span::mixed_site` hygiene.
    pub hygienic: Vec<usize>,
}

pub struct Host<'a> {
    graph: &'a CrateGraph,
}

impl<'a> Host<'a> {
    pub fn new(graph: &'a CrateGraph, _target: Edition) -> Self {
        Self { graph }
    }

    /// The macros that `provider` exports, found without building it.
    pub fn list(&mut self, _provider: CrateId) -> Result<Vec<ProcMacro>> {
        Ok(Vec::new())
    }

    /// One result a call, in order. The inner error is the macro's own panic message.
    pub fn expand(&mut self, _calls: &[Call]) -> Result<Vec<Result<Output, String>>> {
        anyhow::bail!("no procedural macros yet")
    }
}
