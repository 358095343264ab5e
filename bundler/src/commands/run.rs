//! `run`: runs the bundle on the user's own input.

use super::judging::{BuildOptions, Target};
use super::selection::Selection;
use super::status::Status;
use crate::judge::compiler::BuildError;
use crate::judge::{Conditions, Solution, run_by_hand};
use crate::system::files::text;
use crate::system::terminal::{self, BAD, DIM};
use crate::system::{END_OF_INPUT, Exit};
use anyhow::Result;
use std::io::IsTerminal;
use std::path::PathBuf;

/// Build the bundle and run it on stdin or a file, with no time limit
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo ladder run 1900a                   Paste an input, or answer an interactive solution by hand
  cargo ladder run 1900a --input big.in > big.out
  cargo ladder run a.rs --local            With the output of debug!")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Read this file instead of stdin
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    build: BuildOptions,
    /// Add overflow checks, debug assertions and a backtrace
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    target: Target,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let problem = arguments.selection.one("run")?;
    let profiles = arguments
        .target
        .profiles_for(std::slice::from_ref(&problem))?;
    let task = arguments.target.task(&problem, &profiles)?;
    let input = arguments.input.as_deref().filter(|path| *path != "-");
    let input = input.map(text::read).transpose()?;
    let mut conditions = Conditions::of(&task);
    conditions.debug |= arguments.debug;
    conditions.local = arguments.build.local;
    conditions.quick =
        (!arguments.build.exact && task.settings.scoring.is_none()).then_some(conditions.limits);
    let solution = match Solution::build(&task, conditions) {
        Ok(solution) => solution,
        Err(BuildError::Other(error)) => return Err(error),
        Err(BuildError::Compile(errors)) => {
            terminal::diagnostic(errors.trim_end());
            return Ok(Status::Failed);
        }
    };
    if let Err(error) = solution.submission.check_size() {
        terminal::warning(format_args!("{error:#}"));
    }
    if input.is_none() && std::io::stdin().is_terminal() {
        let action = if task.settings.interactive {
            "Type the judge's lines"
        } else {
            "Paste the input"
        };
        terminal::diagnostic(format_args!(
            "{DIM}{action}; {END_OF_INPUT} ends it.{DIM:#}"
        ));
    }
    let ended = run_by_hand(&solution, &task.settings, input, terminal::relayed)?;
    terminal::verbatim(&ended.output_file)?;
    match ended.exit {
        Exit::Code(0) => Ok(Status::Success),
        exit => {
            terminal::diagnostic(format_args!("{BAD}RE{BAD:#} {exit}"));
            Ok(Status::Failed)
        }
    }
}
