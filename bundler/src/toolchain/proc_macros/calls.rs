//! What goes to a procedural macro, and what comes back.

use crate::toolchain::crate_graph::CrateId;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Function,
    Attribute,
    Derive { helpers: Vec<String> },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Export {
    pub name: String,
    pub kind: Kind,
    pub function: String,
    /// The function's `#[cfg]` attributes.
    pub conditions: String,
}

/// The root file of a crate of procedural macros.
pub struct Root {
    /// Compiles from standard input, so no `include!` in it is relative to its file.
    pub text: String,
    pub exports: Vec<Export>,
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

#[derive(Clone, Default, Hash, Serialize, Deserialize)]
pub struct Output {
    pub text: String,
    /// By byte offset, for the tokens whose hygiene may not be the call's.
    pub provenance: BTreeMap<usize, Provenance>,
    /// The offsets of the tokens that the macro made up, which are of its own edition.
    pub generated: Vec<usize>,
}

#[derive(Clone, Copy, Hash, Serialize, Deserialize)]
pub enum Provenance {
    /// Made with `Span::mixed_site`.
    Hygienic,
    /// Copied from this offset of the input.
    Input(usize),
}
