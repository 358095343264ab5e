//! Adds problems and samples. Nothing that exists is overwritten.

use super::init::{TEMPLATE, TEMPLATE_FILE};
use super::names::{first_free, slug};
use super::samples::{Sample, add_sample, add_samples};
use super::{MANIFEST, Problem, SAMPLES, SOLUTION, Workspace, targets};
use crate::system::files::{atomic, cannot_read, cannot_write};
use crate::system::terminal::shown;
use crate::workspace::settings::{FileName, Settings};
use anyhow::{Context, Result, anyhow, ensure};
use std::fs::{self, File};
use std::path::PathBuf;
use toml_edit::Value;

/// What a new problem starts with.
#[derive(Default)]
pub struct Draft {
    pub settings: Vec<(&'static str, Value)>,
    pub samples: Vec<Sample>,
}

impl Draft {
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
    pub fn create(&self, name: &str, draft: &Draft) -> Result<Problem> {
        let FileName(name) = name
            .to_owned()
            .try_into()
            .map_err(|why| anyhow!("{name:?} cannot name a problem: {why}"))?;
        let _lock = self.lock()?;
        self.write_problem(&name, draft)
    }

    /// Makes the problem at `url`, under a name like `title`. If it exists, as `is_at` tells from a URL
    /// and a title, it only gains the samples that it lacks. Returns the problem and whether it is new.
    pub fn import(
        &self,
        title: &str,
        url: &str,
        draft: &Draft,
        is_at: impl Fn(&str, Option<&str>) -> bool,
    ) -> Result<(Problem, bool)> {
        let _lock = self.lock()?;
        let is_same = |problem: &Problem| match Settings::load(&problem.folder) {
            Ok(settings) => settings
                .url
                .is_some_and(|url| is_at(&url, settings.title.as_deref())),
            Err(_) => fs::read_to_string(problem.folder.join(Settings::FILE))
                .is_ok_and(|text| text.contains(&format!("\"{url}\""))),
        };
        if let Some(problem) = self.problems()?.into_iter().find(is_same) {
            add_samples(&problem.samples(), &draft.samples)?;
            return Ok((problem, false));
        }
        let name: String = slug(title, char::is_alphanumeric)
            .chars()
            .take(48)
            .collect();
        let name = if name.is_empty() {
            "problem"
        } else {
            name.trim_end_matches('-')
        };
        let name = first_free(name, |name| {
            self.solutions().join(name).symlink_metadata().is_err()
        });
        Ok((self.write_problem(&name, draft)?, true))
    }

    /// Saves `sample` under the first free number after `prefix`, unless the problem has its input. Returns the input's file.
    pub fn add_sample(&self, problem: &Problem, prefix: &str, sample: &Sample) -> Result<PathBuf> {
        let _lock = self.lock()?;
        add_sample(&problem.samples(), prefix, sample)
    }

    /// The solution is written last, as it is what makes a problem: an interrupted run can be repeated.
    fn write_problem(&self, name: &str, draft: &Draft) -> Result<Problem> {
        let folder = self.solutions().join(name);
        ensure!(
            !folder.join(SOLUTION).exists(),
            "{} exists already",
            shown(&folder.join(SOLUTION))
        );
        let template = match self.root.join(TEMPLATE_FILE) {
            path if path.exists() => fs::read(&path).with_context(|| cannot_read(&path))?,
            _ => TEMPLATE.into(),
        };
        let was_absent = folder.symlink_metadata().is_err();
        let write = || {
            fs::create_dir_all(folder.join(SAMPLES)).with_context(|| cannot_write(&folder))?;
            add_samples(&folder.join(SAMPLES), &draft.samples)?;
            if !folder.join(Settings::FILE).exists() {
                atomic::create(
                    &folder.join(Settings::FILE),
                    draft.settings_text().as_bytes(),
                )?;
            }
            targets::register(&self.root.join(MANIFEST), name)?;
            atomic::create(&folder.join(SOLUTION), &template)
        };
        write().inspect_err(|_| {
            if was_absent {
                let _ = fs::remove_dir_all(&folder);
            }
        })?;
        self.existing(name)
    }

    /// Keeps other ladder commands from adding anything until it is dropped.
    fn lock(&self) -> Result<File> {
        let path = self.root.join("target/ladder.lock");
        let lock = || {
            fs::create_dir_all(self.root.join("target"))?;
            let file = File::create(&path)?;
            file.lock().map(|()| file)
        };
        lock().with_context(|| cannot_write(&path))
    }
}
