//! Compiles a bundle alone with rustc, as a judge does, and reports at the original sources.

mod diagnostics;
mod executables;
mod panics;
mod submission;

pub use executables::cached;
pub use panics::tidy_panics;
pub use submission::{Goal, Submission};

use crate::pipeline::SourceMap;
use crate::terminal::shown;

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
