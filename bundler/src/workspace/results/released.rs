//! The results that ladder 0.1 kept. They are only read.

use super::bests::Bests;
use super::json;
use crate::system::files::file_name;
use crate::toolchain::cache;
use crate::workspace::problem::Problem;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;

const PASSED: &str = "passed";

/// Each pass wrote an empty file in the cache.
pub fn last_pass(problem: &Problem) -> Option<SystemTime> {
    static MARKS: LazyLock<Option<PathBuf>> =
        LazyLock::new(|| cache::build_folder(cache::key(PASSED)).ok());
    let folder = problem.folder.canonicalize().ok()?;
    let mark = MARKS.as_ref()?.join(mark_name(&folder, &problem.name));
    mark.metadata().ok()?.modified().ok()
}

fn mark_name(folder: &Path, problem: &str) -> String {
    let place = [folder.as_os_str().as_encoded_bytes(), problem.as_bytes()];
    format!("{:032x}", cache::key(&place.concat()))
}

/// They are stored by the problem's name: `FOLDER`, or `FOLDER/FILE` for another solution in it.
pub fn best_scores(problem: &Problem) -> Result<Vec<Bests>> {
    let mut stored: BTreeMap<String, Bests> = json::read(&problem.folder.join("best-scores.json"))?;
    if let Some(bests) = stored.remove(&problem.name) {
        return Ok(vec![bests]);
    }
    // The folder may have had another name.
    let parts = |name| str::split_once(name, '/').unwrap_or((name, ""));
    let (folder, file) = parts(&problem.name);
    let is_of_folder = folder == file_name(&problem.folder);
    let own = stored
        .iter()
        .filter(|(name, _)| is_of_folder && parts(name).1 == file);
    Ok(own.map(|(_, bests)| bests.clone()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names are from a run of that release.
    #[cfg(target_pointer_width = "64")]
    #[test]
    fn a_pass_is_looked_for_where_it_was_noted() {
        assert_eq!(cache::key(PASSED) >> 80, 0x429a_8f9a_d3b9);
        assert_eq!(
            mark_name(Path::new("/tmp/contest"), "a"),
            "c662ae9c95ea0d31a2d33c1d597b7868"
        );
    }
}
