//! A bundle for one judge, and rustc's word on it.

use super::diagnostics::{Diagnostics, Source};
use super::executables::cached;
use super::rustc::{Rustc, package_folder};
use super::syntax;
use crate::pipeline::{self, Bundle, Request};
use crate::system;
use crate::system::files::scratch_folder;
use crate::system::terminal::{self, shown, with_paths_shown};
use crate::toolchain::cache;
use crate::toolchain::crate_graph::{CrateGraph, toolchain_fingerprint};
use crate::workspace::settings::{Profile, Profiles};
use crate::workspace::task::Task;
use anyhow::{Error, Result, anyhow, bail};
use std::fmt::Write;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub enum Goal {
    TypeCheck,
    /// `stack` is in bytes.
    Executable {
        stack: u64,
        debug: bool,
    },
}

/// The executable, which a type check does not have; or the compile errors, ready to show.
pub type Built = Result<Option<PathBuf>, String>;

pub struct Submission<'a> {
    pub bundle: Bundle,
    pub name: String,
    request: Request,
    profile: &'a Profile,
}

impl<'a> Submission<'a> {
    pub fn of(task: &Task<'a>, why: Option<String>) -> Result<Self> {
        Self::new(task.problem.name.clone(), task.request(why), task.profile)
    }

    /// Writes the bundle where the problem keeps it, if the judge would take its size. Returns whether a file changed.
    pub fn save(&self, task: &Task) -> Result<bool> {
        self.check_size()?;
        task.save(&self.bundle.text)
    }

    pub fn new(name: String, request: Request, profile: &'a Profile) -> Result<Self> {
        let mut bundle = pipeline::bundle(&request).map_err(|error| explained(&request, &error))?;
        for warning in &bundle.warnings {
            terminal::warning(with_paths_shown(warning));
        }
        bundle.explanation = bundle.explanation.as_deref().map(with_paths_shown);
        Ok(Self {
            bundle,
            name,
            request,
            profile,
        })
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

    pub fn check_size(&self) -> Result<()> {
        let (size, unit) = self.profile.measure(&self.bundle.text);
        let Some(limit) = self.profile.source_limit.filter(|&limit| size > limit) else {
            return Ok(());
        };
        let mut message = format!(
            "the bundle has {size} {unit}, over {}'s limit of {limit}. Its largest parts, in bytes:\n",
            self.profile.name
        );
        for (part, bytes) in self.bundle.parts.iter().take(8) {
            writeln!(message, "{bytes:>9}  {}", shown(part.as_ref()))?;
        }
        message += "`--why ITEM` tells what keeps an item.";
        if !self.request.minify {
            message += " `--minify` helps, where the judge's rules allow it.";
        }
        if self
            .profile
            .unconfirmed
            .iter()
            .any(|key| key == "source-limit")
        {
            write!(
                message,
                "\nThis limit is unconfirmed: `source-limit` in {} overrides it.",
                Profiles::FILE
            )?;
        }
        bail!(message)
    }

    /// Becomes the unshaken bundle if only that one compiles.
    pub fn build(&mut self, goal: Goal) -> Result<Built> {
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
            profile: self.profile,
        };
        match unshaken.compile(Goal::TypeCheck)? {
            // With every item present, rustc suggests better names.
            Err(all) if all.count() <= errors.count() => Ok(Err(all.render(unshaken.source()))),
            Err(_) => Ok(Err(errors.render(self.source()))),
            Ok(_) => {
                // An error that only code generation or linking finds is in both.
                let built = match goal {
                    Goal::TypeCheck => Ok(None),
                    Goal::Executable { .. } => unshaken.build(goal)?,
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

    fn compile(&self, goal: Goal) -> Result<Result<Option<PathBuf>, Diagnostics>> {
        let mut flags = self.profile.rustc_flags();
        flags.push(format!("--edition={}", self.bundle.edition));
        let Goal::Executable { stack, debug } = goal else {
            flags.push("--emit=metadata".to_owned());
            let folder = scratch_folder()?;
            return Ok(self
                .rustc(&flags, &folder.path().join("main.rmeta"))?
                .map(|()| None));
        };
        let extra: &[&str] = if debug {
            &[
                "-Coverflow-checks=on",
                "-Cdebug-assertions=on",
                "-Cdebuginfo=1",
            ]
        } else {
            // Linking is faster without std's debug information.
            &["-Cstrip=debuginfo"]
        };
        flags.extend(
            extra
                .iter()
                .map(|&flag| flag.to_owned())
                .chain(system::stack_flags(stack)),
        );

        let mut crates = Vec::new();
        if let Some(graph) = self.graph()? {
            crates.extend(
                graph
                    .crates
                    .iter()
                    .filter(|krate| !krate.is_local)
                    .map(|krate| {
                        format!("{} {} {:?}", krate.package, krate.version, krate.features)
                    }),
            );
        }
        let key = cache::key(&(
            &self.bundle.text,
            &flags,
            &self.profile.env,
            crates,
            toolchain_fingerprint(package_folder(&self.request.manifest_path)),
        ));
        let build = |output: &Path| {
            terminal::status("Compiling", &self.name);
            self.rustc(&flags, output)
        };
        Ok(cached(key, build)?.map(Some))
    }

    fn source(&self) -> Source<'_> {
        Source::Bundle(&self.bundle)
    }

    /// Only when the bundle leaves crates to the judge.
    fn graph(&self) -> Result<Option<CrateGraph>> {
        let load = || CrateGraph::load(&self.request.manifest_path, &self.request.entry);
        (!self.bundle.preinstalled.is_empty())
            .then(load)
            .transpose()
    }

    /// `output` is in an empty folder.
    fn rustc(&self, flags: &[String], output: &Path) -> Result<Result<(), Diagnostics>> {
        let mut rustc = Rustc::for_package(&self.request.manifest_path);
        rustc.command.args(flags).envs(&self.profile.env);
        if let Some(graph) = self.graph()? {
            rustc
                .command
                .args(graph.extern_arguments(&self.bundle.preinstalled)?);
        }
        let compiled = rustc.compile(&self.bundle.text, output)?;
        Ok(compiled.map(|said| said.warnings(&self.bundle).for_each(terminal::warning)))
    }
}

/// rustc explains a syntax error better than the bundler's parser does.
fn explained(request: &Request, error: &Error) -> Error {
    let message = with_paths_shown(&format!("{error:#}"));
    match syntax::errors(request) {
        Some(errors) => anyhow!("{message}\n{errors}"),
        None => anyhow!(message),
    }
}
