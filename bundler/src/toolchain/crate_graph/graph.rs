//! Answers a [`Query`].

use super::crates::{Crate, CrateId, ROOT};
use super::paths::normalized;
use super::platforms::is_usual_platform;
use super::programs::Program;
use super::query::{Entry, Query, Selection, is_lone_file};
use super::resolution::Resolution;
use super::target_cfgs::TargetCfgs;
use crate::toolchain::edition::Edition;
use crate::toolchain::fault::in_setup;
use crate::toolchain::judge::Judge;
use crate::toolchain::memo::Memo;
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
    /// Manifests, the lock file and whatever build scripts read.
    pub inputs: Vec<PathBuf>,
    /// Settings that a bundle cannot carry, each starting with `file:line`.
    pub warnings: Vec<String>,
    /// `None` if the judge's platform is open.
    pub target: Option<TargetCfgs>,
    pub(super) resolution: Arc<Resolution>,
    /// What indexing yields for a crate once [`Self::run_build_script`] has completed it.
    pub(super) completed: Vec<OnceLock<Crate>>,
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
        self.judge.edition.unwrap_or(newest)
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
    let edition = query.judge.edition.unwrap_or(Edition::E2024);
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
