//! The judge that a program is bundled and compiled for.

use super::edition::Edition;
use semver::Version;
use std::collections::BTreeMap;

/// All that decides how a judge compiles a source, and which sources it takes.
#[derive(Clone, Debug, Default, Hash)]
pub struct Judge {
    /// Empty when the judge is unknown.
    pub name: String,
    /// `None` takes the newest edition in the crate graph, at least 2021.
    pub edition: Option<Edition>,
    pub rust_version: Option<Version>,
    /// A program and its arguments that run the judge's own compiler here.
    pub rustc: Option<Vec<String>>,
    pub target: Option<String>,
    /// What it passes to rustc, beside the edition and `cfgs`.
    pub flags: Vec<String>,
    pub cfgs: Vec<String>,
    /// The variables that it sets for the compiler and for the solution.
    pub env: BTreeMap<String, String>,
    pub crates: Vec<JudgeCrate>,
    pub source_limit: Option<usize>,
    pub counts_characters: bool,
    /// The keys of its profile whose values nobody has confirmed.
    pub unconfirmed: Vec<String>,
}

/// A crate that the judge provides.
#[derive(Clone, Debug, Hash)]
pub struct JudgeCrate {
    pub package: String,
    pub version: Version,
    /// Those that the judge enables beyond the defaults.
    pub features: Vec<String>,
}

impl Judge {
    /// Its flags and its `--cfg`s.
    pub fn rustc_flags(&self) -> Vec<String> {
        let cfgs = self.cfgs.iter().map(|cfg| format!("--cfg={cfg}"));
        self.flags.iter().cloned().chain(cfgs).collect()
    }

    /// A source's size as this judge counts it, with the unit. Web forms count UTF-16 code units.
    pub fn measure(&self, source: &str) -> (usize, &'static str) {
        match self.counts_characters {
            true => (source.encode_utf16().count(), "characters"),
            false => (source.len(), "bytes"),
        }
    }

    pub fn has_room_for(&self, source: &str) -> bool {
        (self.source_limit).is_none_or(|limit| self.measure(source).0 <= limit)
    }
}
