//! Resolves a crate's imports to a fixed point.

use super::lookup::{Namespace, is_visible};
use super::paths::resolve_import;
use crate::bundle::program::{Globs, ItemId, ItemKind, Program, ScopeId};

/// `glob_scopes` are the scopes that hold globs or opaque items.
pub fn resolve_imports(program: &mut Program, imports: &[ItemId], glob_scopes: &[ScopeId]) {
    // Each pass recomputes everything, since a later answer can hide an earlier one. Only a
    // program that rustc rejects as ambiguous fails to settle.
    for pass in 0..imports.len() + 2 {
        let mut changed = false;
        // Chains of imports run either way through the text.
        for at in 0..imports.len() {
            changed |= update(
                program,
                imports[if pass % 2 == 0 {
                    at
                } else {
                    imports.len() - 1 - at
                }],
            );
        }
        glob_scopes
            .iter()
            .for_each(|&scope| index_globs(program, scope));
        if !changed && pass > 0 {
            return;
        }
    }
}

fn update(program: &mut Program, item: ItemId) -> bool {
    let Some(import) = program[item].import() else {
        return false;
    };
    let found =
        Namespace::ALL.map(|namespace| resolve_import(program, item, import, namespace).found);
    let is_unknown = found.iter().all(|found| found.items.is_empty());
    let own_name = import.path.segments.last().copied().filter(|_| is_unknown);
    let external = found.iter().find_map(|found| found.external).or(own_name);
    let targets = found.map(|mut found| {
        found.items.sort_unstable();
        found.items
    });
    let changed = (&targets, external) != (&import.targets, import.external);
    if let ItemKind::Import(import) = &mut program[item].kind {
        (import.targets, import.external) = (targets, external);
    }
    changed
}

fn index_globs(program: &mut Program, scope: ScopeId) {
    let Some(all) = program[scope].globs.as_ref().map(|globs| globs.all.clone()) else {
        return;
    };
    let mut globs = Globs::default();
    for &glob in &all {
        let import = program[glob].import();
        if import.is_none_or(|import| import.external.is_some()) {
            globs.external.push(glob);
        }
        let targets = import
            .iter()
            .flat_map(|import| &import.targets[Namespace::Type as usize]);
        for target in targets.filter_map(|&item| program[item].inner_scope()) {
            globs.by_target.entry(target).or_default().push(glob);
            let mut inner = program[target].globs.iter().flat_map(|globs| &globs.all);
            if inner.any(|&inner| is_visible(program, inner, Some(scope))) {
                globs.forwarding.push((glob, target));
            }
        }
    }
    program[scope].globs = Some(Box::new(Globs { all, ..globs }));
}
