//! The library without our own tests, so that `cargo test` in a workspace runs only the user's.

use super::outline::Part;
use anyhow::Result;
use std::collections::BTreeMap;
use toml_edit::DocumentMut;

const TEST_ONLY: &str = "#[cfg(test)]";

pub fn manifest(text: &str) -> Result<String> {
    let mut manifest: DocumentMut = text.parse()?;
    // `lib` only turns doctests off, and `lints` are those of our own workspace.
    for table in [
        "dev-dependencies",
        "test",
        "bench",
        "example",
        "lib",
        "lints",
    ] {
        manifest.remove(table);
    }
    Ok(manifest.to_string())
}

/// Takes and gives texts by their paths.
pub fn sources(mut files: BTreeMap<String, String>) -> BTreeMap<String, String> {
    let mut test_modules = Vec::new();
    for (path, text) in &mut files {
        let is_test = |item: &&Part| item.text.lines().any(|line| line == TEST_ONLY);
        let file = text.contains(TEST_ONLY).then(|| Part::of_file(text));
        let mut kept = text.clone();
        for item in file.iter().flatten().flat_map(Part::items).filter(is_test) {
            kept = kept.replacen(item.text, "", 1);
            let parent = path.trim_end_matches(".rs");
            let parent = parent.trim_end_matches("/mod").trim_end_matches("/lib");
            test_modules.extend(item.type_name().map(|name| format!("{parent}/{name}")));
        }
        *text = with_idle_examples(&kept);
    }
    files.retain(|path, _| {
        let mut inside = test_modules.iter().filter_map(|it| path.strip_prefix(it));
        !inside.any(|rest| rest == ".rs" || rest.starts_with('/'))
    });
    files
}

/// Editors colour a block marked `rs` as Rust, but rustdoc does not run it.
fn with_idle_examples(text: &str) -> String {
    let mut is_inside = false;
    let marked = |line: &str| {
        let fence = line.split_once("```");
        let Some((start, language)) = fence.filter(|it| ["///", "//!"].contains(&it.0.trim()))
        else {
            return line.to_owned();
        };
        is_inside = !is_inside;
        match is_inside && language.trim() != "text" {
            true => format!("{start}```rs\n"),
            false => line.to_owned(),
        }
    };
    text.split_inclusive('\n').map(marked).collect()
}
