//! Compiles a bundle alone with rustc, as a judge does, and reports at the original sources.

mod clippy;
mod diagnostics;
mod executables;
mod fit;
mod invocation;
mod judges_rustc;
mod panics;
mod pieces;
mod places;
mod rustc;
mod size;
mod submission;
mod syntax;

pub use executables::cached;
pub use invocation::Build;
pub use panics::tidy_panics;
pub use pieces::Pieces;
pub use submission::{BuildError, Submission};
