//! The format of `testcases/ALIAS.yml`.

use crate::system::files::text;
use crate::system::terminal::shown;
use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
pub struct Suite {
    #[serde(rename = "type")]
    pub kind: Kind,
    pub timelimit: Option<String>,
    #[serde(rename = "match")]
    pub matching: Option<Matching>,
    pub cases: Option<Vec<Entry>>,
    pub extend: Option<Vec<Entry>>,
}

#[derive(Deserialize, PartialEq)]
pub enum Kind {
    Batch,
    Interactive,
    Unsubmittable,
}

#[derive(Deserialize)]
pub enum Matching {
    Exact,
    SplitWhitespace,
    Lines,
    Float {
        relative_error: Option<f64>,
        absolute_error: Option<f64>,
    },
    /// A Bash script, which finds the files in variables.
    Checker {
        cmd: String,
    },
}

/// In `cases`, the texts of one case. In `extend`, the patterns of many files under `path`.
#[derive(Deserialize)]
pub struct Entry {
    pub name: Option<String>,
    pub path: Option<PathBuf>,
    #[serde(rename = "in")]
    pub input: Option<String>,
    #[serde(rename = "out")]
    pub answer: Option<String>,
    timelimit: Option<IgnoredAny>,
    #[serde(rename = "match")]
    matching: Option<IgnoredAny>,
}

impl Entry {
    pub fn has_own_rules(&self) -> bool {
        self.timelimit.is_some() || self.matching.is_some()
    }
}

impl Suite {
    pub fn load(path: &Path) -> Result<Option<Self>> {
        let text = text::read_optional(path)?;
        let parsed = text.map(|text| serde_saphyr::from_str(&text)).transpose();
        parsed.with_context(|| format!("{} is not a cargo-compete test suite", shown(path)))
    }
}
