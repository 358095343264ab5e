//! A bundle for one judge, and rustc's word on it.

use super::clippy::Clippy;
use super::diagnostics::{Diagnostics, Source};
use super::fit::{Fitted, fit};
use super::invocation::{Build, Invocation};
use super::pieces::Pieces;
use super::{size, syntax};
use crate::pipeline::{self, Bundle, Request};
use crate::system::terminal::{self, BAD, with_paths_shown};
use crate::toolchain::Fault;
use crate::workspace::settings::Profile;
use crate::workspace::task::Task;
use anyhow::{Error, Result, anyhow, bail};
use std::path::PathBuf;

#[derive(Clone, Copy)]
pub enum Goal {
    TypeCheck,
    Executable(Build),
}

/// The executable, which a type check does not have; or the compile errors, ready to show.
pub type Built = Result<Option<PathBuf>, String>;

pub struct Submission<'a> {
    pub bundle: Bundle,
    pub name: String,
    request: Request,
    profile: &'a Profile,
    /// A quick build has said that it is compiling.
    is_announced: bool,
}

impl<'a> Submission<'a> {
    pub fn of(task: &Task<'a>, why: Option<String>) -> Result<Self> {
        Self::new(task.problem.name.clone(), task.request(why), task.profile)
    }

    /// The inner error is a fault of the sources, such as a syntax error, ready to show.
    pub fn or_compile_error(task: &Task<'a>) -> Result<Result<Self, String>> {
        let made = Self::try_new(task.problem.name.clone(), task.request(None), task.profile)?;
        Ok(made.map_err(|error| format!("{BAD}error{BAD:#}: {error}")))
    }

    /// Writes the bundle where the problem keeps it, if the judge would take its size. Returns whether a file changed.
    pub fn save(&self, task: &Task) -> Result<bool> {
        self.check_size()?;
        task.save(&self.bundle.text)
    }

    pub fn new(name: String, request: Request, profile: &'a Profile) -> Result<Self> {
        Self::try_new(name, request, profile)?.map_err(Error::msg)
    }

    /// The inner error is a fault of the sources.
    fn try_new(
        name: String,
        request: Request,
        profile: &'a Profile,
    ) -> Result<Result<Self, String>> {
        let Fitted {
            mut bundle,
            request,
            note,
        } = match fit(request.clone(), profile) {
            Ok(fitted) => fitted,
            Err(error) => return explained(&request, &error).map(Err),
        };
        if let Some(note) = note {
            terminal::status("Fitted", format_args!("{name} {note}"));
        }
        for warning in &bundle.warnings {
            terminal::warning(with_paths_shown(warning));
        }
        bundle.explanation = bundle.explanation.as_deref().map(with_paths_shown);
        Ok(Ok(Self {
            bundle,
            name,
            request,
            profile,
            is_announced: false,
        }))
    }

    /// Its size and its target, in words.
    pub fn summary(&self) -> String {
        let (size, unit) = self.profile.measure(&self.bundle.text);
        match self.profile.name.as_str() {
            "" => format!("{size} {unit}, edition {}", self.bundle.edition),
            judge => format!(
                "{size} {unit}, edition {}, for {judge}",
                self.bundle.edition
            ),
        }
    }

    pub fn is_too_large(&self) -> bool {
        size::is_too_large(&self.bundle, self.profile)
    }

    pub fn check_size(&self) -> Result<()> {
        size::check(&self.bundle, &self.request, self.profile)
    }

    pub fn build(&mut self, goal: Goal) -> Result<Built> {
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
            shake: false,
            why: None,
            ..self.request.clone()
        };
        let Some(bundle) = self
            .request
            .shake
            .then(|| pipeline::bundle(&request).ok())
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
            profile: self.profile,
        }
    }

    fn invocation(&self, build: Option<Build>) -> Result<Invocation<'_>> {
        Invocation::new(&self.bundle, &self.request, self.profile, build)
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
    Ok(match errors {
        Some(errors) => format!("{message}\n{errors}"),
        None => message,
    })
}
