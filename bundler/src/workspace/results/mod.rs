//! A problem's passes, submissions and best scores. They are the user's data, kept in its folder.

mod bests;
mod json;
mod released;
mod revision;
mod score;

pub use bests::Bests;
pub use score::Score;

use super::problem::Problem;
use super::settings::{Scoring, Settings};
use super::task::Task;
use crate::bundle::Bundle;
use crate::system::files::atomic::{self, Durability};
use crate::system::files::cannot_write;
use crate::toolchain::cache;
use anyhow::{Context, Result};
use revision::{Revision, solution_key};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;

pub const FILE: &str = "ladder-results.json";

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    /// Never judged.
    New,
    Failing,
    Passing,
    Submitted,
    /// The solution has changed since it was judged.
    Edited,
}

/// A stored format: the results of each solution in a folder, by [`solution_key`].
type Stored = BTreeMap<String, Results>;

/// Those of one solution. They hold no time, so that a repeated run changes nothing.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Results {
    /// At any time.
    pub has_passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_run: Option<Run>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_submission: Option<Submission>,
    #[serde(skip_serializing_if = "Bests::is_empty")]
    best_scores: Bests,
    /// What a later release has written.
    #[serde(flatten)]
    unknown: BTreeMap<String, serde_json::Value>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Run {
    passed: bool,
    sources: Revision,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Submission {
    /// A fingerprint.
    bundle: String,
    #[serde(flatten)]
    run: Run,
}

impl Results {
    pub fn of(problem: &Problem) -> Result<Self> {
        Ok(take(&mut json::read(&problem.folder.join(FILE))?, problem))
    }

    pub fn state(&self, problem: &Problem) -> State {
        let Some(run) = &self.last_run else {
            return State::New;
        };
        if !run.sources.is_current(problem) {
            return State::Edited;
        }
        // A case that fails after a clean submission is news.
        let is_submitted = self.last_submission.as_ref().is_some_and(|submission| {
            submission.run.sources.is_same(&run.sources) && (run.passed || !submission.run.passed)
        });
        match (is_submitted, run.passed) {
            (true, _) => State::Submitted,
            (false, true) => State::Passing,
            (false, false) => State::Failing,
        }
    }

    /// Whether the solution, as it is now, passed its last run.
    pub fn passes(&self, problem: &Problem) -> bool {
        (self.last_run.as_ref()).is_some_and(|run| run.passed && run.sources.is_current(problem))
    }

    pub fn was_last_submitted(&self, bundle: &Bundle) -> bool {
        let fingerprint = Settings::fingerprint(bundle.text.as_bytes());
        (self.last_submission.as_ref()).is_some_and(|it| it.bundle == fingerprint)
    }
}

/// Notes a run on the problem's own cases. `inputs` are the bundle's, if there is one.
pub fn record_run(task: &Task, inputs: &[PathBuf], passed: bool) {
    let sources = Revision::read(task.problem, inputs, task.started);
    update_or_warn(task.problem, |results| {
        results.has_passed |= passed;
        results.last_run = Some(Run { passed, sources });
    });
}

pub fn record_submission(task: &Task, bundle: &Bundle) {
    let sources = Revision::read(task.problem, &bundle.inputs, task.started);
    update_or_warn(task.problem, |results| {
        let last = results.last_run.as_ref();
        let passed = last.is_some_and(|run| run.passed && run.sources == sources);
        let run = Run { passed, sources };
        results.last_run = Some(run.clone());
        let bundle = Settings::fingerprint(bundle.text.as_bytes());
        results.last_submission = Some(Submission { bundle, run });
    });
}

/// With those that the last release kept.
pub fn best_scores(problem: &Problem, scoring: Scoring) -> Result<Bests> {
    let mut bests = Results::of(problem)?.best_scores;
    for old in released::best_scores(problem)? {
        bests.merge(&old, scoring);
    }
    Ok(bests)
}

/// Keeps those that beat the stored ones.
pub fn record_scores(problem: &Problem, scoring: Scoring, scores: &Bests) -> Result<()> {
    update(problem, |results| {
        results.best_scores.merge(scores, scoring)
    })
}

/// A verdict or a submission stands even if it cannot be noted.
fn update_or_warn(problem: &Problem, change: impl FnOnce(&mut Results)) {
    if let Err(error) = update(problem, change) {
        log::warn!("this result is not kept: {error:#}");
    }
}

/// Reads the file again under a lock, so that runs which overlap lose nothing.
fn update(problem: &Problem, change: impl FnOnce(&mut Results)) -> Result<()> {
    // In the cache, so that the user's folder gains only one file.
    let lock_path = cache::build_folder(cache::key(FILE))?.join("lock");
    let lock = File::create(&lock_path).and_then(|file| file.lock().map(|()| file));
    let _lock = lock.with_context(|| cannot_write(&lock_path))?;

    let path = problem.folder.join(FILE);
    let before: Stored = json::read(&path)?;
    let mut stored = before.clone();
    let mut results = take(&mut stored, problem);
    change(&mut results);
    stored.insert(solution_key(problem), results);
    if stored == before {
        return Ok(());
    }
    let text = serde_json::to_string_pretty(&stored)?
        + "
";
    atomic::replace(&path, text.as_bytes(), Durability::Precious)
}

/// The problem's entry, under its own name or under the one that its file had before.
fn take(stored: &mut Stored, problem: &Problem) -> Results {
    let key = solution_key(problem);
    let was_renamed = |(old, results): &(&String, &Results)| {
        let run = results.last_run.as_ref();
        run.is_some_and(|run| run.sources.has_moved(old, problem))
    };
    let mut results = stored.remove(&key).unwrap_or_else(|| {
        let old = stored.iter().find(was_renamed).map(|(old, _)| old.clone());
        let Some((old, mut results)) = old.and_then(|old| stored.remove_entry(&old)) else {
            return Results::default();
        };
        if let Some(run) = &mut results.last_run {
            run.sources.rename(&old, &key);
        }
        results
    });
    if !results.has_passed
        && let Some(time) = released::last_pass(problem)
    {
        results.has_passed = true;
        let sources = Revision::read(problem, &[], time);
        results.last_run.get_or_insert(Run {
            passed: true,
            sources,
        });
    }
    results
}
