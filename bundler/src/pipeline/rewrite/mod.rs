//! Plans the edits that turn the live code of many crates into one crate's text.

mod exports;
mod hygiene;
mod imports;
mod layout;
mod lints;
mod paths;
mod projection;
mod pruning;
mod splices;
mod wrapper;

use super::program::{Change, ItemId, Need, Program};
use super::shake::Liveness;
use super::sources::{Origin, SourceId, Span};
use anyhow::Result;
use layout::Layout;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};

/// All that [`emit`](super::emit) needs beside the sources.
pub struct Plan {
    pub root: SourceId,
    /// In order of position; of two that start together, the longer comes first.
    pub edits: FxHashMap<SourceId, Vec<Edit>>,
    /// New text for tokens inside macro definitions and calls that stay as typed.
    pub respelled: FxHashMap<Origin, String>,
    /// The tokens before which `stringify!` can tell whether there is a space.
    pub observed: FxHashSet<Origin>,
    /// By crate: what follows `crate` in the path of its root.
    pub crate_suffixes: Vec<String>,
    /// The dependencies that have code in the bundle.
    pub inlined_crates: Vec<crate::toolchain::crate_graph::CrateId>,
}

#[derive(Clone, PartialEq)]
pub struct Edit {
    /// Empty for an insertion.
    pub span: Span,
    pub action: Action,
}

#[derive(Clone, PartialEq)]
pub enum Action {
    /// With the comments that belong to it.
    Remove,
    RemoveAttribute,
    /// Leaves the tokens as they are, whatever [`Plan::respelled`] says.
    Preserve,
    Write(Vec<Piece>),
}

#[derive(Clone, PartialEq)]
pub enum Piece {
    Text(String),
    /// With the edits of that source.
    Tokens(SourceId, Span),
}

impl Action {
    fn text(text: impl Into<String>) -> Self {
        Self::Write(vec![Piece::Text(text.into())])
    }
}

pub fn plan(program: &Program, live: &Liveness, minify: bool) -> Result<Plan> {
    let layout = Layout::new(program, live);
    let mut typed_calls = live.typed_calls.clone();
    // An edit that cannot be made inside a macro has that macro's calls inlined, and planning
    // starts again. Each turn inlines at least one more call.
    loop {
        inline_opaque_users(program, &mut typed_calls);
        let mut planner = Planner {
            program,
            live,
            layout: &layout,
            typed_calls: &typed_calls,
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

/// Whether `source` is written into the bundle, rather than made again by the judge's compiler.
fn is_printed(program: &Program, typed_calls: &FxHashSet<ItemId>, source: SourceId) -> bool {
    program
        .callers
        .get(&source)
        .is_none_or(|call| !typed_calls.contains(call))
}

struct Planner<'a> {
    program: &'a Program<'a>,
    live: &'a Liveness,
    layout: &'a Layout,
    typed_calls: &'a FxHashSet<ItemId>,
    /// Those in sources that are not printed are all required.
    edits: Vec<(SourceId, Edit)>,
    /// The imports to add to the solution's modules.
    injected: BTreeMap<ItemId, BTreeSet<String>>,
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
            self.splice(item)?;
            self.keep_variables_apart(item)?;
        }
        self.trim_rules();
        self.export_macros();
        live_items().for_each(|item| self.inherit_conditions(item));
        self.add_dependencies();
        Ok(())
    }

    fn is_printed(&self, source: SourceId) -> bool {
        is_printed(self.program, self.typed_calls, source)
    }

    fn is_inlined(&self, item: ItemId) -> bool {
        self.program[item].invocation().is_some()
            && self.live.contains(item)
            && !self.typed_calls.contains(&item)
    }

    fn edit(&mut self, source: SourceId, span: Span, action: Action) {
        self.edits.push((source, Edit { span, action }));
    }

    /// An edit that the bundle can do without.
    fn tidy(&mut self, source: SourceId, span: Span, action: Action) {
        if self.is_printed(source) {
            self.edit(source, span, action);
        }
    }

    fn apply_patches(&mut self, item: ItemId, minify: bool) {
        for patch in &self.program[item].patches {
            let action = match &patch.change {
                Change::Remove if !self.is_printed(patch.source) => {
                    self.trim_disabled(patch.source, &patch.span);
                    Action::Remove
                }
                Change::Remove => Action::Remove,
                Change::RemoveAttribute => Action::RemoveAttribute,
                Change::Replace(text) => Action::text(text),
                Change::Preserve => Action::Preserve,
                &Change::Narrow(scope) => self.narrowed(scope, patch.source),
                _ => continue,
            };
            match patch.need {
                Need::Required => self.edit(patch.source, patch.span.clone(), action),
                Need::Minify if !minify => {}
                Need::Tidy | Need::Minify => self.tidy(patch.source, patch.span.clone(), action),
            }
        }
    }
}

/// `#[cfg(…)]` lines for `conditions`.
fn cfg_lines(conditions: &[String]) -> String {
    conditions
        .iter()
        .map(|condition| format!("#[cfg({condition})]\n"))
        .collect()
}
