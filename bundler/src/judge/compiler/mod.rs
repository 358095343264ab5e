//! Compiles a bundle alone with rustc, as a judge does, and reports at the original sources.

mod diagnostics;
mod executables;
mod invocation;
mod lints;
mod module_files;
mod panics;
mod parse_errors;
mod places;
mod portability;
mod submission;
mod typed_paths;

pub use executables::cached;
pub use invocation::{Build, QuickBuild};
pub use panics::tidy_panics;
pub use submission::{BuildError, Submission};
