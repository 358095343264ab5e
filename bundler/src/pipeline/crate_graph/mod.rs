//! The crates that a binary is built from, as Cargo's release build sees them.

use anyhow::Result;
use semver::Version;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Which program of a package to bundle.
#[derive(Clone, Debug)]
pub enum Entry {
    /// The named binary; else the only one, or `default-run`.
    Bin(Option<String>),
    /// Any file, built like a binary of the package even if the manifest does not list it.
    File(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Edition {
    E2015,
    E2018,
    E2021,
    E2024,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
}

#[derive(Debug)]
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
}

impl CrateGraph {
    pub fn load(_manifest_path: &Path, _entry: &Entry) -> Result<Self> {
        anyhow::bail!("no crate graph yet")
    }

    /// Builds `crates` and returns the arguments with which a bare rustc finds them by name.
    pub fn extern_arguments(&self, _crates: &[CrateId]) -> Result<Vec<OsString>> {
        Ok(Vec::new())
    }
}

impl std::ops::Index<CrateId> for CrateGraph {
    type Output = Crate;

    fn index(&self, id: CrateId) -> &Crate {
        &self.crates[id.0]
    }
}
