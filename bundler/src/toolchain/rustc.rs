//! The one runner of rustc, and the one reader of what it says.

use super::cache::Key;
use super::edition::Edition;
use super::fault::in_setup;
use super::judge::Judge;
use super::process::logged;
use crate::system::files::cannot_write;
use anyhow::{Context, Result, anyhow};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// What a text is called while it is compiled, and so in messages and panics.
pub const SOURCE: &str = "main.rs";

/// The variables by which rustup, rustc and linkers find their own files. One that ends in `*` is a prefix.
const TOOL_VARIABLES: &str = "PATH HOME TMPDIR RUSTUP_* CARGO_HOME LD_LIBRARY_PATH LIBRARY_PATH NIX_* \
    DYLD_* SDKROOT DEVELOPER_DIR \
    TEMP TMP USERPROFILE PATHEXT SYSTEM* WINDIR PROGRAMFILES* PROGRAMDATA LIB LIBPATH LINK _LINK_ VCINSTALLDIR VSINSTALLDIR VSCMD_*";

/// How rustc and linkers speak of a full disk, a missing linker and a wrong flag. These have no code.
const MACHINE_FAULTS: [&str; 4] = ["(os error", "No space left", "with signal", " option"];

/// A compiler with its settings. Its hash covers all that decides an answer, but for the files that it reads.
#[derive(Clone)]
pub struct Rustc {
    program: PathBuf,
    identity: Key,
    arguments: Vec<OsString>,
    edition: Option<Edition>,
    pub env: BTreeMap<String, String>,
    folder: PathBuf,
    sees_shell: bool,
}

impl std::hash::Hash for Rustc {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        (self.identity, &self.arguments, self.edition, &self.env).hash(hasher);
    }
}

impl Rustc {
    /// `command` is a program and its first arguments. `identity` changes whenever that compiler does.
    pub(super) fn new(command: &[OsString], identity: Key, folder: &Path, judge: &Judge) -> Self {
        let mut rustc = Self {
            program: command.first().cloned().unwrap_or_default().into(),
            identity,
            arguments: command.iter().skip(1).cloned().collect(),
            edition: None,
            env: BTreeMap::new(),
            folder: folder.to_owned(),
            sees_shell: false,
        };
        if judge.has_stable_rust() {
            // Makes a nightly compiler refuse unstable features too.
            rustc.env.insert("RUSTC_BOOTSTRAP".into(), "-1".into());
        }
        rustc.env.extend(judge.env.clone());
        rustc.args(judge.rustc_flags());
        rustc
    }

    pub fn arg(&mut self, argument: impl AsRef<OsStr>) -> &mut Self {
        self.args([argument])
    }

    pub fn args(&mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> &mut Self {
        (self.arguments).extend(arguments.into_iter().map(|it| it.as_ref().to_owned()));
        self
    }

    pub fn edition(&mut self, edition: Edition) -> &mut Self {
        self.edition = Some(edition);
        self
    }

    pub fn current_dir(&mut self, folder: &Path) -> &mut Self {
        self.folder = folder.to_owned();
        self
    }

    /// Looks for indirect dependencies in `folder`, and wherever `other` does.
    pub(super) fn search_where(&mut self, other: &Self, folder: &Path) {
        const FLAG: &str = "-Ldependency=";
        let theirs = (other.arguments.iter())
            .filter(|it| it.as_encoded_bytes().starts_with(FLAG.as_bytes()));
        for argument in theirs
            .cloned()
            .chain([[FLAG.as_ref(), folder.as_os_str()].join("".as_ref())])
        {
            if !self.arguments.contains(&argument) {
                self.arguments.push(argument);
            }
        }
    }

    /// Passes the user's variables on, as Cargo does to procedural macros.
    pub(super) fn with_shell_variables(mut self) -> Self {
        self.sees_shell = true;
        self
    }

    /// Compiles `text` as [`SOURCE`]. `output` is in an empty folder.
    pub fn compile(&self, text: &str, output: &Path) -> Result<Report> {
        let source = output.with_file_name(SOURCE);
        let written = std::fs::write(&source, text).with_context(|| cannot_write(&source));
        written.map_err(in_setup)?;
        self.compile_file(&source, output)
    }

    /// Messages and panics name files by their paths from the folder of `source`.
    pub fn compile_file(&self, source: &Path, output: &Path) -> Result<Report> {
        let folder = source.parent().unwrap_or(source).display();
        let mut rustc = self.clone();
        rustc.arg(format!("--remap-path-prefix={folder}="));
        rustc.arg(source).arg("-o").arg(output).run()
    }

    /// A text that does not compile gives a report. Only a fault of the machine or of the flags is an error.
    pub fn run(&self) -> Result<Report> {
        self.run_on(Stdio::null())
    }

    /// For a root file that is named `-`.
    pub(super) fn run_on_stdin(&self, root: File) -> Result<Report> {
        self.run_on(root.into())
    }

    fn run_on(&self, stdin: Stdio) -> Result<Report> {
        let output = logged(self.command().stdin(stdin), Command::output)?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        let report = Report {
            has_compiled: output.status.success(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            diagnostics: (stderr.lines())
                .filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok())
                .filter(|diagnostic| !diagnostic.message.starts_with("aborting due to"))
                .collect(),
        };
        let has_ended_by_itself = matches!(output.status.code(), Some(1 | 101));
        if report.has_compiled || has_ended_by_itself && report.errors().any(blames_the_source) {
            return Ok(report);
        }
        let said = Some(report.rendered_errors()).filter(|it| !it.is_empty());
        let said = said.unwrap_or(stderr.into_owned());
        Err(in_setup(anyhow!(
            "rustc failed ({}):\n{said}",
            output.status
        )))
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).arg("--error-format=json");
        command.args(self.edition.map(|it| format!("--edition={it}")));
        if !self.sees_shell {
            let needed = std::env::vars_os().filter(|(name, _)| is_for_tools(name));
            command.env_clear().envs(needed);
        }
        command.envs(&self.env).current_dir(&self.folder);
        command
    }
}

fn is_for_tools(variable: &OsStr) -> bool {
    let variable = variable.to_string_lossy().to_uppercase();
    (TOOL_VARIABLES.split_whitespace()).any(|name| match name.strip_suffix('*') {
        Some(prefix) => variable.starts_with(prefix),
        None => variable == name,
    })
}

fn blames_the_source(error: &Diagnostic) -> bool {
    let said = error.rendered.as_ref().unwrap_or(&error.message);
    !error.spans.is_empty() || !MACHINE_FAULTS.iter().any(|fault| said.contains(fault))
}

/// What one run of rustc said.
pub struct Report {
    pub has_compiled: bool,
    pub stdout: String,
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        let is_error = |level| matches!(level, DiagnosticLevel::Error | DiagnosticLevel::Ice);
        self.diagnostics.iter().filter(move |it| is_error(it.level))
    }

    /// In rustc's own layout.
    pub fn rendered_errors(&self) -> String {
        let all: String = self
            .errors()
            .filter_map(|it| it.rendered.as_deref())
            .collect();
        all.trim_end().to_owned()
    }
}

/// The name of the lint, or the number of the error.
pub fn code_of(diagnostic: &Diagnostic) -> &str {
    diagnostic.code.as_ref().map_or("", |it| &it.code)
}
