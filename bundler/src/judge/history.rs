//! Remembers which problems have ever passed on this machine.

use crate::toolchain::cache;
use crate::workspace::Problem;
use std::path::PathBuf;

pub fn note_pass(problem: &Problem) {
    // The verdict stands even if it cannot be remembered.
    if let Some(mark) = mark(problem) {
        let _ = std::fs::write(mark, "");
    }
}

pub fn has_passed(problem: &Problem) -> bool {
    mark(problem).is_some_and(|mark| mark.is_file())
}

/// An empty file. It is not one of the cache's entries, which the next release of ladder would not see.
fn mark(problem: &Problem) -> Option<PathBuf> {
    let folder = problem.folder.canonicalize().ok()?;
    let name = cache::key(
        &[
            folder.as_os_str().as_encoded_bytes(),
            problem.name.as_bytes(),
        ]
        .concat(),
    );
    let marks = cache::build_folder(cache::key("passed")).ok()?;
    Some(marks.join(format!("{name:032x}")))
}
