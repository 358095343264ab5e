//! The problems that a command is about.

use crate::system::terminal::{self, shown};
use crate::toolchain::crate_graph::Entry;
use crate::workspace::{self, NoProblems, Package, Problem};
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Selection {
    /// A name or its end, a contest, a pattern, a URL, or a path [default: the one you are in, else all]
    #[arg(value_name = "PROBLEM", conflicts_with_all = ["manifest_path", "bin", "example"])]
    names: Vec<String>,
    /// Take a program of this Cargo package instead of a problem
    #[arg(long, value_name = "FILE")]
    manifest_path: Option<PathBuf>,
    /// Take this binary of the package
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Take this example of the package
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
}

impl Selection {
    /// At least one.
    pub fn problems(&self) -> Result<Vec<Problem>> {
        let package = match &self.manifest_path {
            Some(path) => Package::at(path)?,
            None if self.bin.is_some() || self.example.is_some() => Package::find()?,
            None => return workspace::choose(&self.names),
        };
        let entry = match &self.example {
            Some(name) => Entry::Example(name.clone()),
            None => Entry::Bin(self.bin.clone()),
        };
        Ok(vec![package.target(entry)?])
    }

    /// Like [`Self::problems`], but an empty workspace is no error.
    pub fn problems_or_none(&self) -> Result<Vec<Problem>> {
        self.problems()
            .or_else(|error| match error.is::<NoProblems>() {
                true => Ok(Vec::new()),
                false => Err(error),
            })
    }

    /// For a `command` that works on one whole problem.
    pub fn one(&self, command: &str) -> Result<Problem> {
        let mut problem = the_only(self.problems()?, command)?;
        if let Some(sample) = problem.only.take() {
            terminal::warning(format_args!(
                "{} is a sample, but {command} takes the whole problem {}",
                shown(&sample),
                problem.name
            ));
        }
        Ok(problem)
    }

    /// For `--copy`: the clipboard holds one bundle.
    pub fn problems_to_copy(&self, copy: bool) -> Result<Vec<Problem>> {
        match self.problems()? {
            problems if copy => Ok(vec![the_only(problems, "--copy")?]),
            problems => Ok(problems),
        }
    }
}

fn the_only(mut problems: Vec<Problem>, taker: &str) -> Result<Problem> {
    ensure!(
        problems.len() == 1,
        "{taker} takes one problem, not {}: name it, or go to its folder",
        problems.len()
    );
    Ok(problems.remove(0))
}
