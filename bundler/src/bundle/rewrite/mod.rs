//! Plans the edits that turn the live code of many crates into one crate's text.

mod calls;
mod exports;
mod format_strings;
mod hygiene;
mod imports;
mod inlining;
mod layout;
mod lints;
mod paths;
mod plan;
mod planner;
mod projection;
mod pruning;
mod selection;
mod sizes;
mod splices;
mod stubs;
mod trimming;
mod use_trees;
mod wrapper;

pub use calls::{Expand, choose_calls};
pub use plan::{Action, Edit, Piece, Plan};
pub use selection::Selection;
pub use stubs::share_stubs;

use super::program::{Change, ItemId, Need, Program};
use anyhow::Result;
use layout::Layout;
use planner::{Planner, is_printed};
use rustc_hash::FxHashSet;

pub fn plan(program: &Program, selection: &Selection, minify: bool) -> Result<Plan> {
    let live = &selection.live;
    let layout = Layout::new(program, live);
    let mut typed_calls = selection.typed_calls.clone();
    // An edit that cannot be made inside a macro has that macro's calls inlined, and planning
    // starts again. Each turn inlines at least one more call.
    loop {
        inline_opaque_users(program, &mut typed_calls);
        let mut planner = Planner {
            program,
            selection,
            live,
            layout: &layout,
            typed_calls: &typed_calls,
            stub: stubs::stub_text(program),
            edits: Vec::new(),
            injected: Default::default(),
        };
        planner.plan_items(minify)?;
        let edits = planner.edits;
        match projection::project(program, &edits, |source| {
            is_printed(program, &typed_calls, source)
        }) {
            Ok(projected) => return Ok(layout.finish(program, edits, projected)),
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

impl Planner<'_> {
    fn plan_items(&mut self, minify: bool) -> Result<()> {
        let (program, live) = (self.program, self.live);
        let live_items = || program.item_ids().filter(|&item| live.contains(item));
        for item in live_items() {
            self.apply_patches(item, minify);
            self.rewrite_paths(item);
            self.rewrite_imports(item);
            self.prune(item);
            self.write_stub(item);
            self.splice(item)?;
            self.keep_variables_apart(item)?;
        }
        self.trim_rules();
        self.export_macros();
        live_items().for_each(|item| self.inherit_conditions(item));
        self.add_dependencies();
        Ok(())
    }

    fn apply_patches(&mut self, item: ItemId, minify: bool) {
        for patch in &self.program[item].patches {
            let action = match &patch.change {
                Change::Remove if !self.is_printed(patch.source) => {
                    self.trim_disabled(patch.source, &patch.span);
                    Action::Remove
                }
                Change::Open(_) => continue,
                Change::Remove => Action::Remove,
                Change::RemoveAttribute => Action::RemoveAttribute,
                Change::Replace(text) => Action::text(text),
                Change::Preserve => Action::Preserve,
                &Change::Narrow(scope) => self.narrowed(scope, patch.source),
            };
            match patch.need {
                Need::Required => self.edit(patch.source, patch.span.clone(), action),
                Need::Minify if !minify => {}
                Need::Tidy | Need::Minify => self.tidy(patch.source, patch.span.clone(), action),
            }
        }
    }
}
