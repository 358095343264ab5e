//! The tokens that go to procedural macros and come back. `toolchain::proc_macros` runs the macros.

mod expander;
mod root;
pub mod text;

pub use expander::Expander;
pub use root::exports;
