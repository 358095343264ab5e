//! What a cached result was computed from, so that it is never used once that has changed.

use super::key::{Key, key};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Input {
    /// A file's content, or its absence.
    File(PathBuf),
    /// The same, for a file that the computation itself may write.
    Written(PathBuf),
    /// A file's size and time: for programs and compiled crates.
    Binary(PathBuf),
    Exists(PathBuf),
    /// The names in a folder.
    Listing(PathBuf),
    /// The names and contents of [`files_under`] a folder.
    Tree(PathBuf),
    Variable(String),
}

impl Input {
    pub fn fingerprint(&self) -> Key {
        match self {
            Self::File(path) | Self::Written(path) => content(path),
            Self::Binary(path) => size_and_time(path),
            Self::Exists(path) => path.exists().into(),
            Self::Listing(folder) => {
                let children = fs::read_dir(folder).into_iter().flatten().flatten();
                let mut names: Vec<_> = children.map(|child| child.file_name()).collect();
                names.sort();
                key(&names)
            }
            Self::Tree(folder) => {
                let files = files_under(folder).map(|file| (content(&file), file));
                key(&files.collect::<Vec<_>>())
            }
            Self::Variable(name) => key(&env::var_os(name)),
        }
    }

    /// The files that a person may edit.
    pub fn files(&self) -> Vec<PathBuf> {
        match self {
            Self::File(path) if path.is_file() => vec![path.clone()],
            Self::Tree(folder) => files_under(folder).collect(),
            _ => Vec::new(),
        }
    }
}

fn content(path: &Path) -> Key {
    match path.metadata() {
        Ok(file) if file.is_file() => key(&fs::read(path).ok()),
        Ok(_) => size_and_time(path),
        Err(_) => 0,
    }
}

fn size_and_time(path: &Path) -> Key {
    let file = path.metadata().ok();
    key(&file.map(|file| (file.len(), file.modified().ok())))
}

/// A folder's files in a fixed order, without hidden ones, other packages, build output and bundles.
pub fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_foreign = |path: &Path| {
        let marks = ["Cargo.toml", "CACHEDIR.TAG"];
        marks.iter().any(|mark| path.join(mark).exists())
    };
    walkdir::WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(move |entry| {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            entry.depth() == 0
                || !(is_hidden || entry.file_type().is_dir() && is_foreign(entry.path()))
        })
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .map(walkdir::DirEntry::into_path)
        .filter(|path| !path.ends_with("Cargo.lock") && !is_bundle(path))
}

fn is_bundle(path: &Path) -> bool {
    use std::io::Read;
    let mark = crate::system::files::generated::GENERATED_MARK.as_bytes();
    let mut start = vec![0; mark.len()];
    path.extension().is_some_and(|extension| extension == "rs")
        && fs::File::open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok())
        && start == mark
}

#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Inputs {
    fingerprints: BTreeMap<Input, Key>,
    /// A file changed while the result was being computed, so it may reflect either state.
    is_doubtful: bool,
}

impl Inputs {
    /// Records the present state of what a computation that began at `started` has read.
    pub fn record(started: SystemTime, inputs: impl IntoIterator<Item = Input>) -> Self {
        let mut recorded = Self::default();
        for input in inputs {
            if recorded.fingerprints.contains_key(&input) {
                continue;
            }
            let fingerprint = input.fingerprint();
            recorded.is_doubtful |= input.files().iter().any(|file| {
                let modified = file.metadata().and_then(|file| file.modified());
                modified.is_ok_and(|time| started < time && time <= SystemTime::now())
            });
            recorded.fingerprints.insert(input, fingerprint);
        }
        recorded
    }

    pub fn include(&mut self, other: &Self) {
        self.is_doubtful |= other.is_doubtful;
        for (input, &fingerprint) in &other.fingerprints {
            let earlier = self.fingerprints.insert(input.clone(), fingerprint);
            self.is_doubtful |= earlier.is_some_and(|earlier| earlier != fingerprint);
        }
    }

    pub fn are_current(&self) -> bool {
        let mut recorded = self.fingerprints.iter();
        !self.is_doubtful && recorded.all(|(input, &then)| input.fingerprint() == then)
    }

    /// The existing files among these that a person may edit.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.fingerprints.keys().flat_map(Input::files)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_that_keeps_size_and_time_is_noticed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        for input in [Input::File(path.clone()), Input::Tree(folder.path().into())] {
            fs::write(&path, "1").unwrap();
            let time = path.metadata().unwrap().modified().unwrap();
            let inputs = Inputs::record(SystemTime::now(), [input]);
            assert!(inputs.are_current());
            fs::write(&path, "2").unwrap();
            let file = fs::File::options().write(true).open(&path).unwrap();
            file.set_modified(time).unwrap();
            assert!(!inputs.are_current());
        }
    }

    #[test]
    fn an_edit_during_the_computation_spoils_the_result() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let started = SystemTime::now() - std::time::Duration::from_secs(60);
        assert!(!Inputs::record(started, [Input::File(file.path().into())]).are_current());
    }
}
