//! A program to bundle and judge.

use super::cases::{self, Cases};
use super::compete::Link;
use super::layout::{OJ_SAMPLES, SAMPLES};
use super::samples::{Added, Sample, Store};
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

    /// Its folder of samples: ours, oj's, or the `in/` of a Library Checker problem.
    pub fn samples(&self) -> PathBuf {
        let places = [SAMPLES, OJ_SAMPLES, "in"].map(|name| self.folder.join(name));
        let is_filled =
            |folder: &&PathBuf| folder.read_dir().is_ok_and(|mut it| it.next().is_some());
        let existing = || places[..2].iter().find(|folder| folder.is_dir());
        let folder = places.iter().find(is_filled).or_else(existing);
        let folder = folder.unwrap_or(&places[0]);
        match &self.kind {
            Kind::Folder => folder.clone(),
            Kind::File(source) => {
                let own = folder.join(source.file_stem().unwrap_or_default());
                if own.is_dir() { own } else { folder.clone() }
            }
            Kind::Compete(link) => link.folder(),
        }
    }

    /// Where a heuristic solution's outputs are kept.
    pub fn outputs(&self) -> PathBuf {
        self.folder.join("outputs")
    }

    pub fn cases(&self) -> Result<Cases> {
        let listed = match &self.kind {
            Kind::Folder => Vec::new(),
            Kind::File(source) => cases::named_after(source),
            Kind::Compete(link) => link.cases()?,
        };
        Ok(Cases {
            listed,
            folders: vec![self.samples()],
            only: self.only.clone(),
        })
    }

    /// `problem.toml`, and for what that leaves open, cargo-compete's files.
    pub fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::load(&self.folder)?;
        if let Kind::Compete(link) = &self.kind {
            link.complete(&mut settings)?;
        }
        Ok(settings)
    }

    /// The file outside its folders from which cases and settings come.
    pub(super) fn suite(&self) -> Option<&Path> {
        match &self.kind {
            Kind::Compete(link) => Some(&link.suite),
            _ => None,
        }
    }

    /// Saves `sample` under the first free number after `prefix`, unless the problem has its input.
    /// Returns the input's file.
    pub fn add_sample(&self, prefix: &str, sample: &Sample) -> Result<PathBuf> {
        Ok(self.add_case(prefix, sample)?.0)
    }

    /// Like [`Self::add_sample`], and tells what was new.
    pub fn add_case(&self, prefix: &str, sample: &Sample) -> Result<(PathBuf, Added)> {
        if let Some(chosen) = self.settings()?.samples {
            return Store::Folder(self.folder.join(chosen)).add(prefix, sample);
        }
        let folder = self.samples();
        let store = match &self.kind {
            Kind::Compete(_) => Store::Split(folder),
            Kind::File(source) if !folder.is_dir() || !cases::named_after(source).is_empty() => {
                Store::Beside(source.clone())
            }
            _ => Store::Folder(folder),
        };
        store.add(prefix, sample)
    }
}
