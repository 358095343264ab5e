//! What the pipeline is asked for.

use crate::toolchain::crate_graph::{Edition, Entry, Features, Preinstalled, Query};
use semver::Version;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::Sender;

/// What to do about a crate that rustc has not yet checked for the bundle's edition.
#[derive(Clone, Debug)]
pub enum EditionCheck {
    Wait,
    /// Also says so before each wait for a local library.
    WaitAndTell(Sender<()>),
    /// The text may then be wrong, and is only good for filling caches.
    Skip,
}

/// How far a tight text can be trusted. All but the last are only good for measuring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// It may lack code that type checking needs, so the real one is no smaller.
    Floor,
    /// rustc has confirmed it, but perhaps before an edit of the solution.
    Recalled,
    Proven,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub manifest_path: PathBuf,
    pub entry: Entry,
    /// `None` takes the newest edition in the crate graph, at least 2021.
    pub edition: Option<Edition>,
    pub edition_check: EditionCheck,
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
    pub certainty: Certainty,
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
            edition_check: EditionCheck::Wait,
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
            certainty: Certainty::Proven,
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
