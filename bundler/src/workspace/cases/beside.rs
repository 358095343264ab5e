//! Cases that lie beside a source and are named after it: `a.in`, `a-2.in` and `a_input3.txt` for `a.rs`.

use super::naming::{CaseFile, Naming};
use crate::system::terminal::{shown, spelled_out};
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub struct Beside {
    source: PathBuf,
    /// The names of all sources in the folder, without `.rs`.
    sources: HashSet<String>,
    paths: Vec<PathBuf>,
}

impl Beside {
    pub fn new(source: &Path) -> Self {
        let entries = source.parent().and_then(|folder| folder.read_dir().ok());
        let paths: Vec<_> = entries
            .into_iter()
            .flatten()
            .flatten()
            .map(|it| it.path())
            .collect();
        let sources = paths
            .iter()
            .filter(|path| path.extension().is_some_and(|it| it == "rs"));
        Self {
            source: source.to_owned(),
            sources: sources.map(|path| stem(path)).collect(),
            paths,
        }
    }

    pub fn files(&self) -> Vec<CaseFile> {
        let files = self.paths.iter().filter_map(|path| self.file_at(path));
        files.filter(|file| !file.path.is_dir()).collect()
    }

    /// Whether `path` is or was a file of one of its cases.
    pub fn has(&self, path: &Path) -> bool {
        let has_input = |case: &str| self.files().iter().any(|it| it.is_input && it.case == case);
        self.file_at(path)
            .is_some_and(|file| file.is_input || has_input(&file.case))
    }

    fn file_at(&self, path: &Path) -> Option<CaseFile> {
        let is_marked = |file: &CaseFile| matches!(file.naming, Naming::Extension | Naming::Words);
        CaseFile::at(path).filter(|file| is_marked(file) && self.owns(&file.case))
    }

    /// `a1.in` is not `a.rs`'s if there is an `a1.rs`.
    fn owns(&self, case: &str) -> bool {
        let mut starts = (1..=case.len())
            .rev()
            .filter_map(|end| case.split_at_checked(end));
        let owner =
            starts.find(|&(start, rest)| self.sources.contains(start) && may_follow(start, rest));
        owner.is_some_and(|(owner, _)| owner == stem(&self.source))
    }

    /// The input of a new case. With `a-1.rs` beside `a.rs`, case 1 is `a_1.in`.
    pub fn input(&self, name: &str) -> Result<PathBuf> {
        let with = |separator| {
            let mut file = self.source.file_stem().unwrap_or_default().to_owned();
            file.push(format!("{separator}{name}.in"));
            self.source.with_file_name(file)
        };
        let mut inputs = ['-', '_', '.'].into_iter().map(with);
        inputs.find(|input| self.file_at(input).is_some()).with_context(|| {
            let source = shown(&self.source);
            format!("other sources beside {source} would take the case: make a folder for its samples")
        })
    }
}

fn may_follow(stem: &str, rest: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    rest.is_empty()
        || rest.starts_with(['-', '_', '.'])
        || rest.chars().all(is_digit) && !stem.ends_with(is_digit)
}

pub fn stem(path: &Path) -> String {
    spelled_out(path.file_stem().unwrap_or_default().as_encoded_bytes())
}

/// The inputs that lie beside `source` and are its own.
pub fn named_after(source: &Path) -> Vec<PathBuf> {
    let inputs = Beside::new(source)
        .files()
        .into_iter()
        .filter(|file| file.is_input);
    inputs.map(|file| file.path).collect()
}
