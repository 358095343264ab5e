//! A solution, bundled and compiled.

use super::compiler::{Build, BuildError, QuickBuild, Submission, tidy_panics};
use super::conditions::Conditions;
use super::sandbox::Launch;
use crate::system::Limits;
use crate::workspace::task::Task;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::sync::OnceLock;

pub struct Solution {
    pub submission: Submission,
    pub limits: Limits,
    conditions: Conditions,
    /// The judge's build, which after a quick one is made only on demand.
    exact: OnceLock<PathBuf>,
    quick: Option<QuickBuild>,
    progress: Progress,
}

#[derive(PartialEq)]
enum Progress {
    Unfitted,
    Fitted,
    Finished,
}

impl Solution {
    /// Also saves the bundle, if it compiles and fits.
    pub fn build(task: &Task, conditions: Conditions) -> Result<Self, BuildError> {
        Self::unfitted(task, conditions)?.finish(task)
    }

    /// As [`Self::build`], but where that would take long, it gives a draft.
    pub fn start(task: &Task, conditions: Conditions) -> Result<Self, BuildError> {
        let mut solution = Self::unfitted(task, conditions)?;
        if !solution.submission.is_too_large() {
            solution = solution.fitted()?;
        } else if let Some(build) = solution.quick_settings() {
            solution.quick = solution.submission.draft_build(build)?;
        }
        let is_unfinished =
            |it: &QuickBuild| solution.progress == Progress::Unfitted || it.may_start_threads();
        if !solution.quick.as_ref().is_some_and(is_unfinished) {
            return solution.finish(task);
        }
        // The user may stop ladder at the first verdict.
        solution.save(task)?;
        Ok(solution)
    }

    /// A draft has only a quick build, which may be of another text than the judge gets. A case
    /// that it fails has failed, but one that it passes has not passed yet.
    pub fn is_draft(&self) -> bool {
        self.progress != Progress::Finished
    }

    /// Fits a draft, saves it, and builds that text.
    pub fn finish(mut self, task: &Task) -> Result<Self, BuildError> {
        match self.progress {
            Progress::Unfitted => self = self.fitted()?,
            Progress::Fitted => {}
            Progress::Finished => return Ok(self),
        }
        // Nothing can make a thread's stack smaller, to leave room for other inlining.
        self.quick.take_if(|it| it.may_start_threads());
        if self.quick.is_none() {
            self.exact = self.submission.executable(self.exact_settings())?.into();
        }
        self.save(task)?;
        self.submission.release();
        self.progress = Progress::Finished;
        Ok(self)
    }

    fn unfitted(task: &Task, conditions: Conditions) -> Result<Self, BuildError> {
        Ok(Self {
            submission: Submission::unfitted(task.problem.name.clone(), task.request(None))?,
            limits: conditions.limits,
            conditions,
            exact: OnceLock::new(),
            quick: None,
            progress: Progress::Unfitted,
        })
    }

    /// With the quick build of the fitted text, if one is wanted.
    fn fitted(mut self) -> Result<Self, BuildError> {
        self.submission = self.submission.fitted()?;
        self.quick = match self.quick_settings() {
            Some(build) => self.submission.quick_build(build)?,
            None => None,
        };
        self.progress = Progress::Fitted;
        Ok(self)
    }

    /// A text that is too large takes the old bundle away, which would be stale.
    fn save(&self, task: &Task) -> Result<()> {
        match self.submission.is_too_large() {
            true => task.discard_bundle(),
            false => task.save(&self.submission.bundle.text).map(drop),
        }
    }

    fn exact_settings(&self) -> Build {
        Build {
            stack: self.limits.stack,
            debug: self.conditions.debug,
            local: self.conditions.local,
        }
    }

    /// `None` if a quick build is not wanted, or the exact one is there already.
    fn quick_settings(&self) -> Option<Build> {
        let (stack, exact) = (self.conditions.quick?.stack, self.exact_settings());
        (!self.submission.has_exact_build(exact)).then_some(Build { stack, ..exact })
    }

    /// The quick build, for as long as there is no exact one.
    pub fn quick(&self) -> Option<Launch> {
        let quick = self.quick.as_ref().filter(|_| self.exact.get().is_none())?;
        Some(self.launch(quick.program.clone(), self.conditions.quick?))
    }

    /// Compiles, if there is only a quick build yet.
    pub fn exact(&self) -> Result<Launch> {
        ensure!(!self.is_draft(), "a draft has no exact build");
        let program = match self.exact.get() {
            Some(program) => program,
            None => {
                let reason = "with the judge's exact build, as a case crashed or came near a limit";
                log::info!(target: "Repeating", "{reason}");
                let program = self
                    .submission
                    .executable_after_quick(self.exact_settings())?;
                self.exact.get_or_init(|| program)
            }
        };
        Ok(self.launch(program.clone(), self.limits))
    }

    fn launch(&self, program: PathBuf, limits: Limits) -> Launch {
        let Conditions { debug, local, .. } = self.conditions;
        let marker = self.submission.bundle.graph.judge.env.clone().into_iter();
        let backtrace = ("RUST_BACKTRACE".to_owned(), u8::from(debug).to_string());
        Launch {
            program,
            arguments: Vec::new(),
            env: marker.filter(|_| !local).chain([backtrace]).collect(),
            inherits_env: local,
            folder: ".".into(),
            limits,
        }
    }

    /// Its stderr, with panics at the original file and line.
    pub fn tidy(&self, stderr: &str) -> String {
        let relocated = self.quick.as_ref().map(|quick| quick.relocate(stderr));
        tidy_panics(
            relocated.as_deref().unwrap_or(stderr),
            &self.submission.bundle.source_map,
        )
    }
}
