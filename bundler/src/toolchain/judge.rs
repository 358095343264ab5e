//! The judge that a program is bundled and compiled for.

use super::edition::Edition;
use semver::Version;
use std::collections::BTreeMap;

pub const LOCAL_CFG: &str = "ladder_local";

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
    /// A rustc older than 1.85 has no later edition than 2021.
    pub fn only_edition(&self) -> Option<Edition> {
        let is_old = self.rust_version.as_ref().is_some_and(|it| it.minor < 85);
        self.edition.or(is_old.then_some(Edition::E2021))
    }

    /// Its flags and its `--cfg`s.
    pub fn rustc_flags(&self) -> Vec<String> {
        let cfgs = self.cfgs.iter().map(|cfg| format!("--cfg={cfg}"));
        // `-O` has not always meant what it means to the user's rustc.
        let spelled_out = |flag: &String| match &self.rust_version {
            Some(version) if flag == "-O" && version.minor < 86 => "-Copt-level=2".to_owned(),
            Some(_) if flag == "-O" => "-Copt-level=3".to_owned(),
            _ => flag.clone(),
        };
        self.flags.iter().map(spelled_out).chain(cfgs).collect()
    }

    /// A version such as `1.99.0-nightly` says otherwise.
    pub fn has_stable_rust(&self) -> bool {
        !self.name.is_empty() && (self.rust_version.as_ref()).is_none_or(|it| it.pre.is_empty())
    }

    /// What `--local` compiles for: `cfg(ladder_local)` takes the place of the judge's marker.
    pub fn without_marker(&self) -> Self {
        Self {
            cfgs: vec![LOCAL_CFG.to_owned()],
            env: BTreeMap::new(),
            ..self.clone()
        }
    }

    /// A source's size as this judge counts it, with the unit. Web forms count UTF-16 code units.
    pub fn measure(&self, source: &str) -> (usize, &'static str) {
        match self.counts_characters {
            true => (source.encode_utf16().count(), "characters"),
            false => (source.len(), "bytes"),
        }
    }

    pub fn is_unconfirmed(&self, key: &str) -> bool {
        self.unconfirmed.iter().any(|it| it == key)
    }

    /// A sentence for an error that rests on this key of the profile.
    pub fn how_to_override(&self, key: &str) -> String {
        match self.is_unconfirmed(key) {
            true => format!("That is unconfirmed: `{key}` in judges.toml overrides it."),
            false => format!("`{key}` in judges.toml overrides that."),
        }
    }

    pub fn has_room_for(&self, source: &str) -> bool {
        (self.source_limit).is_none_or(|limit| self.measure(source).0 <= limit)
    }
}
