//! Leads from a place in a bundle back to the source that it came from.

use super::output::Output;
use super::parts::Part;
use crate::bundle::sources::{Origin, Sources, line_and_column};
use std::ops::Range;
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
    bundle: String,
    /// The path and text of each file.
    files: Vec<(PathBuf, String)>,
    /// For each token, its offset in the bundle, and its file and offset there.
    tokens: Vec<(u32, Option<(u32, u32)>)>,
    dependencies: Vec<Range<usize>>,
    parts: Vec<Part>,
}

impl SourceMap {
    pub(in crate::bundle) fn new(output: &Output, sources: &Sources) -> Self {
        let place = |origin: Origin| {
            let spelling = sources.spelling(sources.written(origin));
            (spelling.file.0, spelling.start)
        };
        let tokens = output
            .marks
            .iter()
            .map(|&(offset, origin)| (offset, origin.map(place)))
            .collect();
        let files = sources
            .files
            .iter()
            .map(|file| (file.path.clone(), file.text.clone()))
            .collect();
        Self {
            bundle: output.text.clone(),
            files,
            tokens,
            dependencies: output.dependencies.clone(),
            parts: output.parts.clone(),
        }
    }

    /// For each inlined crate, the bytes between the braces of its module.
    pub fn dependencies(&self) -> &[Range<usize>] {
        &self.dependencies
    }

    /// The bytes that come from each crate, largest first.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The origin of a place in the bundle, or `None` for text that the bundler made up.
    pub fn locate(&self, line: usize, column: usize) -> Option<Location<'_>> {
        let mut lines = self.bundle.split_inclusive('\n');
        let line_start: usize = lines
            .by_ref()
            .take(line.checked_sub(1)?)
            .map(str::len)
            .sum();
        let text = lines.next()?;
        // A place in the indentation means the line's first token.
        let columns = text
            .chars()
            .take(column.saturating_sub(1))
            .map(char::len_utf8)
            .sum::<usize>();
        let offset = line_start + columns.max(text.len() - text.trim_start().len());
        let token = self
            .tokens
            .partition_point(|&(start, _)| start as usize <= offset)
            .checked_sub(1)?;
        let (start, place) = self.tokens[token];
        let (file, origin) = place?;
        let (path, text) = &self.files[file as usize];
        // Inside a token, such as a format string, the place moves along while the texts agree.
        let within = self
            .bundle
            .get(start as usize..offset)
            .filter(|it| text[origin as usize..].starts_with(it));
        let (line, column) = line_and_column(text, origin as usize + within.map_or(0, str::len));
        Some(Location { path, line, column })
    }
}
