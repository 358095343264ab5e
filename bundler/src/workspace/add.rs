//! Adds problems to a workspace. Nothing that exists is overwritten.

use super::cases::{Cases, Sample};
use super::layout::{MANIFEST, SAMPLES, SOLUTION};
use super::problem::Problem;
use super::root::Workspace;
use super::settings::{FileName, Settings};
use super::targets::Targets;
use super::template::Template;
use crate::system::files::{atomic, cannot_write};
use crate::system::terminal::shown;
use anyhow::{Context, Result, anyhow, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use toml_edit::Value;

/// In `solutions/`, the problems that are being written.
const UNFINISHED: &str = ".ladder-new";

/// What a new problem starts with.
#[derive(Default)]
pub struct Draft {
    pub settings: Vec<(&'static str, Value)>,
    pub samples: Vec<Sample>,
}

impl Draft {
    fn text_of(&self, key: &str) -> Option<&str> {
        let (_, value) = self.settings.iter().find(|(name, _)| *name == key)?;
        value.as_str()
    }

    /// The settings, then the commonest other ones as comments.
    fn settings_text(&self) -> String {
        let set = self
            .settings
            .iter()
            .map(|(key, value)| format!("{key} = {value}\n"));
        let is_unset = |line: &&str| {
            !self
                .settings
                .iter()
                .any(|(key, _)| line.starts_with(&format!("# {key} ")))
        };
        let hints = include_str!("../../assets/workspace/problem.toml")
            .lines()
            .filter(is_unset);
        set.chain(hints.map(|line| format!("{line}\n"))).collect()
    }
}

impl Workspace {
    /// One name that fails does not stop the others.
    pub fn create(&self, names: &[String], draft: &Draft) -> Result<Vec<Result<Problem>>> {
        let _lock = self.lock()?;
        self.create_locked(names, draft)
    }

    /// A problem appears whole or not at all: its folder is written under a hidden name, and renamed.
    /// A kill can leave only a target without a folder, which the next command removes.
    pub(super) fn create_locked(
        &self,
        names: &[String],
        draft: &Draft,
    ) -> Result<Vec<Result<Problem>>> {
        let template = Template::load(&self.root)?;
        let mut targets = Targets::load(self.root.join(MANIFEST), &HashSet::new())?;
        let discard = || drop(fs_err::remove_dir_all(self.solutions().join(UNFINISHED)));
        discard();
        let begin = |name: &String| self.begin(name, draft).inspect(|_| targets.add(name));
        let begun: Vec<_> = names.iter().map(begin).collect();
        if begun.iter().any(Result::is_ok) {
            targets.save().inspect_err(|_| discard())?;
        }
        let finish = |(name, begun): (&String, Result<PathBuf>)| {
            let (written, folder) = (begun?, self.solutions().join(name));
            ensure_unsolved(&folder)?;
            let source = template.filled(&[
                ("name", name),
                ("title", draft.text_of("title").unwrap_or(name)),
                ("url", draft.text_of("url").unwrap_or_default()),
            ]);
            atomic::create(&written.join(SOLUTION), source.as_bytes())?;
            if written != folder {
                fs_err::rename(written, &folder)?;
            }
            let problem = self.problem(name);
            problem.with_context(|| format!("{} has gone", shown(&folder)))
        };
        let created = names.iter().zip(begun).map(finish).collect();
        discard();
        Ok(created)
    }

    /// Writes all of a problem but its solution, and returns where. A folder that the user has made
    /// is filled in place; it is no problem until it has the solution.
    fn begin(&self, name: &str, draft: &Draft) -> Result<PathBuf> {
        FileName::try_from(name.to_owned())
            .map_err(|why| anyhow!("{name:?} cannot name a problem: {why}"))?;
        let mut folder = self.solutions().join(name);
        ensure_unsolved(&folder)?;
        if folder.symlink_metadata().is_err() {
            folder = self.solutions().join(UNFINISHED).join(name);
        }
        let [samples, settings] = [SAMPLES, Settings::FILE].map(|name| folder.join(name));
        let made = std::fs::create_dir_all(&samples);
        made.with_context(|| cannot_write(&self.solutions().join(name)))?;
        Cases::in_folder(samples).add_all(&draft.samples)?;
        if !settings.exists() {
            atomic::create(&settings, draft.settings_text().as_bytes())?;
        }
        Ok(folder)
    }
}

fn ensure_unsolved(folder: &Path) -> Result<()> {
    let solution = folder.join(SOLUTION);
    ensure!(!solution.exists(), "{} exists already", shown(&solution));
    Ok(())
}
