//! What goes into the bundle and where, which every kind of edit is planned from.

use super::placement::Placement;
use super::plan::Content;
use super::selection::Selection;
use crate::bundle::program::{CrateFacts, ItemId, Program, ScopeId};
use crate::bundle::resolve::{Lookup, Namespace};
use crate::bundle::shake::Liveness;
use crate::bundle::sources::{Name, SourceId};
use crate::bundle::syntax::cfg::conjunction;
use crate::toolchain::crate_graph::CrateId;
use rustc_hash::FxHashSet;

pub struct Selected<'a> {
    pub program: &'a Program,
    pub selection: &'a Selection,
    pub live: &'a Liveness,
    pub placement: &'a Placement,
    /// Those of the selection, less any that an edit has had inlined.
    pub typed_calls: &'a FxHashSet<ItemId>,
    /// The body of a function that never runs.
    pub stub: &'static str,
}

impl Selected<'_> {
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        self.program.item_ids().filter(|&it| self.live.contains(it))
    }

    pub fn dependency_items(&self) -> impl Iterator<Item = ItemId> {
        (self.items()).filter(|&it| !self.program.is_solution(self.program[it].krate))
    }

    pub fn inlined_crates(&self) -> impl Iterator<Item = &CrateFacts> {
        (self.placement.inlined.iter()).map(|(krate, _)| &self.program.crates[krate.0])
    }

    pub fn is_printed(&self, source: SourceId) -> bool {
        is_printed(self.program, self.typed_calls, source)
    }

    pub fn is_inlined(&self, item: ItemId) -> bool {
        self.program[item].invocation().is_some()
            && self.live.contains(item)
            && !self.typed_calls.contains(&item)
    }

    pub fn whole(&self, source: SourceId) -> Content {
        Content::Tokens(source, 0..self.program.sources.tokens(source).len())
    }

    /// The `cfg`s of the inlined calls that produced `item`; their own attributes are not printed.
    pub fn inherited_conditions(&self, item: ItemId) -> Vec<String> {
        let program = self.program;
        let Some(parent) = program[item]
            .parent
            .filter(|&parent| self.is_inlined(parent))
        else {
            return Vec::new();
        };
        let Some(call) = program[parent].invocation().filter(|call| call.is_item) else {
            return Vec::new();
        };
        let mut conditions = [
            self.inherited_conditions(parent),
            program[parent].conditions.clone(),
        ]
        .concat();
        let chosen = call
            .expansions
            .iter()
            .position(|&source| source == program[item].source);
        if let Some(chosen) = chosen.filter(|_| call.definitions.len() > 1) {
            let excluded =
                |&rival: &ItemId| format!("not({})", conjunction(&program.conditions(rival)));
            conditions.extend(call.definitions[..chosen].iter().map(excluded));
            conditions.extend(program.conditions(call.definitions[chosen]));
        }
        conditions
    }

    pub fn is_free(&self, scope: ScopeId, name: Name, namespaces: &[Namespace]) -> bool {
        let mut lookup = Lookup::new(self.program, None);
        for &namespace in namespaces {
            lookup.inside(scope, name, namespace, scope);
        }
        lookup.found.is_empty()
    }

    /// A crate for some systems only has no module on the others, where an import of it would fail.
    pub fn is_everywhere(&self, krate: CrateId) -> bool {
        let root = self.program.crates[krate.0].root;
        root.is_none_or(|it| self.program[it].conditions.is_empty())
    }

    /// A short path from `scope` to its crate's root.
    pub fn root_from(&self, scope: ScopeId, source: SourceId) -> String {
        let krate = self.program[scope].krate;
        // A rule's text stands wherever the macro is called.
        let is_fixed = self.is_printed(source) && !self.program.is_solution(krate);
        match is_fixed.then(|| self.program.modules(scope).count() - 1) {
            Some(0) => "self".to_owned(),
            Some(depth @ (1 | 2)) => vec!["super"; depth].join("::"),
            _ => self.placement.path(krate),
        }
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
