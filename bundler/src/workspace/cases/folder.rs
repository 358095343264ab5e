//! A folder of cases, as ladder, oj, Kattis, Luogu, Library Checker, cargo-compete or a heuristic
//! contest lays it out.

use super::archive::is_zip;
use super::naming::{CaseFile, Naming};
use crate::system::files::{cannot_read, file_name};
use crate::system::terminal::spelled_out;
use crate::workspace::layout::{OJ_SAMPLES, SAMPLES};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// The names that a problem's folder of cases can have, in the order in which they are tried.
const USUAL: [&str; 5] = [SAMPLES, OJ_SAMPLES, "in", "tests", "data"];

/// It need not exist.
#[derive(Clone)]
pub struct Folder {
    pub root: PathBuf,
    /// Subfolders that hold no cases of this problem.
    pub skipped: Vec<PathBuf>,
    /// Plain `.txt` files are inputs, if nothing else is.
    pub takes_seeds: bool,
    /// In a heuristic contest, people keep their own outputs there instead.
    pub has_answers_in_out: bool,
    /// New cases go to `in/` and `out/`, even if there are none yet.
    pub is_split: bool,
}

#[derive(Default)]
pub struct Contents {
    pub files: Vec<CaseFile>,
    pub zips: Vec<PathBuf>,
}

impl Folder {
    pub fn at(root: PathBuf) -> Self {
        Self {
            root,
            skipped: Vec::new(),
            takes_seeds: false,
            has_answers_in_out: true,
            is_split: false,
        }
    }

    /// The first usual folder in `parent` that has cases, else the one for new cases.
    /// Sources that share `parent` may each have a subfolder there.
    pub fn usual(parent: &Path, source: Option<&Path>) -> Self {
        let narrowed = |name: &str| match source {
            Some(source) => Self::at(parent.join(name)).part_for(source),
            None => Self::at(parent.join(name)),
        };
        let filled = USUAL.into_iter().map(narrowed).find(Self::has_cases);
        filled.unwrap_or_else(|| {
            let existing = USUAL[..2].iter().find(|name| parent.join(name).is_dir());
            narrowed(existing.unwrap_or(&SAMPLES))
        })
    }

    fn part_for(mut self, source: &Path) -> Self {
        let own = Self::at(self.root.join(source.file_stem().unwrap_or_default()));
        let is_of_a_source = |folder: &PathBuf| {
            let name = format!("{}.rs", file_name(folder));
            folder.is_dir() && source.with_file_name(name).is_file()
        };
        let entries = self.root.read_dir().into_iter().flatten().flatten();
        self.skipped = entries
            .map(|entry| entry.path())
            .filter(is_of_a_source)
            .collect();
        let is_divided = !self.skipped.is_empty() && !self.has_cases();
        // Higher up in a package, a new folder would serve all its sources.
        let would_be_shared = !self.root.exists() && self.root.parent() != source.parent();
        if own.root.is_dir() || is_divided || would_be_shared {
            own
        } else {
            self
        }
    }

    /// It would be a new folder beside `source`, which the sources there would share.
    pub fn is_unused_beside(&self, source: &Path) -> bool {
        !self.root.exists() && self.root.parent() == source.parent()
    }

    fn has_cases(&self) -> bool {
        let is_input = |file: CaseFile| file.is_input && file.naming != Naming::Seed;
        let mut paths = self.walk(&self.root).flatten();
        paths.any(|path| is_zip(&path) || CaseFile::at(&path).is_some_and(is_input))
    }

    fn walk(&self, root: &Path) -> impl Iterator<Item = Result<PathBuf, walkdir::Error>> {
        let is_wanted = |entry: &walkdir::DirEntry| {
            let is_skipped = || self.skipped.iter().any(|folder| folder == entry.path());
            entry.depth() == 0
                || !(is_foreign(entry.path()) || entry.file_type().is_dir() && is_skipped())
        };
        let walk = walkdir::WalkDir::new(root).follow_links(true).into_iter();
        walk.filter_entry(is_wanted)
            .filter(|entry| {
                !entry
                    .as_ref()
                    .is_ok_and(|entry| !entry.file_type().is_file())
            })
            .map(|entry| entry.map(walkdir::DirEntry::into_path))
    }

    pub fn contents(&self) -> Result<Contents> {
        let mut contents = Contents::default();
        // `in/` may be given itself, with `out/` beside it.
        let beside = self
            .root
            .ends_with("in")
            .then(|| self.root.with_file_name("out"));
        for root in [&self.root]
            .into_iter()
            .chain(&beside)
            .filter(|root| root.is_dir())
        {
            for path in self.walk(root) {
                let path = path.with_context(|| cannot_read(root))?;
                match CaseFile::at(&path) {
                    Some(file) => contents.files.push(with_folders(file, root)),
                    None if is_zip(&path) => contents.zips.push(path),
                    None => {}
                }
            }
        }
        let is_seed = |file: &CaseFile| file.naming == Naming::Seed;
        let takes_seeds = self.takes_seeds
            && !contents
                .files
                .iter()
                .any(|file| file.is_input && !is_seed(file));
        contents.files.retain(|file| match file.naming {
            Naming::Seed => takes_seeds,
            Naming::Folders => file.is_input || self.has_answers_in_out,
            Naming::Extension | Naming::Words => true,
        });
        contents.zips.sort();
        Ok(contents)
    }

    pub fn place_for_answer(&self, input: &CaseFile) -> PathBuf {
        input.place_for_answer(self.has_answers_in_out || input.naming != Naming::Folders)
    }

    /// The folder and the extension for a new input, so that it is like those that are there.
    pub fn place_for_inputs(&self) -> Result<(PathBuf, &'static str)> {
        let files = self.contents()?.files;
        let has = |naming| {
            files
                .iter()
                .any(|file| file.is_input && file.naming == naming)
        };
        let inner = self.root.join("in");
        if has(Naming::Seed) {
            return Ok((self.root.clone(), "txt"));
        }
        let folder = if self.is_split || inner.is_dir() {
            inner
        } else {
            self.root.clone()
        };
        let is_plain = self.is_split || folder.ends_with("in") && !has(Naming::Extension);
        Ok((folder, if is_plain { "txt" } else { "in" }))
    }
}

/// Whether `parent` has a folder for cases.
pub fn has_samples(parent: &Path) -> bool {
    let (ours, others) = USUAL.split_at(2);
    ours.iter().any(|name| parent.join(name).is_dir())
        || others
            .iter()
            .any(|name| Folder::at(parent.join(name)).has_cases())
}

/// Names the case by its way from `root`.
fn with_folders(mut file: CaseFile, root: &Path) -> CaseFile {
    let way = file
        .path
        .parent()
        .and_then(|folder| folder.strip_prefix(root).ok());
    let folders = way
        .into_iter()
        .flatten()
        .filter(|&name| name != "in" && name != "out");
    let folders = folders.map(|name| spelled_out(name.as_encoded_bytes()) + "/");
    file.case = folders.collect::<String>() + &file.case;
    file
}

/// Hidden files, an archive's litter, build output, the cases that test a Kattis package's
/// validators, and what Library Checker makes its cases from.
fn is_foreign(path: &Path) -> bool {
    const NAMES: [&str; 6] = [
        "__MACOSX",
        "target",
        "invalid_input",
        "invalid_inputs",
        "invalid_output",
        "valid_output",
    ];
    let name = file_name(path);
    name.starts_with('.')
        || NAMES.contains(&name.as_str())
        || name == "gen" && path.with_file_name("in").is_dir()
}
