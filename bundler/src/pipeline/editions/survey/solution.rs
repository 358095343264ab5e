//! The binary's own text, read when first needed.

use super::texts_beside;
use crate::pipeline::sources;
use crate::toolchain::crate_graph::{CrateGraph, CrateId};
use std::cell::OnceCell;
use std::path::Path;

pub struct Solution<'a> {
    graph: &'a CrateGraph,
    texts: OnceCell<Vec<String>>,
}

impl<'a> Solution<'a> {
    pub fn new(graph: &'a CrateGraph) -> Self {
        Self {
            graph,
            texts: OnceCell::new(),
        }
    }

    pub fn texts(&self) -> &[String] {
        self.texts
            .get_or_init(|| texts_of_binary(&self.graph[self.graph.root].root_file))
    }

    /// A library is taken to use all its dependencies, but a solution uses few of its package's.
    pub fn may_name(&self, user: CrateId, dependency: &str) -> bool {
        user != self.graph.root || self.texts().iter().any(|text| text.contains(dependency))
    }
}

/// A binary often shares its folder with others, so those are read only if it brings in any file.
fn texts_of_binary(root_file: &Path) -> Vec<String> {
    let root = sources::read_text(root_file).unwrap_or_default();
    let brings_in = |statement: &str| {
        statement.split_whitespace().nth_back(1) == Some("mod") || statement.contains("include!")
    };
    if root.split(';').any(brings_in) {
        texts_beside(root_file)
    } else {
        vec![root]
    }
}
