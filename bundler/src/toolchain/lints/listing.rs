//! Which files a crate is made of, and what rustc needs beside them.

use super::checker::{Checker, add_output};
use crate::toolchain::cache::{self, Input, Inputs, Key};
use crate::toolchain::crate_graph::{Compilation, CrateGraph, CrateId, read_dep_info};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Serialize, Deserialize)]
pub struct Listing {
    /// Each with the digest of its bytes. The root comes first.
    pub files: Vec<(PathBuf, Key)>,
    /// Covers all that rustc reads, but not where the crate is.
    pub content: Key,
    dependencies: BTreeSet<String>,
}

impl Listing {
    fn key(graph: &CrateGraph, id: CrateId) -> Key {
        let krate = &graph[id];
        let source = (&krate.root_file, krate.edition);
        cache::key(&(
            krate.identity,
            source,
            &krate.cfgs,
            &krate.env,
            graph.rustc(),
        ))
    }

    pub fn remembered(graph: &CrateGraph, id: CrateId) -> Option<(Inputs, Self)> {
        cache::load_current("listing", Self::key(graph, id))
    }

    pub fn load(graph: &CrateGraph, id: CrateId) -> Result<(Inputs, Self)> {
        graph.run_build_script(id)?;
        if let Some(known) = Self::remembered(graph, id) {
            return Ok(known);
        }
        let (started, krate) = (SystemTime::now(), &graph[id]);
        // A package may list dozens of dependencies that this crate never names, and those are not built.
        let named_in = |text: &[u8]| {
            let text = String::from_utf8_lossy(text).into_owned();
            let names = krate.dependencies.keys().cloned();
            names.filter(move |name| !krate.is_local || text.contains(name))
        };
        let mut dependencies: BTreeSet<_> = named_in(&fs::read(&krate.root_file)?).collect();
        let (mut inputs, below, paths, is_sound) = loop {
            let (Compilation { mut rustc, inputs }, below) = compilation(graph, id, &dependencies)?;
            let scratch = tempfile::tempdir_in(graph.build_folder()?)?;
            add_output(&mut rustc, "dep-info", scratch.path());
            let report = rustc.arg(&krate.root_file).run()?;
            let paths = files_read(scratch.path(), &krate.name, &krate.root_file);
            let count = dependencies.len();
            let texts = paths
                .iter()
                .flat_map(fs::read)
                .chain([report.rendered_errors().into_bytes()]);
            dependencies.extend(texts.flat_map(|text| named_in(&text)));
            if dependencies.len() == count {
                break (inputs, below, paths, report.has_compiled);
            }
        };
        let files = paths.iter().map(|path| Ok((path.clone(), digest(path)?)));
        let files: Vec<(PathBuf, Key)> = files.collect::<Result<_>>()?;
        let folder = krate.manifest_path.parent().unwrap_or(Path::new(""));
        let relative = |path| Path::strip_prefix(path, folder).unwrap_or(path);
        let texts: Vec<_> = files.iter().map(|(it, key)| (relative(it), key)).collect();
        let settings = (&krate.name, krate.edition, &krate.features, &krate.cfgs);
        let content = cache::key(&(graph.rustc(), settings, texts, below));
        if krate.is_local {
            inputs.include(&Inputs::record(started, paths.into_iter().map(Input::File)));
        }
        let listing = Self {
            files,
            content,
            dependencies,
        };
        // After an error, rustc may not have come to every file.
        if is_sound {
            cache::store("listing", Self::key(graph, id), &(&inputs, &listing));
        }
        Ok((inputs, listing))
    }

    pub fn checker(&self, graph: &CrateGraph, id: CrateId) -> Result<Checker> {
        let mut files = Vec::new();
        for (path, key) in &self.files {
            let bytes = fs::read(path)?;
            ensure!(cache::key(&bytes) == *key, "it changed during the check");
            files.push((path.clone(), bytes));
        }
        let (compilation, _) = compilation(graph, id, &self.dependencies)?;
        Checker::new(compilation.rustc, files, &graph.build_folder()?)
    }

    /// The crate as others compile against it.
    fn metadata(&self, graph: &CrateGraph, id: CrateId) -> Result<PathBuf> {
        let (krate, folder) = (&graph[id], graph.build_folder()?);
        let file = folder.join(format!("lib{}-{:032x}.rmeta", krate.name, self.content));
        let expected = cache::load::<Key>("metadata", self.content);
        if expected.is_none() || expected != digest(&file).ok() {
            let scratch = tempfile::tempdir_in(&folder)?;
            let mut rustc = compilation(graph, id, &self.dependencies)?.0.rustc;
            add_output(&mut rustc, "metadata", scratch.path());
            rustc.arg(format!("-Cmetadata={:x}", self.content));
            let report = rustc.arg(&krate.root_file).run()?;
            ensure!(
                report.has_compiled,
                "crate `{}` does not compile\n{}",
                krate.package,
                report.rendered_errors()
            );
            let made = scratch.path().join(format!("lib{}.rmeta", krate.name));
            cache::store("metadata", self.content, &digest(&made)?);
            fs::rename(made, &file)?;
        }
        Ok(file)
    }
}

fn digest(path: &Path) -> Result<Key> {
    Ok(cache::key(&fs::read(path)?))
}

fn files_read(folder: &Path, name: &str, root: &Path) -> Vec<PathBuf> {
    let listed = read_dep_info(&folder.join(format!("{name}.d")), folder).into_iter();
    let others = listed.filter_map(|input| match input {
        Input::File(path) if path != root && path.is_file() => Some(path),
        _ => None,
    });
    std::iter::once(root.to_owned()).chain(others).collect()
}

/// A rustc for `id` that finds the `needed` dependencies, and a digest of those.
///
/// Cargo checks a crate only after all that its manifest lists, so local crates are checked without it.
fn compilation(
    graph: &CrateGraph,
    id: CrateId,
    needed: &BTreeSet<String>,
) -> Result<(Compilation, Key)> {
    let mut dependencies = graph[id].dependencies.clone();
    dependencies.retain(|name, _| needed.contains(name));
    // One that a published crate depends on must be the copy that Cargo made for that.
    let patched = graph
        .crates
        .iter()
        .filter(|it| !it.is_local && it.has_local_code());
    let patched: BTreeSet<CrateId> = (patched.flat_map(|it| it.dependencies.values()))
        .flat_map(|&it| graph.closure(it))
        .collect();
    let is_for_cargo = |name: &str| {
        dependencies.get(name).is_some_and(|&it| {
            let krate = &graph[it];
            !krate.is_local
                || !krate.is_built_here()
                || krate.is_proc_macro
                || patched.contains(&it)
        })
    };
    let mut compilation = Compilation::of(graph, id, is_for_cargo)?;
    let mut below = vec![cache::key(&compilation.inputs)];
    for (name, &dependency) in &dependencies {
        if is_for_cargo(name) {
            below.push(cache::key(&(name, graph[dependency].identity)));
            continue;
        }
        let (inputs, listing) = Listing::load(graph, dependency)?;
        let mut argument = OsString::from(format!("--extern={name}="));
        argument.push(listing.metadata(graph, dependency)?);
        compilation.rustc.arg(argument);
        let (Compilation { rustc, .. }, _) =
            self::compilation(graph, dependency, &listing.dependencies)?;
        compilation
            .rustc
            .search_where(&rustc, &graph.build_folder()?);
        compilation.inputs.include(&inputs);
        below.push(cache::key(&(name, listing.content)));
    }
    Ok((compilation, cache::key(&below)))
}
