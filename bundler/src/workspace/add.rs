//! Adds problems to a workspace. Nothing that exists is overwritten.

use super::layout::{MANIFEST, SAMPLES, SOLUTION};
use super::problem::Problem;
use super::root::Workspace;
use super::samples::{Sample, Store};
use super::settings::{FileName, Settings};
use super::targets::Targets;
use super::template::Template;
use crate::system::files::{atomic, cannot_read, cannot_write};
use crate::system::terminal::shown;
use anyhow::{Context, Result, anyhow, ensure};
use std::fs;
use toml_edit::Value;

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

    pub(super) fn create_locked(
        &self,
        names: &[String],
        draft: &Draft,
    ) -> Result<Vec<Result<Problem>>> {
        let template = Template::load(&self.root)?;
        let mut targets = Targets::load(self.root.join(MANIFEST))?;
        let write = |name: &String| self.write_problem(name, draft, &template);
        let problems: Vec<_> = names.iter().map(write).collect();
        for problem in problems.iter().flatten() {
            targets.add(&problem.name);
        }
        if problems.iter().any(Result::is_ok) {
            let saved = targets.save();
            saved.context("the problem is made, but editors will not know of it")?;
        }
        Ok(problems)
    }

    /// The solution is written last, as it is what makes a problem: an interrupted run can be repeated.
    fn write_problem(&self, name: &str, draft: &Draft, template: &Template) -> Result<Problem> {
        FileName::try_from(name.to_owned())
            .map_err(|why| anyhow!("{name:?} cannot name a problem: {why}"))?;
        let folder = self.solutions().join(name);
        let solution = folder.join(SOLUTION);
        ensure!(!solution.exists(), "{} exists already", shown(&solution));
        let source = template.filled(&[
            ("name", name),
            ("title", draft.text_of("title").unwrap_or(name)),
            ("url", draft.text_of("url").unwrap_or_default()),
        ]);
        let was_absent = folder.symlink_metadata().is_err();
        let write = || {
            fs::create_dir_all(folder.join(SAMPLES)).with_context(|| cannot_write(&folder))?;
            Store::Folder(folder.join(SAMPLES)).add_all(&draft.samples)?;
            let settings = folder.join(Settings::FILE);
            if !settings.exists() {
                atomic::create(&settings, draft.settings_text().as_bytes())?;
            }
            atomic::create(&solution, source.as_bytes())
        };
        write().inspect_err(|_| {
            if was_absent {
                let _ = fs::remove_dir_all(&folder);
            }
        })?;
        self.problem(name).with_context(|| cannot_read(&solution))
    }
}
