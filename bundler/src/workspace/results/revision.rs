//! Which text of a solution a result belongs to.

use crate::toolchain::crate_graph::Entry;
use crate::workspace::problem::Problem;
use crate::workspace::settings::Settings;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A fingerprint of each of the solution's own files, by its path from the problem's folder.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Revision(BTreeMap<String, String>);

impl Revision {
    /// The files as they were at `time`. One that was saved since then matches no text.
    pub fn read(problem: &Problem, inputs: &[PathBuf], time: SystemTime) -> Self {
        let source = problem.source();
        let source = source.as_deref();
        let home = source.and_then(Path::parent).unwrap_or(&problem.folder);
        let is_module = |file: &&Path| {
            file.starts_with(home)
                && !file.starts_with(home.join("target"))
                && file.extension().is_some_and(|extension| extension == "rs")
        };
        let modules = inputs.iter().map(PathBuf::as_path).filter(is_module);
        let entry = |file: &Path| {
            let mut fingerprint = fingerprint(file)?;
            let saved = file.metadata().ok()?.modified().ok()?;
            if time < saved && saved <= SystemTime::now() {
                fingerprint.clear();
            }
            Some((relative(file, &problem.folder), fingerprint))
        };
        Self(modules.chain(source).filter_map(entry).collect())
    }

    pub fn is_current(&self, problem: &Problem) -> bool {
        let mut files = self.0.iter();
        files.all(|(path, old)| fingerprint(&problem.folder.join(path)).as_ref() == Some(old))
    }

    /// Whatever the files are called.
    pub fn is_same(&self, other: &Self) -> bool {
        self.0.values().eq(other.0.values())
    }

    /// Whether the file `old` is gone, and the problem's source has its text.
    pub fn has_moved(&self, old: &str, problem: &Problem) -> bool {
        self.0.get(old).is_some_and(|text| {
            !problem.folder.join(old).exists()
                && problem.source().and_then(|it| fingerprint(&it)).as_ref() == Some(text)
        })
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        let moved = self.0.remove(old);
        self.0.extend(moved.map(|text| (new.to_owned(), text)));
    }
}

/// Tells a solution from the others in its problem's folder, wherever that folder moves.
pub fn solution_key(problem: &Problem) -> String {
    match (problem.source(), &problem.entry) {
        (Some(source), _) => relative(&source, &problem.folder),
        (None, Entry::Example(name)) => format!("example {name}"),
        (None, Entry::Bin(Some(name))) => format!("bin {name}"),
        (None, _) => "bin".to_owned(),
    }
}

fn fingerprint(file: &Path) -> Option<String> {
    Some(Settings::fingerprint(&std::fs::read(file).ok()?))
}

/// With `/` on every system.
fn relative(file: &Path, folder: &Path) -> String {
    let shared = file.iter().zip(folder).take_while(|(a, b)| a == b).count();
    let up = folder.iter().skip(shared).map(|_| "..".into());
    let down = file.iter().skip(shared).map(|part| part.to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}
