//! The edits that make a bundle.

use crate::bundle::sources::{Origin, SourceId, Span};
use crate::toolchain::crate_graph::CrateId;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;

/// All that `emit` needs beside the sources.
pub struct Plan {
    pub root: SourceId,
    /// In order of position; of two that start together, the longer comes first.
    pub edits: FxHashMap<SourceId, Vec<Edit>>,
    /// New text for tokens inside macro definitions and calls that stay as typed.
    pub respelled: FxHashMap<Origin, String>,
    /// The tokens before which `stringify!` can tell whether there is a space.
    pub observed: FxHashSet<Origin>,
    /// By crate: what follows `crate` in the path of its root.
    pub crate_suffixes: Vec<String>,
    /// The dependencies that have code in the bundle.
    pub inlined_crates: Vec<CrateId>,
}

impl Plan {
    /// Edits at one place keep the order in which they were added.
    pub fn add_edits(&mut self, edits: impl IntoIterator<Item = (SourceId, Edit)>) {
        for (source, edit) in edits {
            self.edits.entry(source).or_default().push(edit);
        }
        for edits in self.edits.values_mut() {
            edits.sort_by_key(|edit| {
                (
                    edit.span.start,
                    !edit.span.is_empty(),
                    Reverse(edit.span.end),
                    edit.action == Action::Preserve,
                )
            });
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Edit {
    /// Empty for an insertion.
    pub span: Span,
    pub action: Action,
}

#[derive(Clone, PartialEq)]
pub enum Action {
    /// With the comments that belong to it.
    Remove,
    RemoveAttribute,
    /// Leaves the tokens as they are, whatever [`Plan::respelled`] says.
    Preserve,
    Write(Vec<Content>),
}

#[derive(Clone, PartialEq)]
pub enum Content {
    Text(String),
    /// With the edits of that source.
    Tokens(SourceId, Span),
}

impl Action {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Write(vec![Content::Text(text.into())])
    }
}
