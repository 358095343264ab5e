//! Adds problems to a workspace. Nothing that exists is overwritten.

use super::cases::{Cases, Sample};
use super::layout::{MANIFEST, SAMPLES, SOLUTION};
use super::problem::Problem;
use super::root::Workspace;
use super::settings::{FileName, Settings};
use super::targets::Targets;
use super::template::Template;
use crate::system::files::{atomic, cannot_read, cannot_write};
use crate::system::terminal::shown;
use anyhow::{Context, Result, anyhow, ensure};
use std::fs;
use std::path::PathBuf;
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

    /// The solutions are written last, as they are what makes a problem: an interrupted run can be repeated.
    pub(super) fn create_locked(
        &self,
        names: &[String],
        draft: &Draft,
    ) -> Result<Vec<Result<Problem>>> {
        let template = Template::load(&self.root)?;
        let mut targets = Targets::load(self.root.join(MANIFEST))?;
        let begin = |name: &String| self.begin(name, draft).inspect(|_| targets.add(name));
        let begun: Vec<_> = names.iter().map(begin).collect();
        if begun.iter().any(Result::is_ok) {
            targets.save()?;
        }
        let finish = |(name, begun): (&String, Result<Unfinished>)| {
            let mut unfinished = begun?;
            let source = template.filled(&[
                ("name", name),
                ("title", draft.text_of("title").unwrap_or(name)),
                ("url", draft.text_of("url").unwrap_or_default()),
            ]);
            let solution = unfinished.folder.join(SOLUTION);
            atomic::create(&solution, source.as_bytes())?;
            unfinished.is_disposable = false;
            self.problem(name).with_context(|| cannot_read(&solution))
        };
        Ok(names.iter().zip(begun).map(finish).collect())
    }

    /// Writes all of a problem but its solution.
    fn begin(&self, name: &str, draft: &Draft) -> Result<Unfinished> {
        FileName::try_from(name.to_owned())
            .map_err(|why| anyhow!("{name:?} cannot name a problem: {why}"))?;
        let folder = self.solutions().join(name);
        let [solution, samples, settings] =
            [SOLUTION, SAMPLES, Settings::FILE].map(|name| folder.join(name));
        ensure!(!solution.exists(), "{} exists already", shown(&solution));
        let unfinished = Unfinished {
            is_disposable: folder.symlink_metadata().is_err(),
            folder,
        };
        fs::create_dir_all(&samples).with_context(|| cannot_write(&unfinished.folder))?;
        Cases::in_folder(samples).add_all(&draft.samples)?;
        if !settings.exists() {
            atomic::create(&settings, draft.settings_text().as_bytes())?;
        }
        Ok(unfinished)
    }
}

/// A problem's folder, which an error removes again if we have made it.
struct Unfinished {
    folder: PathBuf,
    is_disposable: bool,
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        if self.is_disposable {
            let _ = fs::remove_dir_all(&self.folder);
        }
    }
}
