//! `bundle`: writes the one file to submit.

use super::judging::Target;
use super::selection::Selection;
use super::status::Status;
use crate::commands::clipboard;
use crate::judge::compiler::{Build, BuildError, Submission};
use crate::system::files::generated;
use crate::system::parallel;
use crate::system::terminal::{self, shown};
use crate::workspace::Problem;
use crate::workspace::settings::Profiles;
use crate::workspace::task::Task;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

/// Write each problem's main.rs, or bundle any Rust program
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo ladder bundle                      Write every main.rs
  cargo ladder bundle 1900a --copy         Verify one and copy it
  cargo ladder bundle 1900a --why pow      Tell why `pow` is in it
  cargo ladder bundle src/bin/a.rs         Print the bundle of any source file
  cargo ladder bundle --manifest-path Cargo.toml --judge atcoder --output submit.rs")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Where the bundle goes [default: a problem's main.rs, else stdout]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write nothing; exit with 1 if a bundle is out of date
    #[arg(long, conflicts_with = "copy")]
    check: bool,
    /// Have rustc type-check the bundle before it is written
    #[arg(long)]
    verify: bool,
    /// Print the chain of uses that keeps an item
    #[arg(long, value_name = "ITEM")]
    why: Option<String>,
    /// Verify, then copy to the clipboard
    #[arg(long)]
    copy: bool,
    #[command(flatten)]
    target: Target,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let mut problems = arguments.selection.problems_to_copy(arguments.copy)?;
    let shares_output = |problem: &Problem| problem.output.is_none() || arguments.output.is_some();
    ensure!(
        problems.len() == 1 || !problems.iter().any(shares_output),
        "{} bundles cannot go to one output: name one problem",
        problems.len()
    );
    for problem in &mut problems {
        problem.output = arguments.output.clone().or(problem.output.take());
        ensure!(
            !arguments.check || problem.output.is_some(),
            "--check needs a file to compare with: add --output FILE"
        );
    }
    let profiles = arguments.target.profiles_for(&problems)?;
    let mut status = Status::Success;
    parallel::for_each(
        &problems,
        |problem| make(arguments, problem, &profiles),
        |problem, made| {
            let outcome = made.and_then(|made| deliver(arguments, made, problems.len() > 1));
            status = status.max(Status::of(outcome.with_context(|| problem.name.clone())));
        },
    );
    Ok(status)
}

struct Made<'a> {
    task: Task<'a>,
    submission: Submission,
    compile_errors: Option<String>,
}

fn make<'a>(
    arguments: &'a Arguments,
    problem: &'a Problem,
    profiles: &'a Profiles,
) -> Result<Made<'a>> {
    let task = arguments.target.task(problem, profiles)?;
    let mut submission = Submission::new(problem.name.clone(), task.request(arguments.why.clone()))
        .map_err(|error| match error {
            BuildError::Compile(errors) => anyhow::anyhow!("no bundle was made\n{errors}"),
            BuildError::Other(error) => error,
        })?;
    // A size error must not hide a compile error.
    let verifies = arguments.verify || arguments.copy || submission.is_too_large();
    let compile_errors = match verifies.then(|| submission.verify(Build::default())) {
        Some(Err(BuildError::Compile(errors))) => Some(errors),
        Some(Err(BuildError::Other(error))) => return Err(error),
        _ => None,
    };
    submission.release();
    Ok(Made {
        task,
        submission,
        compile_errors,
    })
}

fn deliver(arguments: &Arguments, made: Made, is_one_of_many: bool) -> Result<Status> {
    let Made {
        task,
        submission,
        compile_errors,
    } = made;
    let Problem { name, output, .. } = task.problem;
    let text = &submission.bundle.text;
    if let Some(explanation) = &submission.bundle.explanation {
        let heading = if is_one_of_many {
            format!("{name}:\n")
        } else {
            String::new()
        };
        terminal::result(heading + explanation.trim_end());
    }
    if let Some(errors) = compile_errors {
        terminal::diagnostic(errors.trim_end());
        terminal::error(&anyhow::anyhow!(
            "{name}: the bundle does not compile, so it was not written"
        ));
        return Ok(Status::Failed);
    }
    match output {
        Some(path) if arguments.check => {
            submission.check_size()?;
            if !generated::is_current(path, text)? {
                terminal::result(format_args!("{} is out of date", shown(path)));
                terminal::error(&anyhow::anyhow!(
                    "{name}: run `cargo ladder bundle` to bring it up to date"
                ));
                return Ok(Status::Failed);
            }
        }
        Some(path) => {
            submission.check_size()?;
            let verb = if task.save(text)? { "Wrote" } else { "Fresh" };
            terminal::status(
                verb,
                format_args!("{} ({})", shown(path), submission.summary()),
            );
        }
        None => {
            submission.check_size()?;
            if !arguments.copy && arguments.why.is_none() {
                terminal::verbatim(text.as_bytes())?;
            }
        }
    }
    if arguments.copy {
        clipboard::copy(&submission)?;
    }
    Ok(Status::Success)
}
