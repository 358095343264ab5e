//! Rewrites `use` leaf by leaf, and turns `extern crate` into `use`.

use super::edits::Edits;
use super::paths::PathRewriter;
use super::plan::Action;
use super::selected::{Selected, cfg_lines};
use super::use_trees::{tree, with_alias};
use crate::bundle::program::{Anchor, Extern, Import, ItemId, ItemKind, Visibility};
use crate::bundle::resolve::{Head, Namespace, resolve_import};
use crate::bundle::sources::name::spell;
use crate::bundle::sources::{Span, Tokens};

/// The segments of one import. The last may be `*`, `self`, or end in `as name`.
pub type Segments = Vec<String>;

/// The live imports of one `use`, as they are to be written.
pub struct UseLeaves {
    pub plain: Vec<Segments>,
    /// Those that can only be `pub(crate)`.
    pub narrowed: Vec<Segments>,
    /// The new beginnings of its paths, if nothing else must change.
    heads: Option<Vec<(Span, String)>>,
}

pub fn rewrite_imports(paths: &mut PathRewriter, edits: &mut Edits, item: ItemId) {
    let bundle = paths.bundle;
    match bundle.program[item].kind {
        ItemKind::Use => rewrite_use(bundle, edits, paths, item),
        ItemKind::ExternCrate(target) => rewrite_extern_crate(bundle, edits, item, target),
        _ => {}
    }
}

fn rewrite_extern_crate(bundle: &Selected, edits: &mut Edits, id: ItemId, target: Extern) {
    let (program, item) = (bundle.program, &bundle.program[id]);
    let path = bundle.placement.extern_path(target);
    let is_unchanged = match target {
        Extern::Provided(name) => {
            name == program.tokens_of(id)[item.name_at].name() || name == "std"
        }
        Extern::Bundled(krate) => program.is_solution(krate),
    };
    if is_unchanged {
        return;
    }
    let span = item.name_at - 2..item.span.end - 1;
    edits.write(
        item.source,
        span,
        format!("use {}", with_alias(path, item.name)),
    );
    if program.is_solution(item.krate) {
        edits.tidy(
            item.source,
            item.head..item.head,
            Action::text("#[allow(unused_imports)]\n"),
        );
    }
}

fn rewrite_use(bundle: &Selected, edits: &mut Edits, paths: &mut PathRewriter, id: ItemId) {
    let item = &bundle.program[id];
    let UseLeaves {
        plain,
        narrowed,
        heads,
    } = leaves(paths, edits, id);
    let end = item.span.end;
    if let Some(heads) = heads {
        return (heads.into_iter()).for_each(|(span, text)| edits.write(item.source, span, text));
    } else if plain.is_empty() {
        let text = format!("pub(crate) use {}", tree_of(&narrowed));
        return edits.write(item.source, item.head..end - 1, text);
    }
    edits.write(item.source, item.name_at + 1..end - 1, tree_of(&plain));
    if !narrowed.is_empty() {
        let conditions =
            cfg_lines(&[bundle.inherited_conditions(id), item.conditions.clone()].concat());
        let text = format!("\n{conditions}pub(crate) use {};", tree_of(&narrowed));
        edits.write(item.source, end..end, text);
    }
}

pub fn leaves(paths: &mut PathRewriter, edits: &mut Edits, id: ItemId) -> UseLeaves {
    let (bundle, program) = (paths.bundle, paths.bundle.program);
    let item = &program[id];
    let (mut plain, mut narrowed, mut heads) = (Vec::new(), Vec::new(), Vec::new());
    let mut is_regenerated = false;
    for &child in &item.children {
        let Some(import) = program[child]
            .import()
            .filter(|_| bundle.live.contains(child))
        else {
            is_regenerated = true;
            continue;
        };
        let path = &import.path;
        let resolved = Namespace::ALL.map(|it| resolve_import(program, child, import, it).head);
        let head = resolved.into_iter().find(|it| *it != Head::InScope);
        let is_bare =
            path.segments.len() <= usize::from(path.anchor != Anchor::Crate) && !import.is_glob;
        // An injected import is private, and cannot be exported further.
        let is_private = item.visibility == Visibility::Within(program[item.scope].module);
        let new_head = paths.new_head(
            edits,
            path,
            head.unwrap_or_default(),
            !is_bare || is_private,
        );
        let is_narrowed =
            item.visibility == Visibility::Public && imports_only_lowered_macros(bundle, import);
        let is_scattered = path.head > path.start + 1 || !program.tokens_of(id).is_word(path.head);
        is_regenerated |= is_narrowed
            || new_head.is_some() && (is_bare && import.alias.is_none() || is_scattered);
        heads.extend(new_head.clone().map(|it| (path.start..path.head + 1, it)));
        let list = if is_narrowed {
            &mut narrowed
        } else {
            &mut plain
        };
        list.push(spell_import(bundle, child, import, new_head));
    }
    heads.dedup();
    let heads = (!is_regenerated).then_some(heads);
    UseLeaves {
        plain,
        narrowed,
        heads,
    }
}

/// Without `#[macro_export]`, a macro can be exported no further than `pub(crate)`.
fn imports_only_lowered_macros(bundle: &Selected, import: &Import) -> bool {
    let [types, values, macros] = &import.targets;
    let is_lowered = |&it: &ItemId| {
        bundle.program[it].as_macro().is_some()
            && !bundle.program.is_solution(bundle.program[it].krate)
    };
    // A judge may turn off the others, if a `cfg` decides over them.
    let is_uncertain = |&it: &ItemId| !bundle.program.conditions(it).is_empty();
    types.iter().chain(values).all(is_uncertain) && macros.iter().any(is_lowered)
}

fn spell_import(
    bundle: &Selected,
    item: ItemId,
    import: &Import,
    new_head: Option<String>,
) -> Segments {
    let path = &import.path;
    let mut segments: Vec<String> = path.segments.iter().map(|name| spell(name)).collect();
    match (path.anchor, new_head) {
        (Anchor::Crate, head) => segments.insert(0, head.unwrap_or_else(|| "crate".to_owned())),
        (Anchor::DollarCrate(krate), _) => segments.insert(0, bundle.placement.path(krate)),
        (_, Some(head)) => segments[0] = head,
        (_, None) if path.start != path.head => segments[0].insert_str(0, "::"),
        _ => {}
    }
    let name = import.alias.unwrap_or(bundle.program[item].name);
    let is_renamed = segments
        .last()
        .is_some_and(|last| with_alias(last.clone(), name) != *last);
    if import.is_glob {
        segments.push("*".to_owned());
        return segments;
    }
    if import.is_self {
        segments.push("self".to_owned());
    }
    if let Some(last) = segments.last_mut().filter(|_| is_renamed) {
        *last += &format!(" as {}", spell(name));
    }
    segments
}

pub fn tree_of(leaves: &[Segments]) -> String {
    tree(leaves.iter().map(Vec::as_slice).collect())
}
