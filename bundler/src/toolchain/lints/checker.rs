//! Has rustc check a set of files, with other texts in place of theirs.

use super::finding::Finding;
use super::mirror::{Mirror, tidied};
use crate::toolchain::crate_graph::Edition;
use crate::toolchain::rustc::Rustc;
use anyhow::Result;
use std::cell::Cell;
use std::path::{Path, PathBuf};

/// The variables by which a crate may name its own files.
const FOLDER_VARIABLES: [&str; 2] = ["OUT_DIR", "CARGO_MANIFEST_DIR"];

pub struct Checker {
    rustc: Rustc,
    /// The root comes first.
    files: Vec<(PathBuf, Vec<u8>)>,
    mirror: Mirror,
}

impl Checker {
    /// `rustc` names no input or output yet.
    pub(super) fn new(rustc: Rustc, files: Vec<(PathBuf, Vec<u8>)>, folder: &Path) -> Result<Self> {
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
        let report = rustc.run()?;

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
        let mut findings: Vec<Finding> = (report.diagnostics.iter())
            .map(|diagnostic| Finding::read(diagnostic, &file_named))
            .filter(|it| it.is_error || lints.contains(&it.code.as_str()))
            .collect();
        for finding in &mut findings {
            finding.rendered = self.mirror.restore_paths(&finding.rendered);
        }
        if read_in_place.get().is_some() {
            let message = "its crate names a file by an absolute path".to_owned();
            return Ok(vec![Finding {
                message,
                is_error: true,
                ..Finding::default()
            }]);
        }
        Ok(findings)
    }

    fn command(&self, edition: Edition, texts: &[&str]) -> Rustc {
        let mut rustc = self.rustc.clone();
        rustc.edition(edition);
        for name in FOLDER_VARIABLES {
            if let Some(folder) = rustc.env.get_mut(name)
                && texts.iter().any(|text| text.contains(name))
            {
                *folder = self.mirror.copy_of(Path::new(folder)).display().to_string();
            }
        }
        add_output(&mut rustc, "metadata", self.mirror.output());
        rustc.arg(self.mirror.copy_of(&self.files[0].0));
        rustc
    }
}

/// As a library, a binary needs no `main`, and its lints are the same.
pub fn add_output(rustc: &mut Rustc, kind: &str, folder: &Path) {
    rustc.arg("--crate-type=lib");
    rustc.arg(format!("--emit={kind}"));
    rustc.arg("--out-dir").arg(folder);
}
