//! What is known of one crate.

use crate::toolchain::cache::Key;
use crate::toolchain::edition::Edition;
use semver::Version;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CrateId(pub usize);

/// The crate that stands for any program of the package.
pub const ROOT: CrateId = CrateId(0);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crate {
    /// The target's name, with underscores.
    pub name: String,
    pub package: String,
    pub version: Version,
    pub manifest_path: PathBuf,
    pub root_file: PathBuf,
    pub edition: Edition,
    /// Comes from a path, not from a registry or git.
    pub is_local: bool,
    pub is_proc_macro: bool,
    pub features: BTreeSet<String>,
    /// The oldest rustc that compiles a feature.
    pub feature_rust_versions: BTreeMap<String, Version>,
    /// Features that only make the code faster, in the order in which to give them up.
    pub speed_ups: Vec<String>,
    /// Those of `features` that the bundle leaves out, although Cargo builds with them.
    pub(super) features_off: BTreeSet<String>,
    /// A `cfg` predicate, for a crate that only another platform depends on.
    pub platforms: Option<String>,
    /// Set by the build script.
    pub cfgs: BTreeSet<(String, Option<String>)>,
    /// Names that the build script declared with `rustc-check-cfg`: false unless in `cfgs`.
    pub declared_cfgs: BTreeSet<String>,
    /// Cargo's and the build script's values for `env!`.
    pub env: BTreeMap<String, String>,
    /// The files that the build script reads.
    pub script_inputs: Vec<PathBuf>,
    /// Native libraries that the build script links.
    pub native_libraries: Vec<String>,
    /// rustc lints that the manifest's `[lints]` allows.
    pub allowed_lints: Vec<String>,
    /// By the name that this crate's code uses.
    pub dependencies: BTreeMap<String, CrateId>,
    /// Covers the toolchain, and the version, origin and features of this crate and all below it.
    /// It does not cover the text of local crates.
    pub identity: Key,
    pub(super) cargo: CargoFacts,
}

/// What only the stages that talk to Cargo need to know of a crate.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CargoFacts {
    pub id: String,
    pub specification: String,
    pub is_from_registry: bool,
    pub has_build_script: bool,
    /// This package or one below it comes from a path, so its text may change.
    pub has_local_code: bool,
    pub feature_table: BTreeMap<String, Vec<String>>,
    pub demands: Vec<Demand>,
    /// Package ids by name, which a procedural macro has no other record of.
    pub externs: BTreeMap<String, String>,
}

/// A feature that a package turns on in one of its dependencies.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Demand {
    /// The feature of its own that does so. `None` is always.
    pub when: Option<String>,
    pub package: String,
    pub feature: String,
}

impl Crate {
    /// A crate of the user's own, with no features and no dependencies.
    pub(super) fn plain(manifest_path: PathBuf, edition: Edition, identity: Key) -> Self {
        Self {
            name: String::new(),
            package: String::new(),
            version: Version::new(0, 0, 0),
            manifest_path,
            root_file: PathBuf::new(),
            edition,
            is_local: true,
            is_proc_macro: false,
            features: BTreeSet::new(),
            feature_rust_versions: BTreeMap::new(),
            speed_ups: Vec::new(),
            features_off: BTreeSet::new(),
            platforms: None,
            cfgs: BTreeSet::new(),
            declared_cfgs: BTreeSet::new(),
            env: BTreeMap::new(),
            script_inputs: Vec::new(),
            native_libraries: Vec::new(),
            allowed_lints: Vec::new(),
            dependencies: BTreeMap::new(),
            identity,
            cargo: CargoFacts::default(),
        }
    }

    /// Whether `feature` is on in a bundle for a judge with this compiler.
    pub fn has_feature(&self, feature: &str, judge_rustc: Option<&Version>) -> bool {
        let needed = self.feature_rust_versions.get(feature);
        self.features.contains(feature)
            && !self.features_off.contains(feature)
            && needed.is_none_or(|needed| judge_rustc.is_some_and(|rustc| rustc >= needed))
    }

    /// Leaves `feature` out of the bundle, with the features that are built on it.
    pub(super) fn turn_off(&mut self, feature: &str) {
        let table = &self.cargo.feature_table;
        let implies = |name: &&String| implied_features(table, [name.as_str()]).contains(feature);
        let above = table.keys().filter(|name| *name != "default");
        self.features_off.extend(above.filter(implies).cloned());
    }

    /// The script of a procedural macro's crate concerns only the build of the macros.
    pub(super) fn has_build_script(&self) -> bool {
        self.cargo.has_build_script && !self.is_proc_macro
    }

    /// Whether its text, or that of a crate below it, may change.
    pub fn has_local_code(&self) -> bool {
        self.cargo.has_local_code
    }

    /// False for a crate that only another platform depends on.
    pub fn is_built_here(&self) -> bool {
        self.platforms.is_none()
    }
}

/// `id` and every crate that it depends on, directly or not.
pub fn closure(crates: &[Crate], id: CrateId) -> BTreeSet<CrateId> {
    let mut found = BTreeSet::new();
    let mut pending = vec![id];
    while let Some(id) = pending.pop() {
        if found.insert(id) {
            pending.extend(crates[id.0].dependencies.values());
        }
    }
    found
}

/// `features` and all that they turn on.
pub fn implied_features<'a>(
    table: &'a BTreeMap<String, Vec<String>>,
    features: impl IntoIterator<Item = &'a str>,
) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let mut pending: Vec<&str> = features.into_iter().collect();
    while let Some(feature) = pending.pop() {
        // `dependency/feature` also turns on the feature that is named after the dependency.
        let name = feature.split_once('/').map_or(feature, |(name, _)| name);
        if let Some(implied) = table.get(name)
            && found.insert(name.to_owned())
        {
            pending.extend(implied.iter().map(String::as_str));
        }
    }
    found
}
