//! Reads a file of results.

use crate::system::files::text;
use crate::system::terminal::shown;
use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use std::path::Path;

/// A missing or empty file has no results.
pub fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    let text = text::read_optional(path)?.filter(|text| !text.trim().is_empty());
    let parsed = text.map_or(Ok(T::default()), |text| serde_json::from_str(&text));
    parsed.with_context(|| format!("{} is damaged: mend or delete it", shown(path)))
}
