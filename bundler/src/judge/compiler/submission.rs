//! A bundle for one judge, and rustc's word on it.

use super::diagnostics::{Source, render};
use super::invocation::{Build, Failure, Invocation, QuickBuild, judges_rustc};
use super::typed_paths::TypedPaths;
use super::{lints, parse_errors, portability};
use crate::bundle::{self, Bundle, Bundler, Fitted, Form, Request, Shake};
use crate::system::terminal::{BAD, with_paths_shown};
use crate::toolchain::crate_graph::CrateId;
use crate::toolchain::rustc::{Report, code_of};
use crate::toolchain::{Fault, timed};
use anyhow::{Error, Result, anyhow, bail};
use std::path::{Path, PathBuf};
use std::{fmt, thread};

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

impl fmt::Display for BuildError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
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
    bundler: Bundler,
    /// Why the judge would not take its size, once it is fitted.
    oversize: Option<String>,
    /// A build has said that it is compiling.
    is_announced: bool,
}

impl Submission {
    /// Fitted to the judge's limit, as far as that can be done.
    pub fn new(name: String, request: Request) -> Result<Self, BuildError> {
        Self::unfitted(name, request)?.fitted()
    }

    /// In the form that `request` asks for, whatever its size.
    pub fn unfitted(name: String, request: Request) -> Result<Self, BuildError> {
        let form = request.form.clone();
        let mut bundler = Bundler::open(request);
        Ok(Self {
            bundle: (bundler.render(&form)).map_err(|it| explained(&bundler.request, &it))?,
            name,
            bundler,
            oversize: None,
            is_announced: false,
        })
    }

    pub fn fitted(mut self) -> Result<Self, BuildError> {
        let fitted = timed("fitting", || bundle::fit(&mut self.bundler, self.bundle));
        let Fitted { mut bundle, note } =
            fitted.map_err(|it| explained(&self.bundler.request, &it))?;
        if let Some(note) = note {
            log::info!(target: "Fitted", "{} {note}", self.name);
        }
        note_other_versions(&bundle);
        (bundle.warnings.iter()).for_each(|it| log::warn!("{}", with_paths_shown(it)));
        bundle.explanation = bundle.explanation.as_deref().map(with_paths_shown);
        Ok(Self {
            oversize: bundle::oversize(&mut self.bundler, &bundle),
            bundle,
            ..self
        })
    }

    /// Its size and its target, in words.
    pub fn summary(&self) -> String {
        let (graph, judge) = (&self.bundle.graph, &self.bundle.graph.judge);
        let (size, unit) = judge.measure(&self.bundle.text);
        let summary = format!("{size} {unit}, edition {}", graph.edition());
        match judge.name.as_str() {
            "" => summary,
            name => format!("{summary}, for {name}"),
        }
    }

    pub fn is_too_large(&self) -> bool {
        !self.bundle.graph.judge.has_room_for(&self.bundle.text)
    }

    pub fn check_size(&self) -> Result<()> {
        self.oversize.clone().map_or(Ok(()), |why| bail!(why))
    }

    pub fn warn_of_dbg(&self) {
        lints::warn_of_dbg(&self.bundle);
    }

    /// Frees the memory that bundling took.
    pub fn release(&mut self) {
        self.bundler.forget();
    }

    /// Checks that the judge can compile it, without making an executable.
    pub fn verify(&mut self, build: Build) -> Result<(), BuildError> {
        self.compile(build, |invocation| invocation.type_check())
    }

    /// The judge's exact build.
    pub fn executable(&mut self, build: Build) -> Result<PathBuf, BuildError> {
        let name = self.name_to_announce();
        self.compile(build, |invocation| invocation.exact(name.as_deref()))
    }

    /// The same, for a bundle that is known to compile.
    pub fn executable_after_quick(&self, build: Build) -> Result<PathBuf> {
        let built = Invocation::new(&self.bundle, build).exact(Some(&self.name));
        built.map_err(|failure| match failure {
            Failure::Rejected(it) => anyhow!(
                "the judge's exact build fails\n{}",
                render(&it, self.source())
            ),
            Failure::Machine(error) => error,
        })
    }

    /// The same, with debug information that points into `source`, which holds the bundle.
    pub fn executable_for_debugger(
        &self,
        build: Build,
        source: &Path,
        output: &Path,
    ) -> Result<(), BuildError> {
        log::info!(target: "Compiling", "{}", self.name);
        match Invocation::new(&self.bundle, build).for_debugger(source, output)? {
            report if report.has_compiled => Ok(()),
            report => Err(BuildError::Compile(render(&report, self.source()))),
        }
    }

    pub fn has_exact_build(&self, build: Build) -> bool {
        Invocation::new(&self.bundle, build).has_exact_build()
    }

    /// `None` where the exact build is as quick, or must tell what is wrong.
    pub fn quick_build(&mut self, build: Build) -> Result<Option<QuickBuild>, BuildError> {
        let name = self.name_to_announce();
        let (quick, errors) =
            beside_judges_checks(&self.bundle, build, |it| it.quick(name.as_deref()));
        self.is_announced |= !matches!(quick, Ok(None));
        match (quick.unwrap_or_default(), errors?) {
            (Some(_), Some(errors)) => Err(BuildError::Compile(errors)),
            (quick, _) => Ok(quick),
        }
    }

    /// The same for a bundle that is still to be fitted, so it says nothing of the judge's compiler.
    pub fn draft_build(&mut self, build: Build) -> Result<Option<QuickBuild>, BuildError> {
        let quick = Invocation::new(&self.bundle, build).quick(self.name_to_announce().as_deref());
        self.is_announced |= !matches!(quick, Ok(None));
        if matches!(quick, Err(Failure::Rejected(_))) {
            // Errors must not wait for fitting either.
            self.verify(build)?;
        }
        Ok(quick.unwrap_or_default())
    }

