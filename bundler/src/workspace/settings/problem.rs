//! `problem.toml`. The file and every key in it are optional.

use super::judges::{Profile, Profiles};
use super::parsing::{fault, parse};
use super::values::{Comparison, FileName, FullMarks, Megabytes, Seconds, Tolerance, Words, Year};
use crate::system::files::{file_name, text};
use crate::system::terminal::shown;
use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_spanned::Spanned;
use std::path::{Path, PathBuf};

/// How a checker or an interactor is called, and what its exit status means.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Convention {
    #[default]
    Testlib,
    Kattis,
}

/// Which score is the best.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    Highest,
    Lowest,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub title: Option<String>,
    pub url: Option<String>,
    /// What the judge calls the problem.
    pub id: Option<String>,
    judge: Option<Spanned<String>>,
    pub edition: Option<Year>,
    pub minify: bool,
    pub debug: bool,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<Megabytes>,
    pub comparison: Option<Comparison>,
    pub ignore_case: Option<bool>,
    pub float_tolerance: Option<Tolerance>,
    /// The absolute and the relative error, from a format that has both.
    #[serde(skip)]
    pub float_errors: Option<(f64, f64)>,
    pub checker: Option<Words>,
    pub interactive: bool,
    pub interactor: Option<Words>,
    pub convention: Convention,
    pub checker_flags: Vec<String>,
    pub(in crate::workspace) needs_answer: Option<bool>,
    pub full_marks: Option<FullMarks>,
    pub scoring: Option<Scoring>,
    /// A folder of cases, relative to the problem's.
    pub samples: Option<PathBuf>,
    /// The fingerprints of the imported inputs that only show a dialogue.
    pub transcripts: Option<Vec<String>>,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    pub generator: Option<Words>,
    pub brute_force: Option<Words>,
    /// The file and its text, for errors that are found later.
    #[serde(skip)]
    origin: (PathBuf, String),
}

impl Settings {
    pub const FILE: &str = "problem.toml";

    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(Self::FILE);
        let Some(text) = text::read_optional(&path)? else {
            return refuse_near_name(folder).map(|()| Self::default());
        };
        let settings = parse(&path, &text)?;
        Ok(Self {
            origin: (path, text),
            ..settings
        })
    }

    /// A scorer judges without an answer, unless it is said to need one.
    pub fn needs_answer(&self) -> bool {
        self.needs_answer.unwrap_or(self.scoring.is_none())
    }

    /// What stands for an input in `transcripts`.
    pub fn fingerprint(input: &[u8]) -> String {
        let hash = xxhash_rust::xxh3::xxh3_64(text::clean(input).trim_ascii_end());
        format!("{hash:016x}")
    }

    /// The judge that is named, else the one at the URL, else none in particular.
    pub fn profile<'a>(&self, profiles: &'a Profiles) -> Result<&'a Profile> {
        let (path, text) = &self.origin;
        match &self.judge {
            Some(name) => profiles
                .named(name.get_ref())
                .map_err(|error| fault(path, text, name.span().start, error)),
            None => Ok(self
                .url
                .as_deref()
                .and_then(|url| profiles.at(url))
                .unwrap_or(profiles.generic())),
        }
    }
}

/// Notepad adds `.txt`, and Windows ignores case. Passing over such a file would judge by the wrong rules.
fn refuse_near_name(folder: &Path) -> Result<()> {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = file_name(&entry.path()).to_lowercase();
        ensure!(
            name.trim_end_matches(".txt") != Settings::FILE,
            "{} is not read: rename it to {}",
            shown(&entry.path()),
            Settings::FILE
        );
    }
    Ok(())
}
