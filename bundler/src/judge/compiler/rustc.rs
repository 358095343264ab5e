//! One run of rustc on one text.

use super::SOURCE;
use super::diagnostics::Diagnostics;
use crate::system::files::cannot_write;
use anyhow::{Context, Result, bail};
use std::path::Path;
use std::process::Command;

pub struct Rustc {
    pub command: Command,
}

/// Where rustup picks the toolchain that Cargo gets.
pub fn package_folder(manifest_path: &Path) -> &Path {
    manifest_path.parent().unwrap_or(Path::new("."))
}

impl Rustc {
    pub fn for_package(manifest_path: &Path) -> Self {
        let mut command = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        command.current_dir(package_folder(manifest_path));
        Self { command }
    }

    /// `output` is in an empty folder. The inner result tells whether the text compiles.
    pub fn compile(
        mut self,
        text: &str,
        output: &Path,
    ) -> Result<Result<Diagnostics, Diagnostics>> {
        let source = output.with_file_name(SOURCE);
        std::fs::write(&source, text).with_context(|| cannot_write(&source))?;
        let folder = source.parent().unwrap_or(&source).display();
        let finished = self
            .command
            .arg("--error-format=json")
            .arg(format!("--remap-path-prefix={folder}="))
            .arg(&source)
            .arg("-o")
            .arg(output)
            .output()
            .context("cannot run rustc: is Rust installed and on PATH?")?;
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
