//! Tells which crates and modules the bytes of a bundle come from.

use crate::bundle::sources::{Origin, Sources};
use crate::system::files::file_name;
use crate::toolchain::crate_graph::{Crate, CrateGraph, CrateId};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

/// One crate's share of a bundle.
#[derive(Clone, Debug)]
pub struct Part {
    /// The crate's, or for the solution its file's.
    pub name: String,
    pub is_solution: bool,
    pub bytes: usize,
    /// Its top-level modules with their bytes, largest first. The root file is not among them.
    pub modules: Vec<(String, usize)>,
}

/// `tokens` gives the origin of each token, and its bytes up to the next. The largest part comes first.
pub fn parts(
    tokens: impl Iterator<Item = (Origin, usize)>,
    sources: &Sources,
    graph: &CrateGraph,
) -> Vec<Part> {
    let mut by_file = vec![0; sources.files.len()];
    for (origin, bytes) in tokens {
        by_file[sources.spelling(sources.written(origin)).file.0 as usize] += bytes;
    }
    let mut by_crate: BTreeMap<CrateId, BTreeMap<Option<String>, usize>> = BTreeMap::new();
    for (file, bytes) in sources.files.iter().zip(by_file).filter(|it| it.1 > 0) {
        let module = top_module(&file.path, &graph[file.krate]);
        let modules = by_crate.entry(file.krate).or_default();
        *modules.entry(module).or_default() += bytes;
    }
    let describe = |(krate, sizes): (CrateId, BTreeMap<Option<String>, usize>)| {
        let bytes = sizes.values().sum();
        let is_solution = krate == graph.root;
        let (name, prefix) = if is_solution {
            (file_name(&graph[krate].root_file), "crate")
        } else {
            (graph[krate].name.clone(), graph[krate].name.as_str())
        };
        let named = |(module, bytes): (Option<String>, usize)| {
            Some((format!("{prefix}::{}", module?), bytes))
        };
        let mut modules: Vec<(String, usize)> = sizes.into_iter().filter_map(named).collect();
        modules.sort_by_key(|&(_, bytes)| Reverse(bytes));
        Part {
            name,
            is_solution,
            bytes,
            modules,
        }
    };
    let mut parts: Vec<Part> = by_crate.into_iter().map(describe).collect();
    parts.sort_by_key(|part| Reverse(part.bytes));
    parts
}

/// Goes by the usual layout, in which `src/a.rs` and all of `src/a/` are the module `a`.
fn top_module(file: &Path, krate: &Crate) -> Option<String> {
    let below = file.strip_prefix(krate.root_file.parent()?).ok()?;
    let first = Path::new(below.iter().next()?).file_stem()?;
    (file != krate.root_file).then(|| first.to_string_lossy().into_owned())
}
