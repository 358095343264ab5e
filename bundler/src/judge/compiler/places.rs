//! Names a place in a bundle by where it came from.

use crate::bundle::SourceMap;
use crate::system::terminal::shown;

/// `file:line:column` of the origin of a place in a bundle.
pub fn place(map: &SourceMap, line: usize, column: usize) -> Option<String> {
    let origin = map.locate(line, column)?;
    Some(format!(
        "{}:{}:{}",
        shown(origin.path),
        origin.line,
        origin.column
    ))
}
