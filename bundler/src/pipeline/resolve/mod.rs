//! Finds what names mean: modules, imports, globs and three namespaces, without type inference.
//!
//! Where a name may mean several things, by an open `cfg` or because it leads out of the bundle,
//! the answer holds all of them.

mod imports;
mod lookup;
mod macros;
mod paths;

pub use imports::resolve_imports;
pub use lookup::{Found, Lookup};
pub use macros::{MacroMeaning, resolve_macro, textual_macros};
pub use paths::{Head, Member, Resolution, resolve, resolve_import};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Namespace {
    Type,
    Value,
    Macro,
}

impl Namespace {
    pub const ALL: [Self; 3] = [Self::Type, Self::Value, Self::Macro];
}
