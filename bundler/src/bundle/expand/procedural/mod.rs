//! The tokens that go to procedural macros and come back. `toolchain::proc_macros` runs the macros.

mod root;
pub mod text;

pub use root::{exports, read_root};
