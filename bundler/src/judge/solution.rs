//! A solution, bundled and compiled.

use super::compiler::{Build, BuildError, Pieces, Submission, tidy_panics};
use super::options::Plan;
use super::sandbox::Launch;
use crate::system::Limits;
use crate::workspace::task::Task;
use anyhow::Result;
use std::path::PathBuf;
use std::sync::OnceLock;

pub struct Solution {
    pub submission: Submission,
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

impl Solution {
    /// Also saves the bundle, unless it is too large.
    pub fn build(task: &Task, plan: Plan) -> Result<Self, BuildError> {
        let mut submission = Submission::of(task, None)?;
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
            None => submission.executable(build)?.into(),
        };
        if !submission.is_too_large() {
            submission.save(task)?;
        }
        let marker = task.profile.env.clone().into_iter().filter(|_| !local);
        let backtrace = ("RUST_BACKTRACE".to_owned(), u8::from(debug).to_string());
        Ok(Self {
            submission,
            limits,
            build,
            env: marker.chain([backtrace]).collect(),
            exact,
            quick,
        })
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
                log::info!(target: "Repeating", "{reason}");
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
