//! The program's items and scopes, and the ways to walk them.

use super::crate_facts::CrateFacts;
use super::ids::{ItemId, ScopeId};
use super::item::{Gated, Item};
use super::patch::Hazard;
use super::scope::{MacroLink, Scope};
use crate::bundle::sources::{Name, Origin, SourceId, Sources, Token};
use crate::toolchain::crate_graph::{CrateGraph, CrateId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};
use std::path::PathBuf;
use std::sync::Arc;

pub struct Program {
    pub graph: Arc<CrateGraph>,
    pub sources: Sources,
    pub items: Vec<Item>,
    pub scopes: Vec<Scope>,
    /// By [`CrateId`].
    pub crates: Vec<CrateFacts>,
    pub bindings: FxHashMap<(ScopeId, Name), Vec<ItemId>>,
    /// The scopes in which each name is bound.
    pub binders: FxHashMap<Name, Vec<ScopeId>>,
    pub macro_links: Vec<MacroLink>,
    /// The invocation that each expansion came from.
    pub callers: FxHashMap<SourceId, ItemId>,
    pub gated: Vec<Gated>,
    /// The tokens that procedural macros made up, with the crate of the macro.
    pub generated: FxHashMap<Origin, CrateId>,
    /// The names that got an `r#` for the bundle's edition.
    pub escaped: FxHashSet<Origin>,
    /// Those that matter if their token is printed.
    pub hazards: Vec<Hazard>,
    /// The crates that are left for the judge to provide.
    pub preinstalled: BTreeSet<CrateId>,
    pub inputs: BTreeSet<PathBuf>,
    /// The lints that are errors unless code allows them.
    pub denied_lints: BTreeSet<String>,
}

impl Program {
    pub fn new(graph: Arc<CrateGraph>) -> Self {
        Self {
            sources: Sources::default(),
            items: Vec::new(),
            scopes: Vec::new(),
            crates: graph.crates.iter().map(|_| CrateFacts::default()).collect(),
            bindings: FxHashMap::default(),
            binders: FxHashMap::default(),
            macro_links: Vec::new(),
            callers: FxHashMap::default(),
            gated: Vec::new(),
            generated: FxHashMap::default(),
            escaped: FxHashSet::default(),
            hazards: Vec::new(),
            preinstalled: BTreeSet::new(),
            inputs: BTreeSet::new(),
            denied_lints: BTreeSet::new(),
            graph,
        }
    }

    pub fn add_item(&mut self, item: Item) -> ItemId {
        let id = ItemId(self.items.len() as u32);
        if let Some(parent) = item.parent {
            self[parent].children.push(id);
        }
        self.items.push(item);
        id
    }

    pub fn next_scope(&self) -> ScopeId {
        ScopeId(self.scopes.len() as u32)
    }

    pub fn bind(&mut self, scope: ScopeId, name: Name, item: ItemId) {
        let items = self.bindings.entry((scope, name)).or_default();
        if items.is_empty() {
            self.binders.entry(name).or_default().push(scope);
        }
        items.push(item);
        self[scope].binds_names = true;
    }

    pub fn bound(&self, scope: ScopeId, name: Name) -> &[ItemId] {
        self.bindings.get(&(scope, name)).map_or(&[], Vec::as_slice)
    }

    pub fn item_ids(&self) -> impl Iterator<Item = ItemId> + use<> {
        (0..self.items.len() as u32).map(ItemId)
    }

    pub fn is_solution(&self, krate: CrateId) -> bool {
        krate == self.graph.root
    }

    pub fn root_scope(&self, krate: CrateId) -> Option<ScopeId> {
        self[self.crates[krate.0].root?].inner_scope()
    }

    pub fn tokens_of(&self, item: ItemId) -> &[Token] {
        self.sources.tokens(self[item].source)
    }

    /// `item`, its parent, and so on up to the crate's root.
    pub fn ancestors(&self, item: ItemId) -> impl Iterator<Item = ItemId> {
        std::iter::successors(Some(item), |&item| self[item].parent)
    }

    /// `item` and everything inside it.
    pub fn descendants(&self, item: ItemId) -> Vec<ItemId> {
        let mut all = vec![item];
        let mut next = 0;
        while let Some(&item) = all.get(next) {
            all.extend(&self[item].children);
            next += 1;
        }
        all
    }

    /// `scope` and those round it, across modules too.
    pub fn enclosing(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    /// The module of `scope` and those round it.
    pub fn modules(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        self.enclosing(scope)
            .filter(|&scope| self[scope].module == scope)
    }

    /// Whether a path from the crate's root leads to `scope`, which none does into a block.
    pub fn has_path(&self, scope: ScopeId) -> bool {
        self.enclosing(scope).all(|it| self[it].module == it)
    }

    /// The scopes in which code in `scope` finds names, innermost first.
    pub fn lexical(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        let module = self[scope].module;
        let blocks = self
            .enclosing(scope)
            .take_while(move |&scope| scope != module);
        blocks
            .filter(|&block| !self[block].is_empty())
            .chain([module])
    }

    /// Every open `cfg` predicate that `item` depends on, outermost first.
    pub fn conditions(&self, item: ItemId) -> Vec<String> {
        let mut all: Vec<String> = self
            .ancestors(item)
            .flat_map(|it| self[it].conditions.clone())
            .collect();
        all.reverse();
        all
    }

    /// Whether `item` exists wherever `outer`, which holds it, does.
    pub fn is_certain_within(&self, item: ItemId, outer: ItemId) -> bool {
        let is_certain = |it: &Item| {
            it.conditions.is_empty() && it.invocation().is_none_or(|call| call.expansions.len() < 2)
        };
        self.ancestors(item)
            .take_while(|&it| it != outer)
            .all(|it| is_certain(&self[it]))
    }

    /// The invocations whose output holds `source`, innermost first.
    pub fn call_chain(&self, source: SourceId) -> impl Iterator<Item = ItemId> {
        let caller = |source: SourceId| self.callers.get(&source).copied();
        std::iter::successors(caller(source), move |&call| caller(self[call].source))
    }

    /// The tokens of every expansion inside `item`.
    pub fn expansions_in(&self, item: ItemId) -> Vec<&[Token]> {
        let calls = self
            .descendants(item)
            .into_iter()
            .filter_map(|it| self[it].invocation());
        calls
            .flat_map(|call| &call.expansions)
            .map(|&source| self.sources.tokens(source))
            .collect()
    }

    /// The crate whose edition a token has.
    pub fn author(&self, token: Origin) -> CrateId {
        let provider = self.generated.get(&token).copied();
        provider.unwrap_or(self.sources.file_of(token).krate)
    }

    /// A token by which to point a reader at `item`.
    pub fn origin_of(&self, item: ItemId) -> Option<Origin> {
        Some(self.tokens_of(item).get(self[item].name_at)?.origin)
    }
}

macro_rules! arena {
    ($field:ident: $id:ty => $value:ty) => {
        impl Index<$id> for Program {
            type Output = $value;

            fn index(&self, id: $id) -> &$value {
                &self.$field[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Program {
            fn index_mut(&mut self, id: $id) -> &mut $value {
                &mut self.$field[id.0 as usize]
            }
        }
    };
}

arena!(items: ItemId => Item);
arena!(scopes: ScopeId => Scope);

// One program is rendered many times, also on other threads.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<Program>()
};
