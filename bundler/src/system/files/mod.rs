//! Reading what people saved, and writing so that nothing is lost.

pub mod atomic;
pub mod generated;
pub mod text;

use crate::system::terminal::shown;
use anyhow::{Context, Result};
use std::path::Path;
use tempfile::TempDir;

const SCRATCH_PREFIX: &str = "ladder-scratch-";

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", shown(path))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

pub fn scratch_folder() -> Result<TempDir> {
    TempDir::with_prefix(SCRATCH_PREFIX).with_context(|| cannot_write(&std::env::temp_dir()))
}

pub fn is_scratch_folder(path: &Path) -> bool {
    file_name(path).starts_with(SCRATCH_PREFIX)
}

pub fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
