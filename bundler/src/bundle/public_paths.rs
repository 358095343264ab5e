//! The paths by which users name the items of a library.

use super::program::{ItemId, ItemKind, Program, ScopeId, Visibility};
use super::resolve::{Lookup, Namespace};
use super::sources::Name;
use crate::toolchain::crate_graph::CrateId;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// The shortest path of each item that the modules of `krate` export.
pub fn public_paths(program: &Program, krate: CrateId) -> BTreeMap<ItemId, String> {
    let mut bound: FxHashMap<ScopeId, Vec<Name>> = FxHashMap::default();
    (program.bindings.keys()).for_each(|&(scope, name)| bound.entry(scope).or_default().push(name));
    let root = program.crates[krate.0].root;
    let mut paths = BTreeMap::from_iter(root.map(|it| (it, program.graph[krate].name.clone())));
    let mut modules = VecDeque::from_iter(root);
    while let Some(module) = modules.pop_front() {
        let scopes = program[module]
            .inner_scope()
            .map(|it| with_globbed(program, it));
        let names: BTreeSet<Name> = (scopes.iter().flatten().filter_map(|it| bound.get(it)))
            .flatten()
            .copied()
            .collect();
        for name in names {
            for item in exported(program, module, name) {
                if program[item].krate == krate && !paths.contains_key(&item) {
                    paths.insert(item, format!("{}::{name}", paths[&module]));
                    modules
                        .extend(matches!(program[item].kind, ItemKind::Module(_)).then_some(item));
                }
            }
        }
    }
    paths
}

/// What `module::name` means to the solution, in any namespace.
pub fn exported(program: &Program, module: ItemId, name: &str) -> Vec<ItemId> {
    let mut lookup = Lookup::new(program, None);
    look_up(program, &mut lookup, module, name);
    lookup.found.items
}

pub fn look_up(program: &Program, lookup: &mut Lookup, module: ItemId, name: &str) {
    let scopes = program[module]
        .inner_scope()
        .zip(program.root_scope(program.graph.root));
    if let Some(((scope, solution), (&name, _))) = scopes.zip(program.binders.get_key_value(name)) {
        for namespace in Namespace::ALL {
            lookup.inside(scope, name, namespace, solution);
        }
    }
}

/// `scope`, and all that it imports with `*`.
fn with_globbed(program: &Program, scope: ScopeId) -> FxHashSet<ScopeId> {
    let (mut found, mut pending) = (FxHashSet::default(), vec![scope]);
    while let Some(scope) = pending.pop() {
        if found.insert(scope) {
            pending.extend(
                program[scope]
                    .globs
                    .iter()
                    .flat_map(|it| it.by_target.keys()),
            );
        }
    }
    found
}

/// Each item of `krate` that is exported, by the path at which it is defined and by its shortest.
pub fn defined_and_public(program: &Program, krate: CrateId) -> Vec<(String, String)> {
    let defined = |item: ItemId| {
        let is_named = |&it: &ItemId| it == item || matches!(program[it].kind, ItemKind::Module(_));
        let inner = program
            .ancestors(item)
            .filter(|&it| program[it].parent.is_some())
            .filter(is_named);
        inner.fold(String::new(), |path, it| {
            format!("::{}{path}", program[it].name)
        })
    };
    let paths = public_paths(program, krate).into_iter();
    paths.map(|(item, path)| (defined(item), path)).collect()
}

pub fn is_public(program: &Program, item: ItemId) -> bool {
    program[item].visibility == Visibility::Public
}
