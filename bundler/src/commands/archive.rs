//! `archive`: takes problems out of the Cargo targets.

use super::status::Status;
use crate::system::terminal;
use crate::workspace::{self, Workspace};
use anyhow::{Result, ensure};

/// Take problems out of the Cargo targets, so that editors stop checking them
#[derive(clap::Args)]
#[command(after_help = "\
The folders stay where they are, and every ladder command still finds them.

Examples:
  cargo ladder archive abc340
  cargo ladder archive 'codeforces-*'
  cargo ladder archive abc340_f --undo")]
pub struct Arguments {
    /// A name, a contest, a pattern, a URL, or a path
    #[arg(value_name = "PROBLEM", required = true)]
    names: Vec<String>,
    /// Make them targets again
    #[arg(long)]
    undo: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problems = workspace::choose(&arguments.names)?;
    for problem in &problems {
        ensure!(
            workspace.has(problem),
            "`{}` is not a problem of this workspace",
            problem.name
        );
    }
    let names: Vec<_> = problems.iter().map(|it| &*it.name).collect();
    let verb = match arguments.undo {
        false => workspace.archive(&names).map(|()| "Archived")?,
        true => workspace.unarchive(&names).map(|()| "Restored")?,
    };
    match names[..] {
        [name] => terminal::status(verb, name),
        _ => terminal::status(verb, format_args!("{} problems", names.len())),
    }
    Ok(Status::Success)
}
