//! Rewrites a file so that it means under the bundle's edition what it meant under its own.

use super::crate_graph::{CrateGraph, CrateId, Edition};
use anyhow::Result;
use std::path::Path;

pub struct Migrated {
    /// Has the same lines as the original.
    pub text: String,
    pub hazards: Vec<Hazard>,
}

/// A place that could not be migrated. It matters only if its code ends up in the bundle.
pub struct Hazard {
    /// Into the migrated text.
    pub offset: usize,
    /// The cause and a way out, without crate, file or line.
    pub message: String,
    /// Refuse the bundle instead of warning.
    pub is_fatal: bool,
}

pub struct Migrator<'a> {
    graph: &'a CrateGraph,
    target: Edition,
}

impl<'a> Migrator<'a> {
    pub fn new(graph: &'a CrateGraph, target: Edition) -> Self {
        Self { graph, target }
    }

    /// `text` is the file at `path` exactly as stored, with any BOM and CRLF.
    pub fn migrate(&mut self, _krate: CrateId, _path: &Path, text: String) -> Result<Migrated> {
        Ok(Migrated {
            text,
            hazards: Vec::new(),
        })
    }
}
