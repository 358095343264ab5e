//! Expands macro calls into more tokens.

pub mod macro_rules;
pub mod procedural;
