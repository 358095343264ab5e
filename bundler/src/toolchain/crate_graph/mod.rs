//! The crates that a binary is built from, as Cargo's release build sees them.

mod binaries;
mod build_scripts;
mod builds;
mod compilation;
mod packages;
mod platforms;
mod preinstalled;
mod progress;
mod resolution;
mod settings;
mod toolchain;
mod tree;

pub use builds::read_dep_info;
pub use compilation::Compilation;
pub use preinstalled::Preinstalled;
pub use progress::announced;
pub use toolchain::{output_of, toolchain_fingerprint};

use crate::toolchain::cache::Key;
use anyhow::{Context, Result, ensure};
use resolution::Resolution;
use semver::Version;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// Which program of a package to bundle.
#[derive(Clone, Debug)]
pub enum Entry {
    /// The named binary; else the only one, or `default-run`.
    Bin(Option<String>),
    /// Any file, built like a binary of the package even if the manifest does not list it.
    File(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Edition {
    E2015,
    E2018,
    E2021,
    E2024,
}

impl std::fmt::Display for Edition {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::E2015 => "2015",
            Self::E2018 => "2018",
            Self::E2021 => "2021",
            Self::E2024 => "2024",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CrateId(pub usize);

#[derive(Debug)]
pub struct CrateGraph {
    pub crates: Vec<Crate>,
    /// The binary.
    pub root: CrateId,
    /// Manifests, the lock file and whatever build scripts read.
    pub inputs: Vec<PathBuf>,
    /// Settings that a bundle cannot carry, each starting with `file:line`.
    pub warnings: Vec<String>,
    resolution: Arc<Resolution>,
    /// What indexing yields for a crate once [`Self::run_build_script`] has completed it.
    completed: Vec<OnceLock<Crate>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crate {
    /// The target's name, with underscores.
    pub name: String,
    pub package: String,
    pub version: Version,
    pub manifest_path: PathBuf,
    pub root_file: PathBuf,
    pub edition: Edition,
    pub edition_neutral: bool,
    /// Comes from a path, not from a registry or git.
    pub is_local: bool,
    pub is_proc_macro: bool,
    pub features: BTreeSet<String>,
    /// Those of `features` that `default` does not imply.
    pub extra_features: BTreeSet<String>,
    /// The oldest rustc that compiles a feature.
    pub feature_rust_versions: BTreeMap<String, Version>,
    /// Set by the build script.
    pub cfgs: BTreeSet<(String, Option<String>)>,
    /// Names that the build script declared with `rustc-check-cfg`: false unless in `cfgs`.
    pub declared_cfgs: BTreeSet<String>,
    /// Cargo's and the build script's values for `env!`.
    pub env: BTreeMap<String, String>,
    /// Native libraries that the build script links.
    pub native_libraries: Vec<String>,
    /// rustc lints that the manifest's `[lints]` allows.
    pub allowed_lints: Vec<String>,
    /// By the name that this crate's code uses.
    pub dependencies: BTreeMap<String, CrateId>,
    /// Covers the toolchain, and the version, origin and features of this crate and all below it.
    /// It does not cover the text of local crates.
    pub identity: Key,
    cargo: packages::CargoFacts,
}

impl CrateGraph {
    pub fn load(manifest_path: &Path, entry: &Entry) -> Result<Self> {
        let manifest_path = normalized(manifest_path)?;
        ensure!(
            manifest_path.is_file(),
            "{}: no such manifest (expected the path of a Cargo.toml)",
            manifest_path.display()
        );
        let mut resolution = Resolution::load(&manifest_path, &[], entry)?;
        let binary = resolution.binaries.choose(entry, &manifest_path)?;
        // The manifest is a workspace's, or the binary needs more than the default features.
        if binary.manifest_path != manifest_path || !binary.required_features.is_empty() {
            resolution = Resolution::load(&binary.manifest_path, &binary.required_features, entry)?;
        }
        let mut crates = resolution.crates.clone();
        binary.describe(&mut crates[resolution::ROOT.0]);
        Ok(Self {
            completed: vec![OnceLock::new(); crates.len()],
            crates,
            root: resolution::ROOT,
            inputs: resolution.watched_files.clone(),
            warnings: resolution.warnings.clone(),
            resolution,
        })
    }

    /// `id` and every crate that it depends on, directly or not.
    pub fn closure(&self, id: CrateId) -> BTreeSet<CrateId> {
        let mut found = BTreeSet::new();
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            if found.insert(id) {
                pending.extend(self[id].dependencies.values());
            }
        }
        found
    }
}

/// The path as Cargo spells it: absolute and without `..`, but with its links unresolved.
fn normalized(path: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(path).with_context(|| path.display().to_string())?;
    let mut normalized = PathBuf::new();
    for component in absolute.components() {
        match component {
            std::path::Component::ParentDir => drop(normalized.pop()),
            _ => normalized.push(component),
        }
    }
    Ok(normalized)
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

impl std::ops::Index<CrateId> for CrateGraph {
    type Output = Crate;

    fn index(&self, id: CrateId) -> &Crate {
        self.completed[id.0].get().unwrap_or(&self.crates[id.0])
    }
}
