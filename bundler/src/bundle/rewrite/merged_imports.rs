//! Writes the imports of each module of a dependency as one short `use`, for bundles that must be small.

use super::edits::Edits;
use super::imports::{Segments, leaves, tree_of};
use super::paths::PathRewriter;
use super::plan::Action;
use super::selected::Selected;
use crate::bundle::program::{Anchor, ItemId, ItemKind, Program, ScopeId};
use crate::bundle::sources::Tokens;
use crate::bundle::sources::name::{is_path_keyword, spell};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// Returns the declarations that it has dealt with.
pub fn merge_imports(paths: &mut PathRewriter, edits: &mut Edits) -> FxHashSet<ItemId> {
    let (bundle, program) = (paths.bundle, paths.bundle.program);
    let mut groups: BTreeMap<_, Vec<(ItemId, Vec<Segments>)>> = BTreeMap::new();
    for id in bundle
        .dependency_items()
        .filter(|&it| is_movable(bundle, it))
    {
        let (item, leaves) = (&program[id], leaves(paths, edits, id));
        if leaves.narrowed.is_empty() && !leaves.plain.is_empty() {
            let is_public = item.name_at > item.head;
            let imports = (item.children.iter()).filter(|&&it| bundle.live.contains(it));
            let relative = imports.zip(leaves.plain).map(|(&import, path)| {
                let is_from_root = program[import]
                    .import()
                    .is_some_and(|it| it.path.anchor == Anchor::Crate);
                let relative = is_from_root.then(|| relative(program, item.scope, &path[1..]));
                relative.flatten().unwrap_or_else(|| split(&path))
            });
            let group = groups.entry((item.scope, item.source, is_public));
            group.or_default().push((id, relative.collect()));
        }
    }
    let mut merged = FxHashSet::default();
    for group in groups.into_values() {
        let (declarations, leaves): (Vec<_>, Vec<_>) = group.into_iter().unzip();
        let first = &program[declarations[0]];
        let tree = first.name_at + 1..first.span.end - 1;
        edits.write(first.source, tree, tree_of(&leaves.concat()));
        for &other in &declarations[1..] {
            edits.edit(first.source, program[other].span.clone(), Action::Remove);
        }
        merged.extend(declarations);
    }
    merged
}

/// Whether `id` is a plain `use` or `pub use` that means the same anywhere in its module.
fn is_movable(bundle: &Selected, id: ItemId) -> bool {
    let (program, item) = (bundle.program, &bundle.program[id]);
    let tokens = program.tokens_of(id);
    let is_plain = |&child: &ItemId| {
        program[child].import().is_some_and(|import| {
            let (path, last) = (&import.path, import.path.segments.last());
            // A lone name may be a macro in textual scope.
            let is_lone = path.segments.len() == 1 && path.anchor != Anchor::Crate;
            import.is_glob || !is_lone && last.is_some_and(|it| !is_path_keyword(it))
        })
    };
    matches!(item.kind, ItemKind::Use)
        && item.parent == Some(program[item.scope].owner)
        && program[item.scope].module == item.scope
        && bundle.is_printed(item.source)
        && item.head == item.span.start
        && (item.head..item.name_at).all(|at| tokens.text(at) == "pub")
        && item.children.iter().all(is_plain)
}

/// The way from `module` to `path`, which starts at the crate's root, up through the fewest `super`s.
fn relative(program: &Program, module: ScopeId, mut path: &[String]) -> Option<Segments> {
    let outer: Vec<ScopeId> = program.enclosing(module).skip(1).collect();
    let (_root, between) = outer.split_last()?;
    let mut supers = outer.len();
    for &inner in between.iter().rev() {
        let name = spell(program[program[inner].owner].name);
        if path.len() < 2 || path[0] != name || path[1].starts_with("self") {
            break;
        }
        (supers, path) = (supers - 1, &path[1..]);
    }

    program
        .has_path(module)
        .then(|| [&vec!["super".to_owned(); supers], path].concat())
}

/// A new head may be several segments.
fn split(path: &[String]) -> Segments {
    let split = |segment: &String| match segment.starts_with("::") {
        true => vec![segment.clone()],
        false => segment.split("::").map(String::from).collect(),
    };
    path.iter().flat_map(split).collect()
}
