//! What a bundle is asked for.

use crate::toolchain::Judge;
use crate::toolchain::crate_graph::{Entry, Features, Query};
use std::path::PathBuf;

/// What a bundle leaves out of the dependencies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shake {
    Off,
    /// What no name leads to.
    #[default]
    Names,
    /// Also the code for other systems than the judge's.
    NamesForTarget,
    /// Also what rustc never instantiates.
    Tight,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Layout {
    #[default]
    AsTyped,
    /// Dependencies lose their comments and needless layout.
    Compact,
    Minified,
}

/// One of the ways to print a program.
#[derive(Clone, Debug, Default, Hash)]
pub struct Form {
    pub shake: Shake,
    pub layout: Layout,
    /// The package and name of each feature to turn off.
    pub features_off: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub manifest_path: PathBuf,
    pub entry: Entry,
    pub features: Features,
    pub judge: Judge,
    /// Fitting may go further.
    pub form: Form,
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
            form: Form::default(),
            full_licenses: false,
            why: None,
        }
    }

    /// What to ask Cargo.
    pub fn query(&self, form: &Form) -> Query {
        Query {
            manifest_path: self.manifest_path.clone(),
            entry: self.entry.clone(),
            features: self.features.clone(),
            judge: self.judge.clone(),
            decides_platform: self.judge.target.is_some()
                && matches!(form.shake, Shake::NamesForTarget | Shake::Tight),
            features_off: form.features_off.clone(),
            always_inlined: Default::default(),
        }
    }
}
