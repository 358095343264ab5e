//! How one bundle is compiled: by which rustc, with which flags, and into what.

use super::diagnostics::Diagnostics;
use super::executables::{self, cached};
use super::judges_rustc;
use super::pieces::Pieces;
use super::rustc::{Compiled, Rustc, package_folder};
use crate::bundle::{Bundle, Request};
use crate::system;
use crate::system::files::{cannot_write, scratch_folder};
use crate::system::terminal;
use crate::toolchain::cache::{self, Input, Key};
use crate::toolchain::crate_graph::{CrateGraph, toolchain_fingerprint};
use crate::workspace::settings::Words;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// How an executable differs from the judge's plain build.
#[derive(Clone, Copy, Default)]
pub struct Build {
    /// In bytes.
    pub stack: u64,
    pub debug: bool,
    /// Without the judge's marker, and with `cfg(ladder_local)`.
    pub local: bool,
}

pub struct Invocation<'a> {
    bundle: &'a Bundle,
    request: &'a Request,
    /// The judge's own compiler, if it is here and can be used.
    pub judges_rustc: Option<Words>,
    flags: Vec<String>,
    env: BTreeMap<String, String>,
    /// Only when the bundle leaves crates to the judge.
    graph: Option<CrateGraph>,
}

impl<'a> Invocation<'a> {
    /// With no `build`, it only checks types.
    pub fn new(bundle: &'a Bundle, request: &'a Request, build: Option<Build>) -> Result<Self> {
        let profile = &request.judge;
        let (mut flags, env) = if build.is_some_and(|build| build.local) {
            let flags = [profile.flags.clone(), vec!["--cfg=ladder_local".to_owned()]];
            (flags.concat(), BTreeMap::new())
        } else {
            (profile.rustc_flags(), profile.env.clone())
        };
        flags.push(format!("--edition={}", bundle.edition));
        let extra: &[&str] = match build {
            None => &["--emit=metadata"],
            Some(Build { debug: true, .. }) => &[
                "-Coverflow-checks=on",
                "-Cdebug-assertions=on",
                "-Cdebuginfo=1",
            ],
            // Linking is faster without std's debug information.
            Some(_) => &["-Cstrip=debuginfo"],
        };
        flags.extend(extra.iter().map(|&flag| flag.to_owned()));
        let stack = build
            .and_then(|build| system::linker_stack_flag(build.stack, cfg!(target_env = "msvc")));
        flags.extend(stack.map(|flag| format!("-Clink-arg={flag}")));
        let graph = (!bundle.preinstalled.is_empty()).then(|| CrateGraph::of(&request.query()));
        Ok(Self {
            bundle,
            request,
            // Cargo builds the judge's crates with the user's compiler, and no other can link them.
            judges_rustc: judges_rustc::find(profile).filter(|_| graph.is_none()),
            flags,
            env,
            graph: graph.transpose()?,
        })
    }

    pub fn type_check(&self) -> Result<Result<(), Diagnostics>> {
        let folder = scratch_folder()?;
        self.compile(&folder.path().join("main.rmeta"))
    }

    /// Has `driver`, which takes rustc's arguments, check the bundle. `folder` is an empty one.
    pub fn check_with(&self, driver: Rustc, folder: &Path) -> Result<Compiled> {
        self.configured(driver)?
            .compile(&self.bundle.text, &folder.join("main.rmeta"))
    }

    /// With a `name`, it says that it is compiling.
    pub fn executable(&self, name: Option<&str>) -> Result<Result<PathBuf, Diagnostics>> {
        cached(self.key("exact"), |output| {
            name.inspect(|name| self.announce(name));
            self.compile(output)
        })
    }

    /// The executable that [`Self::executable`] has left, if any.
    pub fn earlier_executable(&self) -> Option<PathBuf> {
        executables::find(self.key("exact"))
    }

    /// Reuses what the last quick build of this program compiled. `None` after any failure: the
    /// exact build then tells what is wrong.
    pub fn quick_executable(&self, name: &str, pieces: &Pieces) -> Option<PathBuf> {
        let build = |output: &Path| {
            let program = (
                &self.request.manifest_path,
                format!("{:?}", self.request.entry),
            );
            // rustc reuses nothing once a path has changed.
            let folder = cache::build_folder(cache::key(&(program, self.compiler_key())))?;
            let lock = File::create(folder.join("lock"))?;
            lock.lock()?;
            self.announce(name);
            let mut rustc = self.configured(self.rustc())?;
            let memory = folder.join("incremental");
            rustc
                .command
                .arg(format!("-Cincremental={}", memory.display()));
            let sources = folder.join("sources");
            let built = sources.join(output.file_name().unwrap_or_default());
            let compiled = rustc.compile_file(&pieces.write(&sources)?, &built);
            let is_explained =
                |said: &Compiled| said.as_ref().err().is_none_or(Diagnostics::has_places);
            if !compiled.as_ref().is_ok_and(is_explained) {
                // What rustc kept may be damaged.
                let _ = fs::remove_dir_all(&memory);
            }
            let compiled = compiled?;
            if compiled.is_ok() {
                executables::move_program(&built, output).with_context(|| cannot_write(output))?;
            }
            Ok(self.with_warnings_shown(compiled))
        };
        cached(self.key("quick"), build).ok()?.ok()
    }

    fn announce(&self, name: &str) {
        match self.judges_rustc {
            Some(_) => terminal::status("Compiling", format_args!("{name} with the judge's rustc")),
            None => terminal::status("Compiling", name),
        }
    }

    fn key(&self, kind: &str) -> Key {
        cache::key(&(kind, &self.bundle.text, self.compiler_key()))
    }

    /// Covers all that decides the result, but for the text.
    fn compiler_key(&self) -> Key {
        let crates = self.graph.iter().flat_map(|graph| &graph.crates);
        let crates: Vec<_> = crates
            .filter(|krate| !krate.is_local)
            .map(|krate| (&krate.package, &krate.version, &krate.features))
            .collect();
        let named = self.judges_rustc.as_ref().map(|words| {
            let file = Input::Binary(words.program.clone().into());
            (&words.program, &words.arguments, file.fingerprint())
        });
        let own = toolchain_fingerprint(package_folder(&self.request.manifest_path));
        cache::key(&(&self.flags, &self.env, crates, named, own))
    }

    fn rustc(&self) -> Rustc {
        let manifest_path = &self.request.manifest_path;
        let Some(words) = &self.judges_rustc else {
            return Rustc::for_package(manifest_path);
        };
        let mut rustc = Rustc::named(&words.program, manifest_path);
        rustc.command.args(&words.arguments);
        rustc
    }

    fn configured(&self, mut rustc: Rustc) -> Result<Rustc> {
        rustc.command.args(&self.flags).envs(&self.env);
        if let Some(graph) = &self.graph {
            rustc
                .command
                .args(graph.extern_arguments(&self.bundle.preinstalled)?);
        }
        Ok(rustc)
    }

    /// `output` is in an empty folder.
    fn compile(&self, output: &Path) -> Result<Result<(), Diagnostics>> {
        let compiled = self
            .configured(self.rustc())?
            .compile(&self.bundle.text, output)?;
        Ok(self.with_warnings_shown(compiled))
    }

    fn with_warnings_shown(&self, compiled: Compiled) -> Result<(), Diagnostics> {
        compiled.map(|said| said.warnings(self.bundle).for_each(terminal::warning))
    }
}
