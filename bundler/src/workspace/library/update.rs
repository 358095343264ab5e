//! Brings a workspace's library to this release, wholly or not at all.

use super::check::compile_errors;
use super::conflicts::Conflicts;
use super::interrupted;
use super::items::OnConflict;
use super::location::library_of;
use super::plan::{Change, FilePlan, Versions};
use super::release::{Files, RECORD, Release};
use super::snapshot::Snapshot;
use super::swap::Swap;
use crate::system::files::unused_path;
use crate::system::terminal::shown;
use crate::toolchain::announced;
use crate::workspace::root::{Workspace, lock};
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::path::{Path, PathBuf};

const CONFLICTS: &str = "library-conflicts";
const BACKUP: &str = "library-backup";
const BACKUP_DRAFT: &str = ".ladder-backup";

pub struct Update {
    pub library: PathBuf,
    /// In the order of [`Change`].
    pub plans: Vec<FilePlan>,
    root: PathBuf,
    old: Snapshot,
    conflicts: Conflicts,
    /// What to write as the library's record, if that changes.
    record: Option<String>,
    is_forced: bool,
}

pub enum UpdateEnd {
    Current,
    /// With the folder that has the library as it was.
    Done(PathBuf),
    /// Nothing was changed. With the folder in which to settle the conflicts.
    Blocked(PathBuf),
    /// Nothing was changed, as the result would not compile. With rustc's errors.
    Broken(String),
}

impl Update {
    /// Ends an update that was killed, and keeps others out until the result is dropped.
    pub fn prepare(workspace: &Workspace) -> Result<File> {
        let library = library_of(workspace)?;
        let swap = Swap::of(&library);
        ensure_library(swap.readable(), workspace)?;
        // Workspaces that share the library must take the same lock.
        let lock = match library.parent().and_then(Workspace::at) {
            Some(holder) => holder.lock()?,
            None => lock(&library.with_file_name(".ladder-lock"))?,
        };
        swap.recover(|replaced| {
            let backup = shown(&back_up(replaced, &workspace.root)?);
            log::info!(target: "Finishing", "an update that was interrupted; what it replaces is kept in {backup}");
            Ok(())
        })?;
        let old = Snapshot::of(&library)?;
        if let Some(new) = interrupted::completed(&old)? {
            log::info!(target: "Finishing", "an update that was interrupted");
            let committed = swap.stage(&new).and_then(|_| swap.commit(&old, &new));
            committed.and(swap.discard())?;
        }
        Ok(lock)
    }

    /// Writes nothing. With `is_forced`, the release wins each conflict.
    pub fn plan(workspace: &Workspace, is_forced: bool) -> Result<Self> {
        let library = library_of(workspace)?;
        let swap = Swap::of(&library);
        ensure_library(swap.readable(), workspace)?;
        let old = Snapshot::of(swap.readable())?;
        let old = interrupted::completed(&old)?.unwrap_or(old);

        let (first, new) = (Release::first()?, Release::current()?);
        let recorded = old.get(RECORD).map(Release::from_record).transpose();
        let recorded = recorded.with_context(|| {
            let path = shown(&library.join(RECORD));
            format!("{path} is damaged: restore it, or delete it")
        })?;
        let releases = [recorded.as_ref().unwrap_or(&first), &new];
        let is_released = |name: &str| releases.iter().any(|it| it.files.contains_key(name));
        let users = old.sources(&library, is_released)?;
        let origin = recorded
            .as_ref()
            .or_else(|| most_like(&users, [&new, &first]));
        let origin = origin
            .with_context(|| format!("{} is not a copy of ladder's library", shown(&library)))?;
        ensure!(
            origin.version <= new.version || is_forced,
            "the library comes from ladder {}, and this is ladder {}: install the newer one",
            origin.version,
            new.version
        );

        let versions = |on_conflict| Versions {
            old: &origin.files,
            users: &users,
            new: &new.files,
            on_conflict,
        };
        let conflicts = Conflicts::in_folder(workspace.root.join(CONFLICTS));
        let mut plans = versions(OnConflict::Mark).plans();
        plans.iter_mut().try_for_each(|it| conflicts.settle(it))?;
        if is_forced {
            for forced in versions(OnConflict::TakeNew).plans() {
                let is_open =
                    |plan: &&mut FilePlan| plan.change.is_marked() || plan.change == Change::Kept;
                let plan = plans.iter_mut().find(|plan| plan.path == forced.path);
                if let Some(plan) = plan.filter(is_open) {
                    *plan = forced;
                }
            }
        }
        plans.sort_by(|a, b| (a.change, &a.path).cmp(&(b.change, &b.path)));
        let is_recorded = recorded.is_some_and(|it| it.files == new.files);
        Ok(Self {
            library,
            plans,
            root: workspace.root.clone(),
            old,
            conflicts,
            record: (!is_recorded).then(|| new.record()).transpose()?,
            is_forced,
        })
    }

