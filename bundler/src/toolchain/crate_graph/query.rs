//! Which program is meant, and how it is built.

use super::crates::CrateId;
use crate::toolchain::judge::Judge;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Which program of a package to bundle.
#[derive(Clone, Debug)]
pub enum Entry {
    /// The named binary; else the only one, or `default-run`.
    Bin(Option<String>),
    Example(String),
    /// The source of any Cargo target. Any other file is built like a binary of the package.
    File(PathBuf),
}

/// Cargo's `--features` and `--no-default-features`.
#[derive(Clone, Debug, Default)]
pub struct Features {
    /// Each may list several, between commas or spaces.
    pub named: Vec<String>,
    pub no_default: bool,
}

#[derive(Clone, Debug)]
pub struct Query {
    /// A `Cargo.toml`, or a lone `.rs` file that has no dependencies.
    pub manifest_path: PathBuf,
    pub entry: Entry,
    pub features: Features,
    /// A lone file has no manifest to name an edition, and takes the judge's.
    pub judge: Judge,
    /// Whether the `cfg` options of the judge's target count as known.
    pub decides_platform: bool,
    /// The features that the bundle leaves out, each after its package's name.
    pub features_off: Vec<(String, String)>,
    /// Even if the judge has them.
    pub always_inlined: BTreeSet<CrateId>,
}

impl Query {
    /// For no particular judge.
    pub fn new(manifest_path: PathBuf, entry: Entry) -> Self {
        Self {
            manifest_path,
            entry,
            features: Features::default(),
            judge: Judge::default(),
            decides_platform: false,
            features_off: Vec::new(),
            always_inlined: BTreeSet::new(),
        }
    }

    /// `None` leaves the platform open.
    pub(super) fn platform(&self) -> Option<&str> {
        (self.judge.target.as_deref()).filter(|_| self.decides_platform)
    }
}

pub(super) fn is_lone_file(manifest_path: &Path) -> bool {
    manifest_path.extension().is_some_and(|it| it == "rs")
}

/// All that changes which crates and features Cargo builds.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub(super) struct Selection {
    pub features: BTreeSet<String>,
    pub no_default_features: bool,
    pub has_dev_dependencies: bool,
    /// A judge's platform beside the usual ones.
    pub platform: Option<String>,
}

impl Selection {
    pub fn feature_arguments(&self) -> impl Iterator<Item = String> {
        let named = self.features.iter().map(|it| format!("--features={it}"));
        named.chain((self.no_default_features).then(|| "--no-default-features".to_owned()))
    }
}
