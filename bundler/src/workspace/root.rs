//! A contest workspace: a folder with `solutions/Cargo.toml`, and one folder a problem beside that.

use super::layout::{BUNDLE, MANIFEST, SOLUTION, SOLUTIONS};
use super::problem::{Kind, Problem};
use crate::toolchain::crate_graph::Entry;
use anyhow::{Context, Result};
use std::fs::File;
use std::path::{Path, PathBuf};

pub struct Workspace {
    pub root: PathBuf,
}

pub fn current_folder() -> Result<PathBuf> {
    std::env::current_dir().context("cannot read the current folder")
}

impl Workspace {
    /// The workspace that holds the current folder.
    pub fn find() -> Result<Self> {
        let current = current_folder()?;
        current.ancestors().find_map(Self::at).with_context(|| {
            format!(
                "no {MANIFEST} in or above {}: make a workspace with `cargo ladder init DIR`",
                current.display()
            )
        })
    }

    pub(super) fn at(root: &Path) -> Option<Self> {
        root.join(MANIFEST).is_file().then(|| Self {
            root: root.to_owned(),
        })
    }

    pub fn solutions(&self) -> PathBuf {
        self.root.join(SOLUTIONS)
    }

    pub(super) fn problem(&self, name: &str) -> Option<Problem> {
        let folder = self.solutions().join(name);
        let solution = folder.join(SOLUTION);
        (!name.starts_with('.') && solution.is_file()).then(|| Problem {
            name: name.to_owned(),
            manifest_path: self.root.join(MANIFEST),
            entry: Entry::File(solution),
            output: Some(folder.join(BUNDLE)),
            folder,
            only: None,
            kind: Kind::Folder,
        })
    }

    pub fn has(&self, problem: &Problem) -> bool {
        let namesake = self.problem(&problem.name);
        namesake.is_some_and(|it| it.folder == problem.folder)
    }

    /// In natural order.
    pub fn problems(&self) -> Result<Vec<Problem>> {
        let mut problems: Vec<_> = fs_err::read_dir(self.solutions())?
            .flatten()
            .filter_map(|entry| self.problem(entry.file_name().to_str()?))
            .collect();
        problems.sort_by(|a, b| natord::compare(&a.name, &b.name));
        Ok(problems)
    }

    /// Keeps other ladder commands from changing the workspace until it is dropped.
    pub(super) fn lock(&self) -> Result<File> {
        fs_err::create_dir_all(self.root.join("target"))?;
        lock(&self.root.join("target/ladder.lock"))
    }
}

pub(super) fn lock(path: &Path) -> Result<File> {
    let file = fs_err::File::create(path)?;
    file.lock()?;
    Ok(file.into_file())
}
