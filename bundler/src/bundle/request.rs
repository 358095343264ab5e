//! What a bundle is asked for.

use crate::toolchain::Judge;
use crate::toolchain::crate_graph::{Entry, Features, Query};
use std::path::PathBuf;

/// What a bundle leaves out of the dependencies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shake {
    Off,
    /// What no name leads to.
    Names,
    /// Also what rustc never instantiates.
    Tight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    AsTyped,
    /// Dependencies lose their comments and needless layout.
    Compact,
    Minified,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub manifest_path: PathBuf,
    pub entry: Entry,
    pub features: Features,
    pub judge: Judge,
    /// The package and name of each feature to turn off.
    pub without_features: Vec<(String, String)>,
    /// Fitting may go further than this, and than `layout`.
    pub shake: Shake,
    pub layout: Layout,
    pub full_licenses: bool,
    /// A name or path whose reason for being kept goes into the bundle's explanation.
    pub why: Option<String>,
}

impl Request {
    /// A readable bundle, shaken by names.
    pub fn new(manifest_path: PathBuf, entry: Entry, judge: Judge) -> Self {
        Self {
            manifest_path,
            entry,
            features: Features::default(),
            judge,
            without_features: Vec::new(),
            shake: Shake::Names,
            layout: Layout::AsTyped,
            full_licenses: false,
            why: None,
        }
    }

    /// What to ask Cargo.
    pub fn query(&self) -> Query {
        Query {
            manifest_path: self.manifest_path.clone(),
            entry: self.entry.clone(),
            features: self.features.clone(),
            judge: self.judge.clone(),
            // Only a tight bundle gives up the code for other systems.
            decides_platform: self.shake == Shake::Tight,
            features_off: self.without_features.clone(),
        }
    }
}
