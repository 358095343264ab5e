//! What every kind of edit is planned with.

use super::layout::Layout;
use super::layout::module_body;
use super::plan::{Action, Edit, Piece};
use super::selection::Selection;
use crate::bundle::program::{ItemId, Program};
use crate::bundle::shake::Liveness;
use crate::bundle::sources::{SourceId, Span};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

pub struct Planner<'a> {
    pub program: &'a Program,
    pub selection: &'a Selection,
    pub live: &'a Liveness,
    pub layout: &'a Layout,
    /// Those of the selection, less any that an edit has had inlined.
    pub typed_calls: &'a FxHashSet<ItemId>,
    pub stub: &'static str,
    /// Those in sources that are not printed are all required.
    pub edits: Vec<(SourceId, Edit)>,
    /// The imports to add to the solution's modules.
    pub injected: BTreeMap<ItemId, BTreeSet<String>>,
}

impl Planner<'_> {
    pub fn is_printed(&self, source: SourceId) -> bool {
        is_printed(self.program, self.typed_calls, source)
    }

    pub fn is_inlined(&self, item: ItemId) -> bool {
        self.program[item].invocation().is_some()
            && self.live.contains(item)
            && !self.typed_calls.contains(&item)
    }

    pub fn edit(&mut self, source: SourceId, span: Span, action: Action) {
        self.edits.push((source, Edit { span, action }));
    }

    /// An edit that the bundle can do without.
    pub fn tidy(&mut self, source: SourceId, span: Span, action: Action) {
        if self.is_printed(source) {
            self.edit(source, span, action);
        }
    }

    /// Adds items at the end of a module.
    pub fn append(&mut self, module: ItemId, pieces: Vec<Piece>) {
        let (source, body) = module_body(self.program, module);
        self.edit(source, body.end..body.end, Action::Write(pieces));
    }
}

/// Whether `source` is written into the bundle, rather than made again by the judge's compiler.
pub fn is_printed(program: &Program, typed_calls: &FxHashSet<ItemId>, source: SourceId) -> bool {
    program
        .callers
        .get(&source)
        .is_none_or(|call| !typed_calls.contains(call))
}

/// `#[cfg(…)]` lines for `conditions`.
pub fn cfg_lines(conditions: &[String]) -> String {
    conditions
        .iter()
        .map(|condition| format!("#[cfg({condition})]\n"))
        .collect()
}
