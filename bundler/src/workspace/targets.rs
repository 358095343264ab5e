//! Lists each problem in `solutions/Cargo.toml`. ladder does not need that; editors and `cargo run` do.

use super::SOLUTION;
use super::names::{first_free, slug};
use crate::system::files::atomic::{self, Durability};
use crate::system::files::cannot_read;
use crate::system::terminal::shown;
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::path::Path;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

/// Cargo, rustc or Windows refuses these or warns about them.
const RESERVED: &[&str] = &[
    "alloc",
    "aux",
    "build",
    "con",
    "core",
    "crate",
    "deps",
    "examples",
    "incremental",
    "library",
    "nul",
    "prn",
    "proc-macro",
    "self",
    "std",
    "super",
    "test",
];

/// Adds a target for the problem in `folder`, and drops those of deleted problems, which would fail `cargo build`.
pub fn register(manifest_path: &Path, folder: &str) -> Result<()> {
    let text =
        std::fs::read_to_string(manifest_path).with_context(|| cannot_read(manifest_path))?;
    let mut manifest: DocumentMut = text.parse().with_context(|| cannot_read(manifest_path))?;
    let listed = manifest
        .entry("bin")
        .or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
    if let Ok(tables) = listed.clone().into_array_of_tables() {
        *listed = Item::ArrayOfTables(tables);
    }
    let targets = listed.as_array_of_tables_mut().with_context(|| {
        format!(
            "{}: `bin` is not a list of [[bin]] tables",
            shown(manifest_path)
        )
    })?;

    let field = |target: &Table, key| {
        target
            .get(key)
            .and_then(Item::as_str)
            .unwrap_or_default()
            .to_owned()
    };
    let path = format!("{folder}/{SOLUTION}");
    targets.retain(|target| {
        let listed = field(target, "path");
        listed
            .strip_suffix(&format!("/{SOLUTION}"))
            .is_none_or(|folder| manifest_path.with_file_name(folder).exists())
    });
    if !targets.iter().any(|target| field(target, "path") == path) {
        let taken = targets
            .iter()
            .map(|target| plain(&field(target, "name")))
            .collect();
        let mut target = Table::new();
        target["name"] = value(target_name(folder, &taken));
        target["path"] = value(path);
        target["test"] = value(false);
        target["doc"] = value(false);
        targets.push(target);
    }
    atomic::replace(
        manifest_path,
        manifest.to_string().as_bytes(),
        Durability::Precious,
    )
}

fn plain(name: &str) -> String {
    slug(name, |letter| letter.is_ascii_alphanumeric())
}

fn target_name(folder: &str, taken: &HashSet<String>) -> String {
    let mut name = plain(folder);
    let is_device = matches!(
        name.as_bytes(),
        [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    );
    if !name.starts_with(char::is_alphabetic) || RESERVED.contains(&name.as_str()) || is_device {
        name = plain(&format!("problem-{name}"));
    }
    first_free(&name, |name| !taken.contains(name))
}
