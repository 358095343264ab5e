//! Everything that Cargo says of a package, kept for as long as nothing that it read changes.

use super::binaries::Binaries;
use super::builds::Builder;
use super::progress::announced;
use super::toolchain::{self, Toolchain};
use super::tree::{self, Tree};
use super::{Crate, CrateId, Entry, build_scripts, folder_of, packages, platforms, settings};
use crate::toolchain::cache::{self, Input, Inputs, Key};
use anyhow::{Context, Result};
use cargo_metadata::{Metadata, Package};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

/// The crate that stands for any binary of the package.
pub const ROOT: CrateId = CrateId(0);
const CACHE_KIND: &str = "graph";

#[derive(Debug, Serialize, Deserialize)]
pub struct Resolution {
    /// Empty for a workspace that is not a package itself.
    pub crates: Vec<Crate>,
    pub binaries: Binaries,
    pub builder: Builder,
    pub warnings: Vec<String>,
    pub watched_files: Vec<PathBuf>,
    /// Changes whenever this is resolved from other inputs.
    pub identity: Key,
    /// Covers the variables, configuration and profile that build scripts run under.
    pub build_settings: Key,
    inputs: Inputs,
}

/// Shared by all binaries of a package. Its lock also keeps threads from asking Cargo twice.
static LOADED: Mutex<BTreeMap<Key, Arc<Resolution>>> = Mutex::new(BTreeMap::new());

impl Resolution {
    pub fn load(manifest_path: &Path, features: &[String], entry: &Entry) -> Result<Arc<Self>> {
        let key = cache::key(&(manifest_path, features, toolchain::environment()));
        let is_current = |it: &Self| it.inputs.are_current() && it.binaries.are_current_for(entry);
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(resolution) = loaded.get(&key).filter(|it| is_current(it)) {
            return Ok(resolution.clone());
        }
        let resolution = Arc::new(match cache::load(CACHE_KIND, key).filter(is_current) {
            Some(resolution) => resolution,
            None => {
                let ask = || Self::ask_cargo(manifest_path, features, key);
                let resolution = announced("Resolving", "the dependencies with Cargo", ask)?;
                cache::store(CACHE_KIND, key, &resolution);
                resolution
            }
        });
        loaded.insert(key, resolution.clone());
        Ok(resolution)
    }

    fn ask_cargo(manifest_path: &Path, features: &[String], key: Key) -> Result<Self> {
        let started = SystemTime::now();
        let cannot_load = || format!("Cargo cannot load {}", manifest_path.display());
        let toolchain = Toolchain::find(folder_of(manifest_path))?;
        let mut cargo = toolchain.cargo("metadata", manifest_path);
        cargo.args(features.iter().map(|name| format!("--features={name}")));
        let metadata = tree::metadata(&mut cargo, &toolchain.host).with_context(cannot_load)?;
        let workspace_manifest = metadata.workspace_root.as_std_path().join("Cargo.toml");
        let lock_file = workspace_manifest.with_extension("lock");
        let mut warnings = settings::warnings(&workspace_manifest, toolchain.configuration_files());

        let mut inputs: Vec<_> = toolchain.inputs().collect();
        inputs.push(Input::Written(lock_file.clone()));
        inputs.extend(local_packages(&metadata).flat_map(inputs_of));
        let mut crates = Vec::new();
        let root = metadata.root_package();
        if let Some(root) = root {
            let mut tree = Tree::load(&toolchain, &metadata, root, features, &toolchain.host)
                .with_context(cannot_load)?;
            warnings.extend(platforms::add_judge_platforms(
                &mut tree, &toolchain, features,
            ));
            inputs.extend(
                tree.nodes
                    .keys()
                    .flat_map(|unit| inputs_of(tree.package(unit))),
            );
            crates = packages::crates_of(&tree, toolchain.identity)?;
        }
        let owners = root.map_or_else(|| metadata.workspace_packages(), |root| vec![root]);
        let binaries = Binaries::new(&owners, started)?;
        let configuration = toolchain
            .configuration_files()
            .map(|it| Input::File(it).fingerprint());
        let configuration: Vec<_> = configuration.filter(|&it| it != 0).collect();
        let profile = settings::release_profile(&workspace_manifest);
        let build_settings = cache::key(&(toolchain::environment(), configuration, profile));
        let builder = Builder::new(toolchain, &metadata, manifest_path, features);

        let mut inputs = Inputs::record(started, inputs);
        inputs.include(&build_scripts::run_local(&builder, &binaries, &mut crates)?);
        Ok(Self {
            watched_files: inputs.files().chain([lock_file]).collect(),
            identity: cache::key(&(key, &inputs)),
            build_settings,
            crates,
            binaries,
            builder,
            warnings,
            inputs,
        })
    }
}

pub fn local_packages(metadata: &Metadata) -> impl Iterator<Item = &Package> {
    metadata.packages.iter().filter(|it| it.source.is_none())
}

fn inputs_of(package: &Package) -> Vec<Input> {
    let manifest_path = package.manifest_path.as_std_path();
    if package.source.is_some() {
        return vec![Input::Exists(manifest_path.to_owned())];
    }
    // Any manifest above a package may be, or become, its workspace's.
    let folder = folder_of(manifest_path);
    let manifests = folder
        .ancestors()
        .map(|it| Input::File(it.join("Cargo.toml")));
    let discovered = ["src/lib.rs", "build.rs"].map(|name| Input::Exists(folder.join(name)));
    manifests.chain(discovered).collect()
}