    pub fn is_blocked(&self) -> bool {
        !self.is_forced && self.plans.iter().any(|it| it.change >= Change::Conflict)
    }

    pub fn is_needed(&self) -> bool {
        self.plans.iter().any(|plan| plan.change != Change::Kept)
    }

    /// The caller holds the lock of [`Self::prepare`].
    pub fn run(mut self) -> Result<UpdateEnd> {
        if self.is_blocked() {
            self.conflicts.ask(&self.plans)?;
            return Ok(UpdateEnd::Blocked(self.conflicts.folder));
        }
        let new = self.result();
        if !self.is_needed() {
            // At most the record changes, which is one file.
            new.write_over(&self.old, &self.library)?;
            return Ok(UpdateEnd::Current);
        }
        let swap = Swap::of(&self.library);
        let end = self.replace(&swap, &new);
        swap.discard().and(end)
    }

    fn result(&self) -> Snapshot {
        let mut new = self.old.clone();
        for plan in self.plans.iter().filter(|it| it.change != Change::Kept) {
            new.set_text(&plan.path, plan.after.as_deref());
            if let Some(from) = &plan.from {
                new.set_text(from, None);
            }
        }
        if let Some(record) = &self.record {
            new.set_text(RECORD, Some(record));
        }
        new
    }

    fn replace(&self, swap: &Swap, new: &Snapshot) -> Result<UpdateEnd> {
        let staged = swap.stage(new)?;
        // The user's code may lean on private items that are gone.
        if !self.is_forced && self.plans.iter().any(|it| it.change >= Change::Kept) {
            let check = || compile_errors(staged, &self.library, &self.root);
            let errors = announced("Checking", "that your code fits the new library", check);
            let errors = errors.context("cannot check the new library, so nothing was changed")?;
            if let Some(errors) = errors {
                return Ok(UpdateEnd::Broken(errors));
            }
        }
        ensure!(
            Snapshot::of(&self.library)? == self.old,
            "{} was edited meanwhile, so nothing was changed: run `update` again",
            shown(&self.library)
        );
        let backup = back_up(&self.old, &self.root)?;
        swap.commit(&self.old, new)?;
        self.conflicts.move_to(backup.join(CONFLICTS))?;
        Ok(UpdateEnd::Done(backup))
    }
}

fn ensure_library(folder: &Path, workspace: &Workspace) -> Result<()> {
    ensure!(
        folder.join("Cargo.toml").is_file() && !workspace.root.starts_with(folder),
        "there is no library to update in {}",
        shown(folder)
    );
    Ok(())
}

/// The release that a library without a record comes from: the first one, unless the record was lost.
fn most_like<'a>(users: &Files, releases: [&'a Release; 2]) -> Option<&'a Release> {
    let likeness = |release: &&Release| {
        let kept = || release.files.iter().filter(|it| users.contains_key(it.0));
        (
            kept().filter(|it| users[it.0] == *it.1).count(),
            kept().count(),
        )
    };
    // Every library has a `Cargo.toml` and a `lib.rs`.
    let related = releases.into_iter().filter(|it| likeness(it).1 > 2);
    related.max_by_key(likeness)
}

/// The backup gets its name only when it is whole.
fn back_up(library: &Snapshot, root: &Path) -> Result<PathBuf> {
    let (draft, backup) = (root.join(BACKUP_DRAFT), unused_path(&root.join(BACKUP)));
    let discard = || drop(fs_err::remove_dir_all(&draft));
    discard();
    library.write_to(&draft).inspect_err(|_| discard())?;
    fs_err::rename(&draft, &backup)?;
    Ok(backup)
}
