//! Makes a workspace from the files embedded in this executable.

use super::layout::{MANIFEST, TEMPLATE};
use super::template;
use crate::system::files::atomic;
use crate::system::terminal::shown;
use crate::workspace::settings::Profiles;
use anyhow::{Result, ensure};
use std::fs;
use std::path::Path;
use toml_edit::DocumentMut;

include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// `root` may hold other files. Running this again finishes an interrupted run.
pub fn init(root: &Path) -> Result<()> {
    ensure!(
        !root.join(MANIFEST).exists(),
        "{} is a workspace already",
        shown(root)
    );
    let library_manifest = library_manifest()?;
    let sources = LIBRARY_SOURCES
        .iter()
        .map(|&(name, text)| (root.join("library/src").join(name), text));
    let mut files: Vec<_> = sources.collect();
    // The solutions' manifest comes last, as it is what makes a workspace.
    let others = [
        ("library/Cargo.toml", library_manifest.as_str()),
        (
            "Cargo.toml",
            include_str!("../../assets/workspace/manifest.toml"),
        ),
        (
            MANIFEST,
            include_str!("../../assets/workspace/solutions.toml"),
        ),
    ];
    files.extend(others.map(|(name, text)| (root.join(name), text)));
    for (path, text) in &files {
        let is_free = !path.exists() || fs::read(path).is_ok_and(|old| old == text.as_bytes());
        ensure!(
            is_free,
            "{} exists already, so nothing was written: choose another folder",
            shown(path)
        );
    }

    let defaults = [
        (TEMPLATE, template::BUILT_IN),
        (
            Profiles::FILE,
            include_str!("../../assets/workspace/judges.toml"),
        ),
        (
            ".gitignore",
            include_str!("../../assets/workspace/gitignore"),
        ),
    ];
    for (path, text) in defaults
        .map(|(name, text)| (root.join(name), text))
        .into_iter()
        .chain(files)
    {
        if !path.exists() {
            atomic::create(&path, text.as_bytes())?;
        }
    }
    Ok(())
}

/// Without what only the library's own tests need, so that a workspace works offline.
fn library_manifest() -> Result<String> {
    let mut manifest: DocumentMut = LIBRARY_MANIFEST.parse()?;
    for table in ["dev-dependencies", "test", "bench", "example"] {
        manifest.remove(table);
    }
    Ok(manifest.to_string())
}
