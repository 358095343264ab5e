//! What CI checks beyond the tests.

pub mod install;
pub mod old_compiler;
pub mod other_systems;
mod streams;
