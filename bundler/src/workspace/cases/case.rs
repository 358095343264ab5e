//! A case, in files and in memory.

use crate::system::files::text;
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Case {
    /// Safe to print, and to use as a relative path.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// The texts of a case that has no files yet.
pub struct Sample {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

impl Sample {
    pub(super) fn agrees_with(&self, answer: &Path) -> Result<bool> {
        let stored = text::read(answer)?;
        let is_same = |answer| text::clean(answer).trim_ascii_end() == stored.trim_ascii_end();
        Ok(self.answer.as_deref().is_none_or(is_same))
    }

    /// Whether `case` has this input, and no other answer.
    pub fn is(&self, case: &Case) -> bool {
        let agrees = |answer| self.agrees_with(answer).unwrap_or(false);
        text::read(&case.input).is_ok_and(|input| input == *text::clean(&self.input))
            && case.answer.as_deref().is_none_or(agrees)
    }
}
