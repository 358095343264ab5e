//! Places that hold names.

use super::ids::{ItemId, ScopeId};
use crate::toolchain::crate_graph::CrateId;
use rustc_hash::FxHashMap;

/// A module, a block, or an enum's variants.
pub struct Scope {
    pub parent: Option<ScopeId>,
    /// Itself, for a module.
    pub module: ScopeId,
    pub owner: ItemId,
    pub krate: CrateId,
    pub binds_names: bool,
    pub globs: Option<Box<Globs>>,
}

#[derive(Default)]
pub struct Globs {
    /// Glob imports and opaque items. Name resolution sorts them into the other fields.
    pub all: Vec<ItemId>,
    pub by_target: FxHashMap<ScopeId, Vec<ItemId>>,
    /// Those whose target passes on globs of its own.
    pub forwarding: Vec<(ItemId, ScopeId)>,
    /// Those that may bring any name.
    pub external: Vec<ItemId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Public,
    Within(ScopeId),
}

/// A link in the chain of `macro_rules` in textual scope, newest first.
pub struct MacroLink {
    pub older: Option<usize>,
    /// `None` holds the place of an invocation that is expanded later.
    pub item: Option<ItemId>,
}

impl Scope {
    pub fn is_empty(&self) -> bool {
        !self.binds_names && self.globs.is_none()
    }
}
