//! Plans the edits that turn the live code of many crates into one crate's text.

mod calls;
mod edits;
mod exports;
mod format_strings;
mod hygiene;
mod imports;
mod inlining;
mod lints;
mod merged_imports;
mod paths;
mod placement;
mod plan;
mod projection;
mod pruning;
mod selected;
mod selection;
mod sizes;
mod splices;
mod stubs;
mod trimming;
mod use_trees;
mod wrapper;

pub use calls::{Expand, choose_calls};
pub use plan::{Action, Content, Edit, Plan};
pub use selection::Selection;
pub use stubs::share_stubs;

use super::program::{Change, ItemId, Need, Program};
use super::request::Layout;
use super::sources::SourceId;
use anyhow::Result;
use edits::Edits;
use paths::PathRewriter;
use placement::Placement;
use rustc_hash::FxHashSet;
use selected::{Selected, is_printed};

pub fn plan(program: &Program, selection: &Selection, layout: Layout) -> Result<Plan> {
    let live = &selection.live;
    let placement = Placement::new(program, live);
    let mut typed_calls = selection.typed_calls.clone();
    // An edit that cannot be made inside a macro has that macro's calls inlined, and planning
    // starts again. Each turn inlines at least one more call.
    loop {
        inline_opaque_users(program, &mut typed_calls);
        let stub = stubs::stub_text(program);
        let bundle = Selected {
            program,
            selection,
            live,
            placement: &placement,
            typed_calls: &typed_calls,
            stub,
        };
        let edits = edits_for(&bundle, layout)?;
        match projection::project(program, &edits, |source| {
            is_printed(program, &typed_calls, source)
        }) {
            Ok(projected) => return Ok(placement.finish(program, edits, projected)),
            Err(sources) => sources
                .into_iter()
                .flat_map(|it| program.call_chain(it))
                .for_each(|call| {
                    typed_calls.remove(&call);
                }),
        }
    }
}

/// Printing an expansion flattens the fragments that it passes on, so a macro that can tell must
/// be inlined with it.
fn inline_opaque_users(program: &Program, typed_calls: &mut FxHashSet<ItemId>) {
    let is_sensitive = |&call: &ItemId| {
        program[call]
            .invocation()
            .is_some_and(|it| it.needs_opaque_input && !it.expansions.is_empty())
    };
    let mut sensitive: Vec<ItemId> = typed_calls.iter().copied().filter(is_sensitive).collect();
    sensitive.sort_unstable();
    for call in sensitive {
        if is_printed(program, typed_calls, program[call].source) {
            typed_calls.remove(&call);
        }
    }
}

fn edits_for(bundle: &Selected, layout: Layout) -> Result<Vec<(SourceId, Edit)>> {
    let mut planned = Edits::new(bundle);
    let (edits, injected) = (&mut planned, Default::default());
    let mut paths = PathRewriter { bundle, injected };
    let merged = match layout {
        Layout::AsTyped => FxHashSet::default(),
        _ => merged_imports::merge_imports(&mut paths, edits),
    };
    for item in bundle.items().filter(|it| !merged.contains(it)) {
        apply_patches(bundle, edits, item, layout);
        paths.rewrite_paths(edits, item);
        imports::rewrite_imports(&mut paths, edits, item);
        pruning::prune(bundle, edits, item);
        stubs::write_stub(bundle, edits, item);
        splices::splice(bundle, edits, item)?;
        hygiene::keep_variables_apart(bundle, edits, item)?;
    }
    pruning::trim_rules(bundle, edits);
    exports::export_macros(bundle, edits);
    (bundle.items()).for_each(|item| splices::inherit_conditions(bundle, edits, item));
    wrapper::add_dependencies(bundle, edits, paths.injected);
    Ok(planned.all)
}

fn apply_patches(bundle: &Selected, edits: &mut Edits, item: ItemId, layout: Layout) {
    for patch in &bundle.program[item].patches {
        let action = match &patch.change {
            Change::Remove if !bundle.is_printed(patch.source) => {
                pruning::trim_disabled(bundle, edits, patch.source, &patch.span);
                Action::Remove
            }
            Change::Open(_) => continue,
            Change::Remove => Action::Remove,
            Change::RemoveAttribute => Action::RemoveAttribute,
            Change::Replace(text) => Action::text(text),
            Change::Preserve => Action::Preserve,
            &Change::Narrow(scope) => paths::narrowed(bundle, scope, patch.source),
        };
        match patch.need {
            Need::Required => edits.edit(patch.source, patch.span.clone(), action),
            Need::Minify if layout != Layout::Minified => {}
            Need::Tidy | Need::Minify => edits.tidy(patch.source, patch.span.clone(), action),
        }
    }
}
