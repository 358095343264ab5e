//! A bundle for one judge, and rustc's word on it.

use super::clippy::Clippy;
use super::diagnostics::{Diagnostics, Source};
use super::fit::{Fitted, fit};
use super::invocation::{Build, Invocation};
use super::pieces::Pieces;
use super::{size, syntax};
use crate::bundle::{self, Bundle, Request, Shake};
use crate::system::terminal::{self, BAD, with_paths_shown};
use crate::toolchain::Fault;
use crate::workspace::task::Task;
use anyhow::{Error, Result, anyhow, bail};
use std::path::PathBuf;

#[derive(Clone, Copy)]
enum Goal {
    TypeCheck,
    Executable(Build),
}

/// The executable, which a type check does not have; or the compile errors, ready to show.
type Built = Result<Option<PathBuf>, String>;

#[derive(Debug)]
pub enum BuildError {
    /// The judge would say `CE`. The text is ready to show.
    Compile(String),
    /// A fault of the package or of the machine.
    Other(Error),
}

impl From<Error> for BuildError {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl std::fmt::Display for BuildError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Compile(errors) => write!(formatter, "it does not compile\n{errors}"),
            Self::Other(error) => write!(formatter, "{error:#}"),
        }
    }
}

impl std::error::Error for BuildError {}

pub struct Submission {
    pub bundle: Bundle,
    pub name: String,
    request: Request,
    /// A quick build has said that it is compiling.
    is_announced: bool,
}

impl Submission {
    pub fn of(task: &Task, why: Option<String>) -> Result<Self, BuildError> {
        Self::new(task.problem.name.clone(), task.request(why))
    }

    /// Writes the bundle where the problem keeps it, if the judge would take its size. Returns whether a file changed.
    pub fn save(&self, task: &Task) -> Result<bool> {
        self.check_size()?;
        task.save(&self.bundle.text)
    }

    pub fn new(name: String, request: Request) -> Result<Self, BuildError> {
        let Fitted {
            mut bundle,
            request,
            note,
        } = match fit(request.clone()) {
            Ok(fitted) => fitted,
            Err(error) => return Err(BuildError::Compile(explained(&request, &error)?)),
        };
        if let Some(note) = note {
            terminal::status("Fitted", format_args!("{name} {note}"));
        }
        for warning in &bundle.warnings {
            terminal::warning(with_paths_shown(warning));
        }
        bundle.explanation = bundle.explanation.as_deref().map(with_paths_shown);
        Ok(Self {
            bundle,
            name,
            request,
            is_announced: false,
        })
    }

    /// Its size and its target, in words.
    pub fn summary(&self) -> String {
        let (size, unit) = self.request.judge.measure(&self.bundle.text);
        match self.request.judge.name.as_str() {
            "" => format!("{size} {unit}, edition {}", self.bundle.edition),
            judge => format!(
                "{size} {unit}, edition {}, for {judge}",
                self.bundle.edition
            ),
        }
    }

    pub fn is_too_large(&self) -> bool {
        !self.request.judge.has_room_for(&self.bundle.text)
    }

    pub fn check_size(&self) -> Result<()> {
        size::check(&self.bundle, &self.request)
    }

    /// Has rustc check its types.
    pub fn verify(&mut self) -> Result<(), BuildError> {
        self.build(Goal::TypeCheck)?
            .map(drop)
            .map_err(BuildError::Compile)
    }

    pub fn executable(&mut self, build: Build) -> Result<PathBuf, BuildError> {
        let built = self
            .build(Goal::Executable(build))?
            .map_err(BuildError::Compile)?;
        Ok(built.unwrap_or_default())
    }

    fn build(&mut self, goal: Goal) -> Result<Built> {
        let built = self.build_or_unshake(goal)?;
        if matches!(goal, Goal::TypeCheck) && built.is_ok() {
            self.warn_of_newer_std()?;
        }
        Ok(built)
    }

