//! Answers a [`Query`].

use super::cargo_builds::CargoBuilds;
use super::crates::{Crate, CrateId, ROOT, closure};
use super::platforms::is_usual_platform;
use super::programs::Program;
use super::provided::provided_by;
use super::query::{Entry, Query, Selection, is_lone_file};
use super::resolution::Resolution;
use crate::toolchain::cache;
use crate::toolchain::edition::Edition;
use crate::toolchain::fault::in_setup;
use crate::toolchain::installation::Toolchain;
use crate::toolchain::judge::Judge;
use crate::toolchain::memo::Memo;
use crate::toolchain::paths::normalized;
use crate::toolchain::platform::TargetCfgs;
use crate::toolchain::rustc::Rustc;
use anyhow::{Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

#[derive(Debug)]
pub struct CrateGraph {
    pub crates: Vec<Crate>,
    /// The program.
    pub root: CrateId,
    pub judge: Judge,
    /// The manifests, the lock file and the configuration.
    pub inputs: Vec<PathBuf>,
    /// Settings that a bundle cannot carry, each starting with `file:line`.
    pub warnings: Vec<String>,
    /// `None` if the judge's platform is open.
    pub target: Option<TargetCfgs>,
    /// The crates that are left to the judge.
    provided: BTreeSet<CrateId>,
    pub(super) resolution: Arc<Resolution>,
    /// What indexing yields for a crate once [`Self::run_build_script`] has completed it.
    completed: Vec<OnceLock<Crate>>,
}

impl CrateGraph {
    pub fn of(query: &Query) -> Result<Self> {
        Self::answer(query).map_err(in_setup)
    }

    fn answer(query: &Query) -> Result<Self> {
        let (resolution, program) = resolve(query)?;
        let mut crates = resolution.crates.clone();
        program.describe(&mut crates[ROOT.0]);
        for (package, feature) in &query.features_off {
            let named = crates.iter_mut().filter(|it| it.package == *package);
            named.for_each(|krate| krate.turn_off(feature));
        }
        let target = query.platform();
        let toolchain = &resolution.builder.toolchain;
        Ok(Self {
            provided: &provided_by(&query.judge, &crates) - &query.always_inlined,
            completed: vec![OnceLock::new(); crates.len()],
            crates,
            root: ROOT,
            judge: query.judge.clone(),
            inputs: resolution.watched_files.clone(),
            warnings: resolution.warnings_for(target),
            target: target.map(|it| TargetCfgs::of(toolchain, it)).transpose()?,
            resolution,
        })
    }

    /// What earlier runs worked out about `topic` in the crate `id`.
    pub fn memo<T: Serialize + DeserializeOwned>(
        &self,
        topic: &'static str,
        id: CrateId,
    ) -> Memo<T> {
        Memo::open(topic, &self[id].root_file)
    }

    /// That of the bundle.
    pub fn edition(&self) -> Edition {
        let inlined = self.crates.iter().filter(|krate| !krate.is_proc_macro);
        let newest = inlined.fold(Edition::E2021, |newest, krate| newest.max(krate.edition));
        self.judge.only_edition().unwrap_or(newest)
    }

    /// `id` and every crate that it depends on, directly or not.
    pub fn closure(&self, id: CrateId) -> BTreeSet<CrateId> {
        closure(&self.crates, id)
    }

    /// The package's own library, if the root file is no program of Cargo's and lies among that library's files.
    pub fn library_around_root(&self) -> Option<&Crate> {
        let root = &self[self.root];
        let library = self.crates[1..]
            .iter()
            .find(|it| it.manifest_path == root.manifest_path)?;
        let is_listed = self
            .resolution
            .programs
            .iter()
            .any(|it| it.root_file == root.root_file);
        (!is_listed && root.root_file.starts_with(library.root_file.parent()?)).then_some(library)
    }

    pub fn is_provided(&self, id: CrateId) -> bool {
        self.provided.contains(&id)
    }

    pub fn toolchain(&self) -> &Toolchain {
        &self.resolution.builder.toolchain
    }

    /// The user's compiler, with the judge's settings.
    pub fn rustc(&self) -> Rustc {
        self.toolchain().rustc(&self.judge)
    }

    /// A folder in the cache for what that compiler writes.
    pub fn build_folder(&self) -> Result<PathBuf> {
        cache::build_folder(self.toolchain().identity)
    }

    /// Completes a crate with its script's cfgs, variables and libraries. A manifest may list
    /// dozens of crates that a solution never names, so this waits until the crate is read.
    pub fn run_build_script(&self, id: CrateId) -> Result<()> {
        if self[id].has_build_script() && self.completed[id.0].get().is_none() {
            let builds = CargoBuilds(&self.resolution);
            let (inputs, script) = builds.script_output(id).map_err(in_setup)?;
            let mut completed = self[id].clone();
            script.describe(&mut completed);
            completed.script_inputs = inputs.files().collect();
            self.completed[id.0].get_or_init(|| completed);
        }
        Ok(())
    }
}

fn resolve(query: &Query) -> Result<(Arc<Resolution>, Program)> {
    let (manifest_path, entry) = (normalized(&query.manifest_path)?, &query.entry);
    if is_lone_file(&manifest_path) {
        return resolve_lone_file(manifest_path, query);
    }
    ensure!(
        manifest_path.is_file(),
        "{}: no such manifest (expected the path of a Cargo.toml)",
        manifest_path.display()
    );
    let usual = Resolution::load(&manifest_path, &Selection::default(), entry)?;
    let program = usual.programs.choose(entry, &manifest_path)?;
    if is_lone_file(&program.manifest_path) {
        return resolve_lone_file(program.root_file, query);
    }
    let named = query
        .features
        .named
        .iter()
        .chain(&program.required_features);
    let named = named.flat_map(|list| list.split([',', ' ']));
    let selection = Selection {
        features: named
            .filter(|it| !it.is_empty())
            .map(str::to_owned)
            .collect(),
        no_default_features: query.features.no_default,
        has_dev_dependencies: program.has_dev_dependencies(),
        platform: (query.platform().filter(|it| !is_usual_platform(it))).map(str::to_owned),
    };
    // The manifest may be that of the workspace round the program's package.
    if program.manifest_path == manifest_path && selection == Selection::default() {
        return Ok((usual, program));
    }
    let resolution = Resolution::load(&program.manifest_path, &selection, entry)?;
    Ok((resolution, program))
}

fn resolve_lone_file(file: PathBuf, query: &Query) -> Result<(Arc<Resolution>, Program)> {
    ensure!(
        query.features.named.is_empty() && !matches!(query.entry, Entry::Example(_)),
        "{} is in no Cargo package, so it has no features and no examples",
        file.display()
    );
    let resolution = Resolution::load(&file, &Selection::default(), &query.entry)?;
    let edition = query.judge.only_edition().unwrap_or(Edition::E2024);
    Ok((
        resolution,
        Program::unlisted(file.clone(), file, Some(edition)),
    ))
}

impl std::ops::Index<CrateId> for CrateGraph {
    type Output = Crate;

    fn index(&self, id: CrateId) -> &Crate {
        self.completed[id.0].get().unwrap_or(&self.crates[id.0])
    }
}
