//! What the pipeline is asked for.

use crate::toolchain::crate_graph::{Edition, Entry, Features, Preinstalled, Query};
use semver::Version;
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Request {
    pub manifest_path: PathBuf,
    pub entry: Entry,
    /// `None` takes the newest edition in the crate graph, at least 2021.
    pub edition: Option<Edition>,
    /// The judge's compiler. `None` leaves out every feature that asks for a version.
    pub rust_version: Option<Version>,
    pub preinstalled: Vec<Preinstalled>,
    /// The judge's target triple.
    pub target: Option<String>,
    /// What the judge passes to rustc, with its `--cfg`s.
    pub judge_flags: Vec<String>,
    pub judge_env: BTreeMap<String, String>,
    /// Cargo's `--features`.
    pub features: Vec<String>,
    /// Off for Cargo's `--no-default-features`.
    pub default_features: bool,
    /// The package and name of each feature to turn off.
    pub without_features: Vec<(String, String)>,
    pub shake: bool,
    /// Shakes by what rustc instantiates too.
    pub tight: bool,
    /// When off, a tight text is only good for measuring: rustc has not confirmed it.
    pub proven: bool,
    /// Dependencies lose their comments and needless layout.
    pub compact: bool,
    pub minify: bool,
    pub full_licenses: bool,
    /// A name or path whose reason for being kept goes into the bundle's explanation.
    pub why: Option<String>,
}

impl Request {
    /// A readable bundle, shaken by names, for no particular judge.
    pub fn new(manifest_path: PathBuf, entry: Entry) -> Self {
        Self {
            manifest_path,
            entry,
            edition: None,
            rust_version: None,
            preinstalled: Vec::new(),
            target: None,
            judge_flags: Vec::new(),
            judge_env: BTreeMap::new(),
            features: Vec::new(),
            default_features: true,
            without_features: Vec::new(),
            shake: true,
            tight: false,
            proven: true,
            compact: false,
            minify: false,
            full_licenses: false,
            why: None,
        }
    }

    /// What to ask Cargo.
    pub fn query(&self) -> Query {
        Query {
            features: Features {
                named: self.features.clone(),
                no_default: !self.default_features,
            },
            edition: self.edition,
            // Only a tight bundle gives up the code for other systems.
            target: self.target.clone().filter(|_| self.shake && self.tight),
            features_off: self.without_features.clone(),
            ..Query::new(self.manifest_path.clone(), self.entry.clone())
        }
    }
}
