//! Notices the changes to local files that Cargo misses.
//!
//! Cargo compares only times, so it keeps its old output when a file is replaced by an older one,
//! as by `mv` of a backup or by unzipping.

use crate::toolchain::cache::{self, Input, Key};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const CACHE_KIND: &str = "built-from";

/// What Cargo has built one workspace's local packages from.
#[derive(Serialize, Deserialize)]
pub struct RebuildGuard {
    key: Key,
    /// Changes whenever Cargo's earlier output cannot be trusted.
    pub generation: Key,
    inputs: BTreeSet<Input>,
    contents: BTreeMap<PathBuf, Key>,
    closed: SystemTime,
}

impl RebuildGuard {
    pub fn open(workspace_root: &Path, build_folder: &Path) -> Self {
        let key = cache::key(&(workspace_root, build_folder));
        let trusted = cache::load::<Self>(CACHE_KIND, key).filter(|it| !it.has_hidden_change());
        trusted.unwrap_or_else(|| Self {
            key,
            generation: cache::key(&(key, SystemTime::now())),
            inputs: BTreeSet::new(),
            contents: BTreeMap::new(),
            closed: SystemTime::now(),
        })
    }

    /// Adds what a build has just read.
    pub fn close(mut self, inputs: impl Iterator<Item = Input>) {
        self.inputs.extend(inputs);
        self.contents = self.present_contents();
        self.closed = SystemTime::now();
        cache::store(CACHE_KIND, self.key, &self);
    }

    fn present_contents(&self) -> BTreeMap<PathBuf, Key> {
        let files = self.inputs.iter().flat_map(Input::files);
        files
            .map(|file| (file.clone(), Input::File(file).fingerprint()))
            .collect()
    }

    fn has_hidden_change(&self) -> bool {
        let present = self.present_contents();
        let looks_new = |file: &PathBuf| {
            let modified = file.metadata().and_then(|it| it.modified());
            modified.is_ok_and(|time| time > self.closed)
        };
        let mut files = present.keys().chain(self.contents.keys());
        files.any(|file| present.get(file) != self.contents.get(file) && !looks_new(file))
    }
}
