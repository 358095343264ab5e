//! The problems that a command is about.

use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Selection {
    /// A name, the end of a name, or a path [default: the one you are in, else all]
    #[arg(value_name = "PROBLEM", conflicts_with = "manifest_path")]
    names: Vec<String>,
    /// Take a binary of this Cargo package instead of a problem
    #[arg(long, value_name = "FILE")]
    pub manifest_path: Option<PathBuf>,
    /// The binary, when the package has several
    #[arg(
        long,
        value_name = "NAME",
        requires = "manifest_path",
        conflicts_with = "names"
    )]
    bin: Option<String>,
}

impl Selection {
    /// At least one.
    pub fn problems(&self) -> Result<Vec<Problem>> {
        match &self.manifest_path {
            Some(path) => Ok(vec![Problem::of_package(path, self.bin.clone())?]),
            None => Workspace::find()?.select(&self.names),
        }
    }

    /// For `--copy`: the clipboard holds one bundle.
    pub fn problems_to_copy(&self, copy: bool) -> Result<Vec<Problem>> {
        let problems = self.problems()?;
        anyhow::ensure!(
            !copy || problems.len() == 1,
            "--copy takes one problem, not {}: name it, or go to its folder",
            problems.len()
        );
        Ok(problems)
    }
}
