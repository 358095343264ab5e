//! A program to bundle and judge.

use super::cases::Folder;
use super::compete::Link;
use super::layout::MANIFEST;
use super::settings::Settings;
use crate::toolchain::crate_graph::Entry;
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Problem {
    pub name: String,
    /// Holds the settings, the helper programs and the folder of samples.
    pub folder: PathBuf,
    pub manifest_path: PathBuf,
    pub entry: Entry,
    /// Where the bundle is kept.
    pub output: Option<PathBuf>,
    /// The canonical path of the one sample, or subfolder of samples, that the user named.
    pub only: Option<PathBuf>,
    pub(super) kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    /// The folder is this problem's alone.
    Folder,
    /// This source may share its folder with other problems.
    File(PathBuf),
    Compete(Link),
}

impl Problem {
    /// Its main file, unless only Cargo can tell.
    pub(super) fn source(&self) -> Option<PathBuf> {
        let usual = match &self.entry {
            Entry::File(source) => return Some(source.clone()),
            Entry::Bin(None) => "src/main.rs".to_owned(),
            Entry::Bin(Some(name)) => format!("src/bin/{name}.rs"),
            Entry::Example(name) => format!("examples/{name}.rs"),
        };
        Some(self.manifest_path.with_file_name(usual)).filter(|source| source.is_file())
    }

    /// Its folder of cases, unless its settings name another.
    pub fn samples(&self) -> PathBuf {
        self.folder_of_cases().root
    }

    pub(super) fn folder_of_cases(&self) -> Folder {
        match &self.kind {
            Kind::Folder => Folder::usual(&self.folder, None),
            Kind::File(source) => Folder::usual(&self.folder, Some(source)),
            Kind::Compete(link) => Folder {
                is_split: true,
                ..Folder::at(link.folder())
            },
        }
    }

    /// Where a heuristic solution's outputs are kept.
    pub fn outputs(&self) -> PathBuf {
        self.folder.join("outputs")
    }

    /// `problem.toml`, and for what that leaves open, the workspace's defaults or cargo-compete's files.
    pub fn settings(&self) -> Result<Settings> {
        let root = self.workspace();
        let mut settings =
            Settings::load_with_defaults(&self.folder, root.unwrap_or(&self.folder))?;
        if let Kind::Compete(link) = &self.kind {
            link.complete(&mut settings)?;
        }
        Ok(settings)
    }

    /// The root of the contest workspace that it is in.
    pub(super) fn workspace(&self) -> Option<&Path> {
        let root = self.manifest_path.ancestors().nth(2);
        root.filter(|_| self.manifest_path.ends_with(MANIFEST))
    }

    /// The file outside its folders from which cases and settings come.
    pub(super) fn suite(&self) -> Option<&Path> {
        match &self.kind {
            Kind::Compete(link) => Some(&link.suite),
            _ => None,
        }
    }
}