    /// Becomes the unshaken bundle if only that one compiles.
    fn build_or_unshake(&mut self, goal: Goal) -> Result<Built> {
        let errors = match self.compile(goal)? {
            Ok(executable) => return Ok(Ok(executable)),
            Err(errors) => errors,
        };
        let request = Request {
            shake: Shake::Off,
            why: None,
            ..self.request.clone()
        };
        let Some(bundle) = (self.request.shake != Shake::Off)
            .then(|| bundle::bundle(&request).ok())
            .flatten()
        else {
            return Ok(Err(errors.render(self.source())));
        };
        let mut unshaken = Self {
            bundle,
            name: self.name.clone(),
            request,
            ..*self
        };
        match unshaken.compile(Goal::TypeCheck)? {
            // With every item present, rustc suggests better names.
            Err(all) if all.count() <= errors.count() => Ok(Err(all.render(unshaken.source()))),
            Err(_) => Ok(Err(errors.render(self.source()))),
            Ok(_) => {
                // An error that only code generation or linking finds is in both.
                let built = match goal {
                    Goal::TypeCheck => Ok(None),
                    Goal::Executable(_) => unshaken.build(goal)?,
                };
                if built.is_ok() {
                    terminal::warning(format_args!(
                        "the shaken bundle does not compile, so the unshaken one is used. This is a bug in ladder; please report it:\n{}",
                        errors.render(self.source())
                    ));
                    unshaken.bundle.explanation = self.bundle.explanation.take();
                    *self = unshaken;
                }
                Ok(built)
            }
        }
    }

    /// For a bundle that is known to compile, as a quick build has.
    pub fn exact_build(&self, build: Build) -> Result<PathBuf> {
        let built = self.invocation(Some(build))?.executable(Some(&self.name))?;
        built.map_err(|errors| {
            anyhow!(
                "the judge's exact build fails\n{}",
                errors.render(self.source())
            )
        })
    }

    /// An executable that reuses the dependencies' compiled code, and what it was made of. `None`
    /// where the exact build is as quick, or has errors to show.
    pub fn quick_build(&mut self, exact: Build, quick: Build) -> Option<(PathBuf, Pieces)> {
        if self
            .invocation(Some(exact))
            .ok()?
            .earlier_executable()
            .is_some()
        {
            return None;
        }
        let pieces = Pieces::of(&self.bundle)?;
        self.is_announced = true;
        let program = self
            .invocation(Some(quick))
            .ok()?
            .quick_executable(&self.name, &pieces)?;
        Some((program, pieces))
    }

    pub fn warn_of_newer_std(&self) -> Result<()> {
        self.clippy().warn_of_newer_std()
    }

    pub fn warn_of_dbg(&self) {
        self.clippy().warn_of_dbg();
    }

    fn clippy(&self) -> Clippy<'_> {
        Clippy {
            bundle: &self.bundle,
            request: &self.request,
        }
    }

    fn invocation(&self, build: Option<Build>) -> Result<Invocation<'_>> {
        Invocation::new(&self.bundle, &self.request, build)
    }

    fn compile(&self, goal: Goal) -> Result<Result<Option<PathBuf>, Diagnostics>> {
        Ok(match goal {
            Goal::TypeCheck => self.invocation(None)?.type_check()?.map(|()| None),
            Goal::Executable(build) => self
                .invocation(Some(build))?
                .executable((!self.is_announced).then_some(&self.name))?
                .map(Some),
        })
    }

    fn source(&self) -> Source<'_> {
        Source::Bundle(&self.bundle)
    }
}

/// A fault of the sources in words, where rustc explains a syntax error better than the bundler's
/// parser does. Any other fault stays an error.
fn explained(request: &Request, error: &Error) -> Result<String> {
    let message = with_paths_shown(&format!("{error:#}"));
    let errors = match Fault::of(error) {
        Fault::Setup => bail!(message),
        Fault::Sources => syntax::errors(request),
        // rustc would take gigabytes for such an input.
        Fault::Limit => None,
    };
    let message = format!("{BAD}error{BAD:#}: {message}");
    Ok(match errors {
        Some(errors) => format!("{message}\n{errors}"),
        None => message,
    })
}
