//! Compiles a bundle alone with rustc, as a judge does, and reports at the original sources.

mod diagnostics;
mod executables;
mod submission;

pub use diagnostics::relocate;
pub use executables::cached;
pub use submission::{Goal, Submission};

/// What the bundle is called while it is compiled, and so in panics.
const SOURCE: &str = "main.rs";
