//! The local judge: runs a compiled solution on a case and gives a verdict.

mod checker;
mod compare;
pub mod compiler;
mod difference;
mod excerpts;
mod helper;
mod prepare;
mod report;
mod samples;
pub mod sandbox;
mod stress;
mod verdict;

pub use helper::{Helper, Role};
pub use prepare::RunOptions;
pub use report::Report;
pub use samples::{Case, find_samples};
pub use stress::{Failure, Stress, Trial};
pub use verdict::{Judgement, Verdict};

use crate::judge::compiler::{Submission, tidy_panics};
use crate::judge::sandbox::{Exceeded, Launch, Outcome, Sandbox};
use crate::system::files::{cannot_read, cannot_write, text};
use crate::workspace::settings::FileName;
use anyhow::{Context, Result};
use checker::Checker;
use compare::Rules;
use excerpts::excerpt;
use std::borrow::Cow;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

enum Method {
    Compare(Rules),
    Check(Checker),
    Interact(Checker),
}

pub struct Judge<'a> {
    pub submission: Submission<'a>,
    solution: Launch,
    method: Method,
    input_file: Option<FileName>,
    output_file: Option<FileName>,
    /// Shared by runs in parallel, and held by a run that must be alone.
    machine: RwLock<()>,
}

impl Judge<'_> {
    pub fn is_interactive(&self) -> bool {
        matches!(self.method, Method::Interact(_))
    }

    /// Runs that share the cores slow each other down, so one that needs over half its time is
    /// stopped and repeated alone: only then can it get `TLE`.
    pub fn judge_among_others(&self, sandbox: &mut Sandbox, case: &Case) -> Result<Judgement> {
        let mut hurried = self.solution.clone();
        hurried.limits.cpu /= 2;
        hurried.limits.wall /= 4;
        let judgement = self.beside_others(|| self.attempt(sandbox, case, hurried))?;
        if judgement.verdict != Verdict::TimeLimit {
            return Ok(judgement);
        }
        self.judge_alone(sandbox, case)
    }

    pub fn judge_alone(&self, sandbox: &mut Sandbox, case: &Case) -> Result<Judgement> {
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        self.attempt(sandbox, case, self.solution.clone())
    }

    /// For work that must wait while a run is alone.
    pub fn beside_others<T>(&self, work: impl FnOnce() -> T) -> T {
        let _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    fn attempt(
        &self,
        sandbox: &mut Sandbox,
        case: &Case,
        mut solution: Launch,
    ) -> Result<Judgement> {
        solution.folder = sandbox.empty_folder("solution")?;
        let case = Case {
            name: case.name.clone(),
            input: cleaned(&case.input, sandbox.path("clean.in"))?,
            answer: case.answer.clone(),
        };
        match &self.method {
            Method::Compare(rules) => {
                self.run_and_check(sandbox, &case, solution, |_, answer, output| {
                    let (answer, output) = (
                        text::read(answer)?,
                        fs::read(output).with_context(|| cannot_read(output))?,
                    );
                    Ok(match rules.first_difference(&answer, &output) {
                        None => (Verdict::Accepted, String::new()),
                        Some(at) => (
                            Verdict::WrongAnswer,
                            difference::describe(rules, &answer, &output, at),
                        ),
                    })
                })
            }
            Method::Check(checker) => {
                self.run_and_check(sandbox, &case, solution, |sandbox, _, output| {
                    checker.check(sandbox, &case, output)
                })
            }
            Method::Interact(interactor) => {
                let dialogue =
                    sandbox.converse(solution, interactor.as_interactor(sandbox, &case)?)?;
                let ruling = interactor.ruling(sandbox, &dialogue.interactor);
                // Once the interactor has given up, the solution's crash or wait is only a consequence.
                let is_settled = dialogue.interactor_ended_first
                    && ruling.0 != Verdict::Accepted
                    && dialogue.solution.exceeded != Some(Exceeded::Output);
                let ruling = self
                    .failure(&dialogue.solution)
                    .filter(|_| !is_settled)
                    .unwrap_or(ruling);
                Ok(Judgement {
                    transcript: dialogue.transcript,
                    ..self.judgement(&dialogue.solution, ruling)
                })
            }
        }
    }

    /// `check` gets the files of the answer and the output.
    fn run_and_check(
        &self,
        sandbox: &mut Sandbox,
        case: &Case,
        solution: Launch,
        check: impl FnOnce(&mut Sandbox, &Path, &Path) -> Result<(Verdict, String)>,
    ) -> Result<Judgement> {
        let in_folder =
            |name: &Option<FileName>| name.as_ref().map(|name| solution.folder.join(&name.0));
        let stdin = match in_folder(&self.input_file) {
            Some(copy) => fs::copy(&case.input, &copy)
                .with_context(|| cannot_write(&copy))
                .map(|_| None)?,
            None => Some(case.input.clone()),
        };
        let output = in_folder(&self.output_file).unwrap_or(sandbox.path("stdout"));
        let mut outcome = sandbox.run(solution, stdin, sandbox.path("stdout"))?;
        if output
            .metadata()
            .is_ok_and(|file| file.len() > self.solution.limits.output)
        {
            outcome.exceeded = Some(Exceeded::Output);
        }
        let ruling = match (self.failure(&outcome), &case.answer, &self.output_file) {
            (Some((Verdict::RuntimeError, reason)), ..) if self.input_file.is_some() => (
                Verdict::RuntimeError,
                reason + "; stdin is empty, as this problem has an `input-file`",
            ),
            (Some(failure), ..) => failure,
            (None, _, Some(name)) if !output.is_file() => (
                Verdict::WrongAnswer,
                format!("the solution did not write {}", name.0),
            ),
            (None, None, _) => (
                Verdict::NoAnswer,
                format!(
                    "no answer to compare with\n{}",
                    excerpt("output", &fs::read(&output)?)
                ),
            ),
            (None, Some(answer), _) => check(sandbox, answer, &output)?,
        };
        if ruling.0.is_failure() && output.is_file() {
            ensure_room(&output)?;
        }
        Ok(self.judgement(&outcome, ruling))
    }

    fn failure(&self, outcome: &Outcome) -> Option<(Verdict, String)> {
        verdict::of_failed_run(outcome, &self.solution.limits, self.is_interactive())
    }

    fn judgement(&self, outcome: &Outcome, (verdict, explanation): (Verdict, String)) -> Judgement {
        let stderr = tidy_panics(&outcome.stderr, &self.submission.bundle.source_map);
        Judgement {
            verdict,
            usage: outcome.usage,
            explanation,
            stderr,
            transcript: String::new(),
        }
    }
}

/// The file itself if it is as a judge would store it, else a cleaned copy at `spare`.
fn cleaned(path: &Path, spare: PathBuf) -> Result<PathBuf> {
    match text::clean(&fs::read(path).with_context(|| cannot_read(path))?) {
        Cow::Borrowed(_) => Ok(path.to_owned()),
        Cow::Owned(bytes) => fs::write(&spare, bytes)
            .with_context(|| cannot_write(&spare))
            .map(|()| spare),
    }
}

/// A solution whose output could not grow has not failed: the disk has.
fn ensure_room(output: &Path) -> Result<()> {
    let file = fs::File::options().append(true).open(output);
    match file.and_then(|mut file| file.write_all(b"\n")) {
        Err(error) if error.kind() != ErrorKind::PermissionDenied => {
            Err(error).with_context(|| cannot_write(output))
        }
        _ => Ok(()),
    }
}
