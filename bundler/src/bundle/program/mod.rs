//! The whole program as arenas of items and scopes, with macros expanded.

mod arenas;
mod ids;
mod item;
mod mention;
mod patch;
mod scope;
mod template;
mod unit;

pub use arenas::Program;
pub use ids::{ItemId, ScopeId};
pub use item::{Import, Invocation, Item, ItemKind, Macro, Module, Root};
pub use mention::{Anchor, Mention, Path};
pub use patch::{Change, Hazard, Need, Patch};
pub use scope::{Globs, MacroLink, Scope, Visibility};
pub use template::Template;
pub use unit::{Extern, Unit};
