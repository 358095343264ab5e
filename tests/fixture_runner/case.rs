//! What a fixture's `case.toml` says.

use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Case {
    /// One mode of it runs without `--include-ignored`.
    pub quick: bool,
    /// The judge's, in the modes that name no other.
    pub edition: u16,
    pub procedural_macros: bool,
    /// Its standard input.
    pub input: String,
    /// Unreachable names that a shaken bundle must not hold.
    pub absent: Vec<String>,
    /// Names that `--tight` must remove as well.
    pub absent_tight: Vec<String>,
    /// Names that every bundle must hold.
    pub present: Vec<String>,
    /// By mode.
    pub max_bytes: BTreeMap<Mode, usize>,
    /// By the judge's edition: what the refusal must say, such as `src/main.rs:4`.
    pub refused: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Plain,
    Unshaken,
    Minify,
    Tight,
    TightMinify,
    Plain2024,
    Minify2024,
    /// Cargo builds the procedural macros in its layout without `deps/`.
    NewLayout,
}

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Unshaken => "unshaken",
            Self::Minify => "minify",
            Self::Tight => "tight",
            Self::TightMinify => "tight-minify",
            Self::Plain2024 => "plain-2024",
            Self::Minify2024 => "minify-2024",
            Self::NewLayout => "new-layout",
        }
    }

    pub fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Plain | Self::Plain2024 | Self::NewLayout => &[],
            Self::Unshaken => &["--no-shake"],
            Self::Minify | Self::Minify2024 => &["--minify"],
            Self::Tight => &["--tight"],
            Self::TightMinify => &["--tight", "--minify"],
        }
    }
}

impl Case {
    pub fn edition_in(&self, mode: Mode) -> String {
        match mode {
            Mode::Plain2024 | Mode::Minify2024 => "2024".to_owned(),
            _ => self.edition.to_string(),
        }
    }

    /// The most telling ones, or with `are_all_wanted` the five of a full check.
    pub fn modes(&self, are_all_wanted: bool) -> Vec<Mode> {
        use Mode::*;
        let mut modes = match are_all_wanted {
            true => vec![Plain, Unshaken, Minify, Tight, Plain2024],
            false => vec![Minify2024, Plain],
        };
        modes.retain(|&it| it != Plain2024 || self.edition != 2024);
        modes.extend((!self.absent_tight.is_empty()).then_some(Tight));
        modes.extend(self.max_bytes.keys());
        modes.extend(self.procedural_macros.then_some(NewLayout));
        modes.sort();
        modes.dedup();
        modes
    }
}
