//! Everything that Cargo says of a package, kept for as long as nothing that it read changes.

use super::builds::Builder;
use super::crates::Crate;
use super::programs::Programs;
use super::query::{Entry, Selection, is_lone_file};
use super::tree::{self, Tree, local_packages};
use super::{packages, platforms, settings};
use crate::toolchain::cache::{self, Input, Inputs, Key};
use crate::toolchain::edition::Edition;
use crate::toolchain::installation::{self, Toolchain};
use crate::toolchain::paths::folder_of;
use crate::toolchain::progress::announced;
use anyhow::{Context, Result};
use cargo_metadata::Package;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

const CACHE_KIND: &str = "graph";

#[derive(Debug, Serialize, Deserialize)]
pub struct Resolution {
    /// Empty for a workspace that is not a package itself.
    pub crates: Vec<Crate>,
    pub programs: Programs,
    pub builder: Builder,
    warnings: Vec<String>,
    warnings_by_platform: BTreeMap<String, Vec<String>>,
    pub watched_files: Vec<PathBuf>,
    /// Changes whenever this is resolved from other inputs.
    pub identity: Key,
    /// Covers the variables, configuration and profile that build scripts run under.
    pub build_settings: Key,
    inputs: Inputs,
}

/// Shared by all programs of a package. Its lock also keeps threads from asking Cargo twice.
static LOADED: Mutex<BTreeMap<Key, Arc<Resolution>>> = Mutex::new(BTreeMap::new());

impl Resolution {
    pub fn load(manifest_path: &Path, selection: &Selection, entry: &Entry) -> Result<Arc<Self>> {
        let key = cache::key(&(manifest_path, selection, installation::environment()));
        let is_current = |it: &Self| it.inputs.are_current() && it.programs.are_current_for(entry);
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(resolution) = loaded.get(&key).filter(|it| is_current(it)) {
            return Ok(resolution.clone());
        }
        let resolution = Arc::new(match cache::load(CACHE_KIND, key).filter(is_current) {
            Some(resolution) => resolution,
            None => {
                let ask = || match is_lone_file(manifest_path) {
                    true => Self::of_lone_file(manifest_path, key),
                    false => Self::ask_cargo(manifest_path, selection, key),
                };
                let resolution = announced("Resolving", "the dependencies with Cargo", ask)?;
                cache::store(CACHE_KIND, key, &resolution);
                resolution
            }
        });
        loaded.insert(key, resolution.clone());
        Ok(resolution)
    }

    /// With no `target`, the judge may be on any platform.
    pub fn warnings_for(&self, target: Option<&str>) -> Vec<String> {
        let platforms = self.warnings_by_platform.iter();
        let relevant = platforms.filter(|(it, _)| target.is_none_or(|target| target == *it));
        let all = self.warnings.iter().chain(relevant.flat_map(|it| it.1));
        all.cloned().collect()
    }

    fn of_lone_file(file: &Path, key: Key) -> Result<Self> {
        let started = SystemTime::now();
        let toolchain = Toolchain::find(folder_of(file))?;
        let inputs = Inputs::record(started, toolchain.inputs());
        let root = Crate {
            package: file.file_stem().unwrap_or_default().display().to_string(),
            ..Crate::plain(file.to_owned(), Edition::E2024, toolchain.identity)
        };
        Ok(Self {
            crates: vec![root],
            programs: Programs::default(),
            builder: Builder::without_package(toolchain, file),
            warnings: Vec::new(),
            warnings_by_platform: BTreeMap::new(),
            watched_files: Vec::new(),
            identity: cache::key(&(key, &inputs)),
            build_settings: key,
            inputs,
        })
    }

    fn ask_cargo(manifest_path: &Path, selection: &Selection, key: Key) -> Result<Self> {
        let started = SystemTime::now();
        let cannot_load = || format!("Cargo cannot load {}", manifest_path.display());
        let toolchain = Toolchain::find(folder_of(manifest_path))?;
        let mut cargo = toolchain.cargo("metadata", manifest_path);
        cargo.args(selection.feature_arguments());
        let metadata = tree::metadata(&mut cargo, &toolchain.host).with_context(cannot_load)?;
        let workspace_manifest = metadata.workspace_root.as_std_path().join("Cargo.toml");
        let lock_file = workspace_manifest.with_extension("lock");
        let warnings = settings::warnings(&workspace_manifest, toolchain.configuration_files());
        let mut warnings_by_platform = BTreeMap::new();

        let mut inputs: Vec<_> = toolchain.inputs().collect();
        inputs.push(Input::Written(lock_file.clone()));
        inputs.extend(local_packages(&metadata).flat_map(inputs_of));
        let mut crates = Vec::new();
        let root = metadata.root_package();
        if let Some(root) = root {
            let mut tree = Tree::load(&toolchain, &metadata, root, selection, &toolchain.host)
                .with_context(cannot_load)?;
            warnings_by_platform = platforms::add_judge_platforms(&mut tree, &toolchain, selection);
            inputs.extend(
                tree.nodes
                    .keys()
                    .flat_map(|unit| inputs_of(tree.package(unit))),
            );
            crates = packages::crates_of(&tree, toolchain.identity)?;
        }
        let owners = root.map_or_else(|| metadata.workspace_packages(), |root| vec![root]);
        let programs = Programs::new(&owners, started)?;
        let configuration = toolchain
            .configuration_files()
            .map(|it| Input::File(it).fingerprint());
        let configuration: Vec<_> = configuration.filter(|&it| it != 0).collect();
        let profile = settings::release_profile(&workspace_manifest);
        let build_settings = cache::key(&(installation::environment(), configuration, profile));
        let builder = Builder::new(toolchain, &metadata, manifest_path, selection);

        let inputs = Inputs::record(started, inputs);
        Ok(Self {
            watched_files: inputs.files().chain([lock_file]).collect(),
            identity: cache::key(&(key, &inputs)),
            build_settings,
            crates,
            programs,
            builder,
            warnings,
            warnings_by_platform,
            inputs,
        })
    }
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
