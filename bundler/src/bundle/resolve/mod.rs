//! Finds what names mean: modules, imports, globs and three namespaces, without type inference.
//!
//! Where a name may mean several things, by an open `cfg` or because it leads out of the bundle,
//! the answer holds all of them.

mod imports;
mod lookup;
mod macros;
mod paths;
mod textual;

pub use imports::resolve_imports;
pub use lookup::{Found, Lookup, Namespace};
pub use macros::{MacroMeaning, resolve_macro};
pub use paths::{Head, Member, Resolution, is_standard_crate, resolve, resolve_import};
pub use textual::textual_macros;
