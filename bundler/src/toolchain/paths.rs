//! Paths as Cargo spells them.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// The path as Cargo spells it: absolute and without `..`, but with its links unresolved.
pub fn normalized(path: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(path).with_context(|| path.display().to_string())?;
    let mut normalized = PathBuf::new();
    for component in absolute.components() {
        match component {
            std::path::Component::ParentDir => drop(normalized.pop()),
            _ => normalized.push(component),
        }
    }
    Ok(normalized)
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}
