//! `problem.toml`. The file and every key in it are optional.

use super::judges::{Profile, Profiles};
use super::parsing::{fault, parse};
use super::values::{Comparison, FileName, FullMarks, Megabytes, Seconds, Tolerance, Words, Year};
use crate::system::files::{file_name, text};
use crate::system::terminal::shown;
use crate::workspace::layout::TEMPLATE;
use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_spanned::Spanned;
use std::path::{Path, PathBuf};
use toml_edit::Document;

const OF_ONE_PROBLEM: [&str; 4] = ["title", "url", "id", "transcripts"];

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
    pub tester: Option<Words>,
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
    /// The file that names the judge, and its text, for an error that is found later.
    #[serde(skip)]
    origin: (PathBuf, String),
    /// The workspace's folder, and the keys whose values are its defaults.
    #[serde(skip)]
    inherited: (PathBuf, Vec<String>),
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

    /// For a problem in the workspace at `root`, whose own file has the defaults.
    pub fn load_with_defaults(folder: &Path, root: &Path) -> Result<Self> {
        let own = Self::load(folder)?;
        if folder == root {
            return Ok(own);
        }
        let defaults = Self::load(root)?;
        let ((path, text), mut merged) = (&defaults.origin, own.origin.1.clone());
        if text.is_empty() {
            return Ok(own);
        }
        let own_values = Document::parse(&own.origin.1)?;
        let mut keys = Vec::new();
        for (key, value) in Document::parse(text)?.iter() {
            let span = value.span().unwrap_or_default();
            if OF_ONE_PROBLEM.contains(&key) {
                let message = format!("`{key}` belongs to one problem, so it cannot be a default");
                ensure!(
                    has_lone_solutions(root),
                    fault(path, text, span.start, message)
                );
            } else if !own_values.contains_key(key) {
                merged += &format!("\n{key} = {}", &text[span]);
                keys.push(key.to_owned());
            }
        }
        let merged = parse(path, &merged)?;
        let judges = if own.judge.is_some() { own } else { defaults };
        Ok(Self {
            judge: judges.judge,
            origin: judges.origin,
            inherited: (root.to_owned(), keys),
            ..merged
        })
    }

    /// The workspace's folder, if the value of `key` is its default.
    pub fn inherited_from(&self, key: &str) -> Option<&Path> {
        let (root, keys) = &self.inherited;
        keys.iter().any(|it| it == key).then_some(root)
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

    /// The judge that the problem names, else the one at its URL, else the workspace's, else none in particular.
    pub fn profile<'a>(&self, profiles: &'a Profiles) -> Result<&'a Profile> {
        let (path, text) = &self.origin;
        let at_url = self.url.as_deref().and_then(|url| profiles.at(url));
        let is_outranked = at_url.is_some() && self.inherited_from("judge").is_some();
        match self.judge.as_ref().filter(|_| !is_outranked) {
            Some(name) => profiles
                .named(name.get_ref())
                .map_err(|error| fault(path, text, name.span().start, error)),
            None => Ok(at_url.unwrap_or(profiles.generic())),
        }
    }
}

/// Then the file beside them is also their own.
fn has_lone_solutions(root: &Path) -> bool {
    let entries = root.read_dir().into_iter().flatten().flatten();
    let mut names = entries.map(|entry| file_name(&entry.path()));
    names.any(|name| name.ends_with(".rs") && name != TEMPLATE)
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
