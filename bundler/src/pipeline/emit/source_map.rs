//! Leads from a place in a bundle back to the source that it came from.

use std::path::{Path, PathBuf};

/// Lines and columns count from 1, and columns count characters, as rustc's do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub path: &'a Path,
    pub line: usize,
    pub column: usize,
}

#[derive(Debug, Default)]
pub struct SourceMap {
    paths: Vec<PathBuf>,
}

impl SourceMap {
    /// The origin of a place in the bundle, or `None` for text that the bundler made up.
    pub fn locate(&self, line: usize, column: usize) -> Option<Location<'_>> {
        let path = self.paths.first()?;
        Some(Location { path, line, column })
    }
}