    fn name_to_announce(&self) -> Option<String> {
        (!self.is_announced).then(|| self.name.clone())
    }

    /// Becomes the unshaken bundle if only that one compiles.
    fn compile<T>(
        &mut self,
        build: Build,
        make: impl Fn(&Invocation) -> Result<T, Failure>,
    ) -> Result<T, BuildError> {
        let (made, on_judge) = beside_judges_checks(&self.bundle, build, &make);
        let report = match made {
            Ok(made) => return on_judge?.map_or(Ok(made), |it| Err(BuildError::Compile(it))),
            Err(Failure::Rejected(report)) => report,
            Err(Failure::Machine(error)) => return Err(error.into()),
        };
        let form = Form {
            shake: Shake::Off,
            ..self.bundle.form.clone()
        };
        let is_shaken = self.bundle.form.shake != Shake::Off && !self.bundle.inlined.is_empty();
        let Some(Ok(mut unshaken)) = is_shaken.then(|| self.bundler.render(&form)) else {
            return Err(self.compile_error(report, None));
        };
        match Invocation::new(&unshaken, build).type_check() {
            // With every item present, rustc suggests better names.
            Err(Failure::Rejected(all)) if all.errors().count() <= report.errors().count() => {
                return Err(self.compile_error(all, Some(&unshaken)));
            }
            Err(_) => return Err(self.compile_error(report, None)),
            Ok(()) => {}
        }
        let errors = render(&report, self.source());
        unshaken.explanation = self.bundle.explanation.take();
        self.oversize = bundle::oversize(&mut self.bundler, &unshaken);
        self.bundle = unshaken;
        // An error that only code generation or linking finds is in both.
        let made = self.compile(build, make)?;
        log::warn!(
            "the shaken bundle does not compile, so the unshaken one is used. This is a bug in ladder; please report it:\n{errors}"
        );
        Ok(made)
    }

    /// `report` is about `other`, or else about this bundle.
    fn compile_error(&mut self, mut report: Report, other: Option<&Bundle>) -> BuildError {
        let bundle = other.unwrap_or(&self.bundle);
        TypedPaths::new(self.bundler.typed_paths(bundle).unwrap_or_default()).apply(&mut report);
        let mut text = render(&report, Source::Bundle(bundle));
        let judge = &self.bundle.graph.judge;
        if report.errors().any(|it| code_of(it) == "E0554") && judge.has_stable_rust() {
            let key = judge.how_to_override("rust-version");
            text += &format!(
                "{} has stable Rust. {key} A version such as \"1.99.0-nightly\" allows `#![feature]`.",
                judge.name
            );
        } else if judges_rustc(&self.bundle).is_some() {
            let key = if judge.rustc.is_some() {
                "rustc"
            } else {
                "rust-version"
            };
            text += &format!(
                "This is {}'s own rustc. {}",
                judge.name,
                judge.how_to_override(key)
            );
        }
        BuildError::Compile(text)
    }

    fn source(&self) -> Source<'_> {
        Source::Bundle(&self.bundle)
    }
}

/// Also returns the errors that only the judge would find.
fn beside_judges_checks<T>(
    bundle: &Bundle,
    build: Build,
    make: impl FnOnce(&Invocation) -> T,
) -> (T, Result<Option<String>>) {
    thread::scope(|scope| {
        let check = || match build.local {
            true => Ok(None),
            false => timed("checking for the judge", || portability::errors(bundle)),
        };
        let checking = thread::Builder::new().spawn_scoped(scope, check);
        let made = make(&Invocation::new(bundle, build));
        let join = |it: thread::ScopedJoinHandle<_>| {
            it.join().unwrap_or_else(|it| std::panic::resume_unwind(it))
        };
        (made, checking.map_err(Error::from).and_then(join))
    })
}

/// A few characters in a manifest can cost thousands of bytes.
fn note_other_versions(bundle: &Bundle) {
    let (graph, judge) = (&bundle.graph, &bundle.graph.judge);
    let is_asked_for = |id: CrateId| {
        (graph.crates.iter()).any(|it| it.is_local && it.dependencies.values().any(|&it| it == id))
    };
    for krate in bundle
        .inlined
        .iter()
        .filter(|&&it| is_asked_for(it))
        .map(|&it| &graph[it])
    {
        let (name, package) = (&judge.name, &krate.package);
        if let Some(theirs) = judge
            .crates
            .iter()
            .find(|it| it.package == *package && !krate.is_local)
        {
            let why = match theirs.version == krate.version {
                true => "it with other features or dependencies".to_owned(),
                false => theirs.version.to_string(),
            };
            log::info!(
                target: "Inlined",
                "{package} {}, as {name} has {why}: `cargo ladder add {package} --judge {name}` takes the judge's",
                krate.version
            );
        }
    }
}

/// Says whose fault it is. rustc explains a syntax error better than the bundler's parser does.
fn explained(request: &Request, error: &Error) -> BuildError {
    let message = with_paths_shown(&format!("{error:#}"));
    let errors = match Fault::of(error) {
        Fault::Setup => return BuildError::Other(anyhow!(message)),
        Fault::Sources => parse_errors::find(request),
        // rustc would take gigabytes for such an input.
        Fault::Limit => None,
    };
    BuildError::Compile(format!(
        "{BAD}error{BAD:#}: {message}\n{}",
        errors.unwrap_or_default()
    ))
}
