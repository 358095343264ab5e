//! Changes many files as one: until the journal is closed, a later run can undo them.

use super::release::stays_inside;
use crate::system::files::atomic::{self, Durability};
use crate::system::files::{cannot_read, cannot_write};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const FILE: &str = ".update.json";

/// `None` for no file.
#[derive(Serialize, Deserialize)]
struct Entry {
    path: String,
    before: Option<String>,
    after: Option<String>,
}

pub struct Journal {
    library: PathBuf,
    entries: Vec<Entry>,
}

impl Journal {
    /// The journal of a run that was killed.
    pub fn left_in(library: &Path) -> Result<Option<Self>> {
        let path = library.join(FILE);
        let Some(text) = contents(&path)? else {
            return Ok(None);
        };
        let mut entries: Vec<Entry> =
            serde_json::from_str(&text).with_context(|| cannot_read(&path))?;
        entries.retain(|entry| stays_inside(&entry.path));
        let library = library.to_owned();
        Ok(Some(Self { library, entries }))
    }

    /// Notes the changes without making them. A file keeps its kind of line ends.
    pub fn open(library: &Path, changes: Vec<(String, Option<String>)>) -> Result<Self> {
        let mut entries = Vec::new();
        for (path, mut after) in changes {
            let before = contents(&library.join(&path))?;
            if before.as_ref().is_some_and(|text| text.contains("\r\n")) {
                after = after.map(|text| text.replace('\n', "\r\n"));
            }
            entries.push(Entry {
                path,
                before,
                after,
            });
        }
        let bytes = serde_json::to_vec(&entries)?;
        atomic::replace(&library.join(FILE), &bytes, Durability::Precious)?;
        let library = library.to_owned();
        Ok(Self { library, entries })
    }

    pub fn apply(&self) -> Result<()> {
        let mut entries = self.entries.iter();
        entries.try_for_each(|entry| self.put(&entry.path, &entry.after))
    }

    /// A file that the user has edited since stays as it is.
    pub fn undo(self) -> Result<()> {
        for entry in self.entries.iter().rev() {
            if contents(&self.library.join(&entry.path))? == entry.after {
                self.put(&entry.path, &entry.before)?;
            }
        }
        self.close()
    }

    pub fn close(self) -> Result<()> {
        let path = self.library.join(FILE);
        fs::remove_file(&path).with_context(|| cannot_write(&path))
    }

    fn put(&self, name: &str, text: &Option<String>) -> Result<()> {
        let path = self.library.join(name);
        if let Some(text) = text {
            return atomic::replace(&path, text.as_bytes(), Durability::Regenerable);
        }
        if path.exists() {
            fs::remove_file(&path).with_context(|| cannot_write(&path))?;
        }
        // This fails for a folder that is not empty.
        let mut folders = path.ancestors().skip(1);
        folders.find(|folder| *folder == self.library || fs::remove_dir(folder).is_err());
        Ok(())
    }
}

fn contents(path: &Path) -> Result<Option<String>> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).with_context(|| cannot_read(path)),
    }
}
