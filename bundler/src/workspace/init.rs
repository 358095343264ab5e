//! Makes a workspace from the files embedded in this executable.

use super::layout::{LIBRARY, MANIFEST, TEMPLATE};
use super::library::Release;
use super::template;
use crate::system::files::atomic;
use crate::system::terminal::shown;
use crate::workspace::settings::Profiles;
use anyhow::{Result, ensure};
use std::fs;
use std::path::Path;

/// `root` may hold other files. Running this again finishes an interrupted run.
pub fn init(root: &Path) -> Result<()> {
    ensure!(
        !root.join(MANIFEST).exists(),
        "{} is a workspace already",
        shown(root)
    );
    let library = Release::current()?.with_record()?;
    let in_library = |name| root.join(LIBRARY).join(name);
    let library = library
        .iter()
        .map(|(name, text)| (in_library(name), text.as_str()));
    let mut files: Vec<_> = library.collect();
    // The solutions' manifest comes last, as it is what makes a workspace.
    let others = [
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
        // With either setting alone, rust-analyzer checks every problem at each save.
        (
            ".vscode/settings.json",
            include_str!("../../assets/workspace/vscode.json"),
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
