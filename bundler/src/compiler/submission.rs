//! A bundle for one judge, and rustc's word on it.

use super::diagnostics::Diagnostics;
use super::{SOURCE, cached};
use crate::files::{cannot_write, scratch_folder};
use crate::pipeline::crate_graph::{CrateGraph, Edition, toolchain_fingerprint};
use crate::pipeline::{self, Bundle, Request};
use crate::settings::{Profile, Profiles};
use crate::{cache, system, terminal};
use anyhow::{Context, Result, bail};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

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
    name: String,
    request: Request,
    profile: &'a Profile,
}

impl<'a> Submission<'a> {
    pub fn new(name: String, request: Request, profile: &'a Profile) -> Result<Self> {
        let bundle = pipeline::bundle(&request)?;
        bundle.warnings.iter().for_each(terminal::warning);
        Ok(Self {
            bundle,
            name,
            request,
            profile,
        })
    }

    pub fn edition(&self) -> &'static str {
        if self.bundle.edition == Edition::E2024 {
            "2024"
        } else {
            "2021"
        }
    }

    /// Its size and its target, in words.
    pub fn summary(&self) -> String {
        let (size, unit) = self.profile.measure(&self.bundle.text);
        match self.profile.name.as_str() {
            "" => format!("{size} {unit}, edition {}", self.edition()),
            judge => format!("{size} {unit}, edition {}, for {judge}", self.edition()),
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
            writeln!(message, "{bytes:>9}  {part}")?;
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
            return Ok(Err(errors.render(&self.bundle)));
        };
        let mut unshaken = Self {
            bundle,
            name: self.name.clone(),
            request,
            profile: self.profile,
        };
        match unshaken.compile(Goal::TypeCheck)? {
            // With every item present, rustc suggests better names.
            Err(all) if all.count() <= errors.count() => Ok(Err(all.render(&unshaken.bundle))),
            Err(_) => Ok(Err(errors.render(&self.bundle))),
            Ok(_) => {
                // An error that only code generation or linking finds is in both.
                let built = match goal {
                    Goal::TypeCheck => Ok(None),
                    Goal::Executable { .. } => unshaken.build(goal)?,
                };
                if built.is_ok() {
                    terminal::warning(format_args!(
                        "the shaken bundle does not compile, so the unshaken one is used. This is a bug in ladder; please report it:\n{}",
                        errors.render(&self.bundle)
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
        flags.push(format!("--edition={}", self.edition()));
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
            toolchain_fingerprint(self.folder()),
        ));
        let build = |output: &Path| {
            terminal::status("Compiling", &self.name);
            self.rustc(&flags, output)
        };
        Ok(cached(key, build)?.map(Some))
    }

    /// Only when the bundle leaves crates to the judge.
    fn graph(&self) -> Result<Option<CrateGraph>> {
        let load = || CrateGraph::load(&self.request.manifest_path, &self.request.entry);
        (!self.bundle.preinstalled.is_empty())
            .then(load)
            .transpose()
    }

    fn folder(&self) -> &Path {
        self.request
            .manifest_path
            .parent()
            .unwrap_or(Path::new("."))
    }

    /// `output` is in an empty folder.
    fn rustc(&self, flags: &[String], output: &Path) -> Result<Result<(), Diagnostics>> {
        let source = output.with_file_name(SOURCE);
        std::fs::write(&source, &self.bundle.text).with_context(|| cannot_write(&source))?;
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        // From the package's folder, so that rustup picks the toolchain that Cargo gets.
        rustc.current_dir(self.folder()).envs(&self.profile.env);
        rustc
            .args(flags)
            .arg("--error-format=json")
            .arg(&source)
            .arg("-o")
            .arg(output);
        rustc.arg(format!(
            "--remap-path-prefix={}=",
            source.parent().unwrap_or(&source).display()
        ));
        if let Some(graph) = self.graph()? {
            rustc.args(graph.extern_arguments(&self.bundle.preinstalled)?);
        }
        let finished = rustc
            .output()
            .context("cannot run rustc: is Rust installed and on PATH?")?;
        let stderr = String::from_utf8_lossy(&finished.stderr);
        let diagnostics = Diagnostics::parse(&stderr);
        if finished.status.success() {
            diagnostics
                .warnings(&self.bundle)
                .for_each(terminal::warning);
            return Ok(Ok(()));
        }
        if diagnostics.count() == 0 {
            bail!("rustc failed ({}):\n{stderr}", finished.status);
        }
        Ok(Err(diagnostics))
    }
}
