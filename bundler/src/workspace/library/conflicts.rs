//! The folder in which the user settles conflicts, so that the library itself always compiles.

use super::items::MARKER;
use super::plan::{Change, FilePlan};
use super::release::{Files, with_lf};
use crate::system::files::atomic::{self, Durability};
use crate::system::files::{text, unused_path};
use crate::system::terminal::shown;
use anyhow::Result;
use fs_err as fs;
use std::path::PathBuf;

/// The texts as we wrote them. An answer to another question than today's does not count.
const ASKED: &str = ".asked.json";

pub struct Conflicts {
    pub folder: PathBuf,
    asked: Files,
}

impl Conflicts {
    pub fn in_folder(folder: PathBuf) -> Self {
        let bytes = fs::read(folder.join(ASKED)).unwrap_or_default();
        let asked = serde_json::from_slice(&bytes).unwrap_or_default();
        Self { folder, asked }
    }

    fn was_asked(&self, plan: &FilePlan) -> bool {
        self.asked.get(&plan.path) == plan.after.as_ref()
    }

    /// Takes the user's text for a conflict, once that has no marker left.
    pub fn settle(&self, plan: &mut FilePlan) -> Result<()> {
        let file = self.folder.join(&plan.path);
        if !plan.change.is_marked() || !self.was_asked(plan) || !file.exists() {
            return Ok(());
        }
        let text = with_lf(&text::read_unicode(&file)?);
        let is_marker = |line: &str| {
            [MARKER, "|||||||", ">>>>>>>"]
                .iter()
                .any(|it| line.starts_with(it))
        };
        if !text.lines().any(is_marker) {
            (plan.change, plan.after) = match text.trim() {
                "" => (Change::Removed, None),
                _ => (Change::Merged, Some(text)),
            };
        }
        Ok(())
    }

    /// Writes each conflict for the user to edit. What they have typed there stays.
    pub fn ask(&mut self, plans: &[FilePlan]) -> Result<()> {
        for plan in plans.iter().filter(|it| it.change.is_marked()) {
            let file = self.folder.join(&plan.path);
            if let Ok(stored) = fs::read(&file) {
                if self.was_asked(plan) {
                    continue;
                }
                if self.asked.get(&plan.path).map(String::as_bytes) != Some(&stored) {
                    let copy = unused_path(&file.with_added_extension("old"));
                    atomic::replace(&copy, &stored, Durability::Precious)?;
                    log::warn!(
                        "{} has changed since the last try; your work on that is kept as {}",
                        plan.path,
                        shown(&copy)
                    );
                }
            }
            let marked = plan.after.clone().unwrap_or_default();
            atomic::replace(&file, marked.as_bytes(), Durability::Regenerable)?;
            self.asked.insert(plan.path.clone(), marked);
            let asked = serde_json::to_vec(&self.asked)?;
            atomic::replace(&self.folder.join(ASKED), &asked, Durability::Regenerable)?;
        }
        Ok(())
    }

    /// Only a folder that we made is moved.
    pub fn move_to(&self, place: PathBuf) -> Result<()> {
        if self.asked.is_empty() {
            return Ok(());
        }
        Ok(fs::rename(&self.folder, unused_path(&place))?)
    }
}
