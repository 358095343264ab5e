//! Compiles a bundle alone with rustc, as a judge does, and reports at the original sources.

mod cpp;
mod diagnostics;
mod executables;
mod panics;
mod rustc;
mod submission;
mod syntax;

pub use cpp::compile_cpp;
pub use panics::tidy_panics;
pub use submission::{Goal, Submission};

use crate::pipeline::SourceMap;
use crate::system::terminal::shown;

/// What the bundle is called while it is compiled, and so in panics.
const SOURCE: &str = "main.rs";

/// `file:line:column` of the origin of a place in a bundle.
fn place(map: &SourceMap, line: usize, column: usize) -> Option<String> {
    let origin = map.locate(line, column)?;
    Some(format!(
        "{}:{}:{}",
        shown(origin.path),
        origin.line,
        origin.column
    ))
}
