//! One run of rustc on one text.

use super::diagnostics::Diagnostics;
use super::places::SOURCE;
use crate::system::files::cannot_write;
use anyhow::{Context, Result, bail};
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

pub struct Rustc {
    pub command: Command,
}

/// What rustc said, as an error if the text does not compile.
pub type Compiled = Result<Diagnostics, Diagnostics>;

/// Where rustup picks the toolchain that Cargo gets.
pub fn package_folder(manifest_path: &Path) -> &Path {
    manifest_path.parent().unwrap_or(Path::new("."))
}

impl Rustc {
    pub fn for_package(manifest_path: &Path) -> Self {
        Self::named(
            std::env::var_os("RUSTC").unwrap_or("rustc".into()),
            manifest_path,
        )
    }

    pub fn named(program: impl AsRef<OsStr>, manifest_path: &Path) -> Self {
        let mut command = Command::new(program);
        command.current_dir(package_folder(manifest_path));
        Self { command }
    }

    /// `output` is in an empty folder.
    pub fn compile(self, text: &str, output: &Path) -> Result<Compiled> {
        let source = output.with_file_name(SOURCE);
        std::fs::write(&source, text).with_context(|| cannot_write(&source))?;
        self.compile_file(&source, output)
    }

    pub fn compile_file(mut self, source: &Path, output: &Path) -> Result<Compiled> {
        let folder = source.parent().unwrap_or(source).display();
        let finished = self
            .command
            .arg("--error-format=json")
            .arg(format!("--remap-path-prefix={folder}="))
            .arg(source)
            .arg("-o")
            .arg(output)
            .output();
        let program = self.command.get_program().display();
        let finished = finished
            .with_context(|| format!("cannot run {program}: is it installed and on PATH?"))?;
        let stderr = String::from_utf8_lossy(&finished.stderr);
        let diagnostics = Diagnostics::parse(&stderr);
        if finished.status.success() {
            return Ok(Ok(diagnostics));
        }
        if diagnostics.blame_the_source() {
            return Ok(Err(diagnostics));
        }
        let said = diagnostics.as_worded().unwrap_or(stderr.into_owned());
        bail!("rustc failed ({}):\n{said}", finished.status)
    }
}
