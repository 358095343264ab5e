//! Names of files, for code and for messages.

use crate::system::terminal::shown;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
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

/// `name`, `name-2`, `name-3` and so on.
pub fn first_free(name: &str, is_free: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    std::iter::once(name.to_owned())
        .chain(numbered)
        .find(|name| is_free(name))
        .unwrap_or_default()
}

/// `path`, with a number after it if something is there already.
pub fn unused_path(path: &Path) -> PathBuf {
    let is_free = |name: &str| path.with_file_name(name).symlink_metadata().is_err();
    path.with_file_name(first_free(&file_name(path), is_free))
}
