//! Cargo's configuration files.

use super::paths::{folder_of, normalized};
use std::path::{Path, PathBuf};
use toml_edit::{Document, Item, Value};

pub fn read_toml(path: &Path) -> Option<Document<String>> {
    Document::parse(std::fs::read_to_string(path).ok()?).ok()
}

/// Every place where Cargo looks when it runs in `folder`, with what those `include`. The first outranks the rest.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let folders = folder.ancestors().map(|folder| folder.join(".cargo"));
    let mut files: Vec<PathBuf> = (folders.chain(home::cargo_home()))
        .flat_map(|folder| ["config", "config.toml"].map(|name| folder.join(name)))
        .collect();
    let mut next = 0;
    while let Some(file) = files.get(next).cloned() {
        next += 1;
        for path in read_toml(&file).iter().flat_map(included_paths) {
            let path = normalized(&folder_of(&file).join(path)).ok();
            files.splice(next..next, path.filter(|it| !files.contains(it)));
        }
    }
    files
}

/// Each is a string, or a table with a `path`.
fn included_paths(document: &Document<String>) -> Vec<String> {
    let list = document.get("include").cloned().map(Item::into_value);
    let path = |it: &Value| {
        let in_table = it.as_inline_table().and_then(|table| table.get("path"));
        in_table.unwrap_or(it).as_str().map(str::to_owned)
    };
    match list {
        Some(Ok(Value::Array(list))) => list.iter().filter_map(path).collect(),
        Some(Ok(only)) => path(&only).into_iter().collect(),
        _ => Vec::new(),
    }
}

/// The program that `build.rustc` names.
pub fn rustc(folder: &Path) -> Option<PathBuf> {
    files(folder).iter().find_map(|file| {
        let program = PathBuf::from(read_toml(file)?.get("build")?.get("rustc")?.as_str()?);
        // A bare name is looked up in the PATH, and a path starts above the file's folder.
        Some(match program.components().count() {
            1 => program,
            _ => folder_of(folder_of(file)).join(program),
        })
    })
}
