//! Compiles a bundle alone with rustc, as a judge does, and reports at the original sources.

mod clippy;
mod cpp;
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

pub use cpp::compile_cpp;
pub use invocation::Build;
pub use panics::tidy_panics;
pub use pieces::Pieces;
pub use submission::{Goal, Submission};
