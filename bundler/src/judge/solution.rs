//! A solution, bundled and compiled.

use super::compiler::{Build, Goal, Pieces, Submission, tidy_panics};
use super::options::Plan;
use super::sandbox::Launch;
use crate::system::{Limits, terminal};
use crate::workspace::task::Task;
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::sync::OnceLock;

pub struct Solution<'a> {
    pub submission: Submission<'a>,
    pub limits: Limits,
    build: Build,
    env: Vec<(String, String)>,
    /// The judge's build, which after a quick one is made only on demand.
    exact: OnceLock<PathBuf>,
    quick: Option<Quick>,
}

struct Quick {
    program: PathBuf,
    pieces: Pieces,
    limits: Limits,
}

impl<'a> Solution<'a> {
    /// Also saves the bundle, unless it is too large. The inner error is a compile error, ready to show.
    pub fn build(task: &Task<'a>, plan: Plan) -> Result<Result<Self, String>> {
        let mut submission = match Submission::or_compile_error(task)? {
            Ok(submission) => submission,
            Err(errors) => return Ok(Err(errors)),
        };
        let Plan {
            limits,
            debug,
            local,
            ..
        } = plan;
        let build = Build {
            stack: limits.stack,
            debug,
            local,
        };
        let quick = plan.quick.and_then(|limits| {
            let quick = Build {
                stack: limits.stack,
                ..build
            };
            let (program, pieces) = submission.quick_build(build, quick)?;
            Some(Quick {
                program,
                pieces,
                limits,
            })
        });
        let exact = match quick {
            Some(_) => OnceLock::new(),
            None => match submission.build(Goal::Executable(build))? {
                Ok(program) => program.context("rustc made no executable")?.into(),
                Err(errors) => return Ok(Err(errors)),
            },
        };
        if !submission.is_too_large() {
            submission.save(task)?;
        }
        let marker = task.profile.env.clone().into_iter().filter(|_| !local);
        let backtrace = ("RUST_BACKTRACE".to_owned(), u8::from(debug).to_string());
        Ok(Ok(Self {
            submission,
            limits,
            build,
            env: marker.chain([backtrace]).collect(),
            exact,
            quick,
        }))
    }

    /// The quick build, for as long as there is no exact one.
    pub fn quick(&self) -> Option<Launch> {
        let quick = self.quick.as_ref().filter(|_| self.exact.get().is_none())?;
        Some(self.launch(quick.program.clone(), quick.limits))
    }

    /// Compiles, if there is only a quick build yet.
    pub fn exact(&self) -> Result<Launch> {
        let program = match self.exact.get() {
            Some(program) => program,
            None => {
                let reason = "with the judge's exact build, as a case crashed or came near a limit";
                terminal::status("Repeating", reason);
                let program = self.submission.exact_build(self.build)?;
                self.exact.get_or_init(|| program)
            }
        };
        Ok(self.launch(program.clone(), self.limits))
    }

    fn launch(&self, program: PathBuf, limits: Limits) -> Launch {
        Launch {
            program,
            arguments: Vec::new(),
            env: self.env.clone(),
            folder: ".".into(),
            limits,
        }
    }

    /// Its stderr, with panics at the original file and line.
    pub fn tidy(&self, stderr: &str) -> String {
        let relocated = self
            .quick
            .as_ref()
            .map(|quick| quick.pieces.relocate(stderr));
        tidy_panics(
            relocated.as_deref().unwrap_or(stderr),
            &self.submission.bundle.source_map,
        )
    }
}
