//! The whole program as arenas of items and scopes, with macros expanded.

mod arenas;
mod crate_facts;
mod ids;
mod item;
mod mention;
mod patch;
mod rule_part;
mod scope;

pub use super::editions::Severity;
pub use arenas::Program;
pub use crate_facts::{CrateFacts, Extern};
pub use ids::{ItemId, ScopeId};
pub use item::{Gated, Import, Invocation, Item, ItemKind, Macro, Module, Root};
pub use mention::{Anchor, Mention, Path};
pub use patch::{Change, Hazard, Need, Patch};
pub use rule_part::RulePart;
pub use scope::{Globs, MacroLink, Scope, Visibility};
