//! Brings a workspace's library to this release, wholly or not at all.

use super::conflicts::Conflicts;
use super::items::OnConflict;
use super::journal::Journal;
use super::plan::{Change, Step, Versions};
use super::release::{Files, RECORD, Release, with_lf};
use crate::system::files::{cannot_read, cannot_write, file_name, text, unused_path};
use crate::system::terminal::{self, shown};
use crate::toolchain::crate_graph::{announced, check_library};
use crate::workspace::layout::LIBRARY;
use crate::workspace::root::Workspace;
use anyhow::{Context, Error, Result, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

const CONFLICTS: &str = "library-conflicts";
const BACKUP: &str = "library-backup";

pub struct Update {
    pub library: PathBuf,
    /// In the order of [`Change`].
    pub steps: Vec<Step>,
    conflicts: Conflicts,
    /// What to write as the library's record, if that changes.
    record: Option<String>,
    is_forced: bool,
    _lock: File,
}

pub enum Outcome {
    Current,
    /// With the folder that has the library as it was.
    Done(PathBuf),
    /// Nothing was changed. With the folder in which to settle the conflicts.
    Blocked(PathBuf),
    /// Nothing was changed, as the result would not compile.
    Broken(Error),
}

impl Update {
    /// With `is_forced`, the release wins each conflict.
    pub fn plan(workspace: &Workspace, is_forced: bool) -> Result<Self> {
        let library = workspace.root.join(LIBRARY);
        ensure!(
            library.join("Cargo.toml").is_file(),
            "there is no library to update in {}",
            shown(&library)
        );
        let lock = workspace.lock()?;
        if let Some(journal) = Journal::left_in(&library)? {
            terminal::status("Undoing", "an update that was interrupted");
            journal.undo()?;
        }
        let new = Release::current()?;
        let recorded = Release::recorded_in(&library)?;
        let is_recorded = recorded.as_ref().is_some_and(|old| old.files == new.files);
        let first = Release::first()?;
        let users = sources_in(&library, &[recorded.as_ref().unwrap_or(&first), &new])?;
        // Without a record, it is the first release's copy, unless the record was lost.
        let shared = |it: &Release| {
            it.files
                .iter()
                .filter(|it| users.get(it.0) == Some(it.1))
                .count()
        };
        let guessed = if shared(&new) > shared(&first) {
            &new
        } else {
            &first
        };
        let old = recorded.as_ref().unwrap_or(guessed);
        ensure!(
            old.version <= new.version || is_forced,
            "the library comes from ladder {}, and this is ladder {}: install the newer one",
            old.version,
            new.version
        );
        let versions = |on_conflict| Versions {
            old: &old.files,
            users: &users,
            new: &new.files,
            on_conflict,
        };
        let conflicts = Conflicts::in_folder(workspace.root.join(CONFLICTS));
        let mut steps = versions(OnConflict::Mark).steps();
        steps.iter_mut().try_for_each(|it| conflicts.settle(it))?;
        if is_forced {
            for forced in versions(OnConflict::TakeNew).steps() {
                let is_open = |step: &Step| step.change.is_marked() || step.after.is_none();
                let step = steps.iter_mut().find(|step| step.path == forced.path);
                if let Some(step) =
                    step.filter(|step| is_open(step) && step.change != Change::Removed)
                {
                    *step = forced;
                }
            }
        }
        steps.sort_by(|a, b| (a.change, &a.path).cmp(&(b.change, &b.path)));
        Ok(Self {
            library,
            steps,
            conflicts,
            record: (!is_recorded).then(|| new.record()).transpose()?,
            is_forced,
            _lock: lock,
        })
    }

    pub fn is_blocked(&self) -> bool {
        !self.is_forced && self.steps.iter().any(|it| it.change >= Change::Conflict)
    }

    pub fn is_needed(&self) -> bool {
        self.steps.iter().any(|step| step.change != Change::Kept)
    }

    pub fn run(mut self) -> Result<Outcome> {
        if self.is_blocked() {
            self.conflicts.ask(&self.steps)?;
            return Ok(Outcome::Blocked(self.conflicts.folder));
        }
        let backup = self.is_needed().then(|| self.back_up()).transpose()?;
        let journal = Journal::open(&self.library, self.changes())?;
        let checked = journal.apply().map(|()| self.check());
        if !matches!(checked, Ok(Ok(()))) {
            journal.undo()?;
            if let Some(backup) = &backup {
                fs::remove_dir_all(backup).with_context(|| cannot_write(backup))?;
            }
        } else {
            journal.close()?;
        }
        match (checked?, backup) {
            (Err(errors), _) => Ok(Outcome::Broken(errors)),
            (Ok(()), None) => Ok(Outcome::Current),
            (Ok(()), Some(backup)) => {
                self.conflicts.move_to(backup.join(CONFLICTS))?;
                Ok(Outcome::Done(backup))
            }
        }
    }

    fn changes(&self) -> Vec<(String, Option<String>)> {
        let steps = || self.steps.iter().filter(|step| step.change != Change::Kept);
        let written = steps().map(|step| (step.path.clone(), step.after.clone()));
        let moved = steps().filter_map(|step| Some((step.from.clone()?, None)));
        let record = self.record.clone().map(|text| (RECORD.into(), Some(text)));
        written.chain(moved).chain(record).collect()
    }

    /// The user's code may lean on private items that are gone.
    fn check(&self) -> Result<()> {
        let has_users_code = self.steps.iter().any(|it| it.change >= Change::Kept);
        if self.is_forced || !has_users_code || !self.is_needed() {
            return Ok(());
        }
        let check = || check_library(&self.library.join("Cargo.toml"));
        announced("Checking", "that your code fits the new library", check)
    }

    fn back_up(&self) -> Result<PathBuf> {
        let backup = unused_path(&self.library.with_file_name(BACKUP));
        for (name, path) in files_in(&self.library)? {
            let copy = backup.join(name);
            let write = || {
                fs::create_dir_all(copy.parent().unwrap_or(&backup))?;
                fs::copy(&path, &copy)
            };
            write().with_context(|| cannot_write(&copy))?;
        }
        Ok(backup)
    }
}

/// Each with its name in [`Files`].
fn files_in(library: &Path) -> Result<Vec<(String, PathBuf)>> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.depth() != 1 || !["target", ".git"].contains(&&*file_name(entry.path()))
    };
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(library)
        .into_iter()
        .filter_entry(is_wanted)
    {
        let path = entry.with_context(|| cannot_read(library))?.into_path();
        if path.is_file() {
            let parts = path
                .strip_prefix(library)?
                .iter()
                .map(|it| it.to_string_lossy());
            files.push((parts.collect::<Vec<_>>().join("/"), path));
        }
    }
    Ok(files)
}

/// The user's version of each file of `releases`, and their own Rust files.
fn sources_in(library: &Path, releases: &[&Release]) -> Result<Files> {
    let mut files = Files::new();
    // By their names, as the walk does not follow a link to a folder.
    for name in releases.iter().flat_map(|release| release.files.keys()) {
        let path = library.join(name);
        if path.is_file() {
            files.insert(name.clone(), with_lf(&text::read_unicode(&path)?));
        }
    }
    for (name, path) in files_in(library)? {
        if name.starts_with("src/") && name.ends_with(".rs") && !files.contains_key(&name) {
            files.insert(name, String::from_utf8_lossy(&text::read(&path)?).into());
        }
    }
    Ok(files)
}
