//! `snippet`: prints items of a library, to paste below a program.

use super::judging::Target;
use super::libraries::Libraries;
use super::status::Status;
use crate::bundle;
use crate::system::terminal::{self, harmless};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;

/// Print items of a library with all that they need, to paste below any program
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo ladder snippet library::number_theory::factorize
  cargo ladder snippet library::modint::ModInt library::games >> a.rs")]
pub struct Arguments {
    /// A function, a type, a trait, a macro or a module
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<String>,
    #[command(flatten)]
    target: Target,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let paths: Vec<String> = arguments
        .paths
        .iter()
        .map(|it| harmless(it.trim()))
        .collect();
    let named: BTreeSet<&str> = paths
        .iter()
        .filter_map(|it| it.split("::").next())
        .collect();
    let mut libraries = Libraries::open(&arguments.target, |graph| {
        let known: Vec<&str> = graph[graph.root]
            .dependencies
            .keys()
            .map(String::as_str)
            .collect();
        for name in &named {
            ensure!(
                known.contains(name),
                "a path starts with a crate, and `{name}` is none of these: {}",
                known.join(", ")
            );
        }
        Ok(named.iter().map(|&it| it.to_owned()).collect())
    })?;
    terminal::verbatim(bundle::snippet(&mut libraries.bundler, &paths)?.as_bytes())?;
    Ok(Status::Success)
}
