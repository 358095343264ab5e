//! How one bundle is compiled: by which rustc, with which flags, and into what.

use super::diagnostics::warnings;
use super::executables::{self, cached};
use super::module_files::ModuleFiles;
use crate::bundle::Bundle;
use crate::system;
use crate::system::files::{cannot_write, scratch_folder};
use crate::toolchain::Judge;
use crate::toolchain::cache::{self, Key};
use crate::toolchain::crate_graph::provided_arguments;
use crate::toolchain::rustc::{Report, Rustc};
use anyhow::{Context, Result};
use std::env::consts::EXE_EXTENSION;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// How an executable differs from the judge's plain build.
#[derive(Clone, Copy, Default)]
pub struct Build {
    /// In bytes.
    pub stack: u64,
    /// With overflow checks, debug assertions and lines in backtraces.
    pub debug: bool,
    /// Without the judge's marker, and with `cfg(ladder_local)`.
    pub local: bool,
}

/// Why rustc gave no result.
pub enum Failure {
    /// The text has errors.
    Rejected(Report),
    Machine(anyhow::Error),
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Machine(error)
    }
}

/// An executable that reuses the compiled code of the dependencies.
pub struct QuickBuild {
    pub program: PathBuf,
    files: ModuleFiles,
}

impl QuickBuild {
    /// Rewrites the places in its panics to those in the bundle.
    pub fn relocate(&self, stderr: &str) -> String {
        self.files.relocate(stderr)
    }

    /// The linker keeps the system's function for that only if the program may call it.
    pub fn may_start_threads(&self) -> bool {
        let function = if cfg!(windows) {
            "CreateThread"
        } else {
            "pthread_create"
        };
        let has_it = |bytes: Vec<u8>| memchr::memmem::find(&bytes, function.as_bytes()).is_some();
        fs::read(&self.program).map_or(true, has_it)
    }
}

/// The judge's own compiler, if it is here and can be used.
pub fn judges_rustc(bundle: &Bundle) -> Option<Rustc> {
    judges_rustc_for(bundle, &bundle.graph.judge)
}

fn judges_rustc_for(bundle: &Bundle, judge: &Judge) -> Option<Rustc> {
    // Cargo builds the judge's crates with the user's compiler, and no other can link them.
    (bundle.graph.toolchain().judges_rustc(judge)).filter(|_| bundle.provided.is_empty())
}

pub struct Invocation<'a> {
    bundle: &'a Bundle,
    rustc: Rustc,
    is_judges_rustc: bool,
}

impl<'a> Invocation<'a> {
    pub fn new(bundle: &'a Bundle, build: Build) -> Self {
        let graph = &bundle.graph;
        let judge = match build.local {
            true => &graph.judge.without_marker(),
            false => &graph.judge,
        };
        let judges = judges_rustc_for(bundle, judge);
        let is_judges_rustc = judges.is_some();
        let mut rustc = judges.unwrap_or_else(|| graph.toolchain().rustc(judge));
        rustc.edition(graph.edition());
        match build.debug {
            true => rustc.args([
                "-Coverflow-checks=on",
                "-Cdebug-assertions=on",
                "-Cdebuginfo=1",
            ]),
            // Linking is faster without std's debug information.
            false => rustc.arg("-Cstrip=debuginfo"),
        };
        let stack = system::linker_stack_flag(build.stack, cfg!(target_env = "msvc"));
        rustc.args(stack.map(|flag| format!("-Clink-arg={flag}")));
        Self {
            bundle,
            rustc,
            is_judges_rustc,
        }
    }

    pub fn type_check(&self) -> Result<(), Failure> {
        let folder = scratch_folder()?;
        let output = folder.path().join("main.rmeta");
        let report = self
            .linking()?
            .arg("--emit=metadata")
            .compile(&self.bundle.text, &output)?;
        self.with_warnings_shown(report)
    }

    /// The judge's build. With a `name`, it says that it is compiling.
    pub fn exact(&self, name: Option<&str>) -> Result<PathBuf, Failure> {
        cached(self.key("exact"), |output| {
            name.inspect(|name| self.announce(name));
            self.with_warnings_shown(self.linking()?.compile(&self.bundle.text, output)?)
        })
    }

    /// The same with full debug information, which names `source` as the file that holds the text.
    pub fn for_debugger(&self, source: &Path, output: &Path) -> Result<Report> {
        let mut rustc = self.linking()?;
        rustc.args(["-Cstrip=none", "-Cdebuginfo=2", "--crate-name=main"]);
        // Built beside its place, so that a failure leaves the old one.
        let folder = tempfile::tempdir_in(output.parent().unwrap_or(output))
            .with_context(|| cannot_write(output))?;
        let built = folder.path().join("main").with_extension(EXE_EXTENSION);
        let report = rustc.arg(source).arg("-o").arg(&built).run()?;
        if report.has_compiled {
            executables::move_program(&built, output).with_context(|| cannot_write(output))?;
        }
        Ok(report)
    }

    pub fn has_exact_build(&self) -> bool {
        executables::find(self.key("exact")).is_some()
    }

    /// Reuses what the last quick build of this program compiled. `None` if there is nothing to reuse.
    pub fn quick(&self, name: Option<&str>) -> Result<Option<QuickBuild>, Failure> {
        let Some(files) = ModuleFiles::of(self.bundle) else {
            return Ok(None);
        };
        let build = |output: &Path| {
            let graph = &self.bundle.graph;
            // rustc reuses nothing once a path has changed.
            let program = (&graph[graph.root].root_file, &self.bundle.form, &self.rustc);
            let folder = cache::build_folder(cache::key(&program))?;
            let lock = File::create(folder.join("lock")).and_then(|it| it.lock().map(|()| it));
            let _lock = lock.with_context(|| cannot_write(&folder))?;
            name.inspect(|name| self.announce(name));
            let (memory, sources) = (folder.join("incremental"), folder.join("sources"));
            let built = sources.join(output.file_name().unwrap_or_default());
            let mut rustc = self.linking()?;
            rustc.arg(format!("-Cincremental={}", memory.display()));
            let report = rustc.compile_file(&files.write(&sources)?, &built);
            let is_explained =
                |it: &Report| it.has_compiled || it.errors().any(|it| !it.spans.is_empty());
            if !report.as_ref().is_ok_and(is_explained) {
                // What rustc kept may be damaged.
                let _ = fs::remove_dir_all(&memory);
            }
            let report = report?;
            if report.has_compiled {
                executables::move_program(&built, output).with_context(|| cannot_write(output))?;
            }
            self.with_warnings_shown(report)
        };
        let program = cached(self.key("quick"), build)?;
        Ok(Some(QuickBuild { program, files }))
    }

    fn announce(&self, name: &str) {
        let compiler = if self.is_judges_rustc {
            " with the judge's rustc"
        } else {
            ""
        };
        log::info!(target: "Compiling", "{name}{compiler}");
    }

    fn key(&self, kind: &str) -> Key {
        cache::key(&(
            kind,
            &self.bundle.text,
            &self.rustc,
            self.bundle.compiled_with(),
        ))
    }

    /// With the crates that the judge provides, which are built now.
    fn linking(&self) -> Result<Rustc> {
        let mut rustc = self.rustc.clone();
        rustc.args(provided_arguments(
            &self.bundle.graph,
            &self.bundle.provided,
        )?);
        Ok(rustc)
    }

    fn with_warnings_shown(&self, report: Report) -> Result<(), Failure> {
        if !report.has_compiled {
            return Err(Failure::Rejected(report));
        }
        warnings(&report, self.bundle).for_each(|it| log::warn!("{it}"));
        Ok(())
    }
}
