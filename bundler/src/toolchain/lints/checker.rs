//! Has rustc check a set of files, with other texts in place of theirs.

use super::finding::Finding;
use super::mirror::{Mirror, tidied};
use crate::toolchain::crate_graph::{Edition, output_of};
use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::Diagnostic;
use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The variables by which a crate may name its own files.
const FOLDER_VARIABLES: [&str; 2] = ["OUT_DIR", "CARGO_MANIFEST_DIR"];

pub struct Checker {
    rustc: Command,
    /// The root comes first.
    files: Vec<(PathBuf, Vec<u8>)>,
    mirror: Mirror,
}

impl Checker {
    /// `rustc` names no input or output yet.
    pub(super) fn new(
        rustc: Command,
        files: Vec<(PathBuf, Vec<u8>)>,
        folder: &Path,
    ) -> Result<Self> {
        Ok(Self {
            rustc,
            files,
            mirror: Mirror::inside(folder)?,
        })
    }

    /// A file that is not UTF-8 reads as empty, and is never replaced.
    pub(super) fn texts(&self) -> Vec<&str> {
        let texts = self.files.iter().map(|(_, bytes)| str::from_utf8(bytes));
        texts.map(Result::unwrap_or_default).collect()
    }

    /// The errors, and what `lints` find, if the files held `texts`.
    pub fn check(&self, texts: &[&str], edition: Edition, lints: &[&str]) -> Result<Vec<Finding>> {
        for ((path, bytes), text) in self.files.iter().zip(texts) {
            let is_text = str::from_utf8(bytes).is_ok();
            (self.mirror).write(path, if is_text { text.as_bytes() } else { bytes })?;
        }
        let mut rustc = self.command(edition, texts);
        rustc.args(lints.iter().map(|lint| format!("--force-warn={lint}")));
        let output = output_of(&mut rustc)?;

        let read_in_place = Cell::new(None);
        let file_named = |name: &str| {
            let name = tidied(Path::new(name));
            let mut paths = self.files.iter().map(|(path, _)| path);
            let is_copy = |path: &PathBuf| tidied(&self.mirror.copy_of(path)) == name;
            paths.clone().position(is_copy).or_else(|| {
                let file = paths.position(|path| tidied(path) == name)?;
                if self.files[file].1 != texts[file].as_bytes() {
                    read_in_place.set(Some(file));
                }
                Some(file)
            })
        };
        let findings: Vec<Finding> = String::from_utf8_lossy(&output.stderr)
            .lines()
            .filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok())
            .map(|diagnostic| Finding::read(&diagnostic, &file_named))
            .filter(|it| it.is_error || lints.contains(&it.code.as_str()))
            .collect();
        ensure!(
            read_in_place.get().is_none(),
            "it names one of its files by an absolute path"
        );
        ensure!(
            output.status.success() || findings.iter().any(|it| it.is_error),
            "rustc failed ({})",
            output.status
        );
        Ok(findings)
    }

    fn command(&self, edition: Edition, texts: &[&str]) -> Command {
        let mut rustc = Command::new(self.rustc.get_program());
        let arguments = self.rustc.get_args();
        rustc.args(arguments.filter(|it| !it.to_string_lossy().starts_with("--edition")));
        rustc.arg(format!("--edition={edition}"));
        if let Some(folder) = self.rustc.get_current_dir() {
            rustc.current_dir(folder);
        }
        for (name, value) in self.rustc.get_envs() {
            let is_spelled = |it: &&str| name == *it && texts.iter().any(|text| text.contains(it));
            match value {
                Some(folder) if FOLDER_VARIABLES.iter().any(is_spelled) => {
                    rustc.env(name, self.mirror.copy_of(Path::new(folder)))
                }
                Some(value) => rustc.env(name, value),
                None => rustc.env_remove(name),
            };
        }
        add_output(&mut rustc, "metadata", self.mirror.output());
        rustc.arg("--error-format=json");
        rustc.arg(self.mirror.copy_of(&self.files[0].0));
        rustc
    }
}

/// As a library, a binary needs no `main`, and its lints are the same.
pub fn add_output(rustc: &mut Command, kind: &str, folder: &Path) {
    rustc.args(["--crate-type=lib", "-Cdebug-assertions=off"]);
    rustc.arg(format!("--emit={kind}"));
    rustc.arg("--out-dir").arg(folder);
}
