//! `test`: bundles, compiles that very text as the judge would, and runs the samples.

use super::selection::Selection;
use super::status::Status;
use super::{clipboard, watch};
use crate::judge::compiler::BuildError;
use crate::judge::{
    BuildOptions, Choice, Format, Judge, Report, RunOptions, examine, history, take_from,
};
use crate::system::parallel;
use crate::system::terminal::{self, BAD, GOOD, harmless};
use crate::workspace::Problem;
use crate::workspace::settings::Profiles;
use crate::workspace::task::{Target, Task};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

/// Bundle, compile as the judge would, and run the samples
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo ladder test                        The problem you are in, else all
  cargo ladder test 1900a --watch --copy   At each save; copy when all pass
  cargo ladder test 1900a --debug          Find an overflow
  cargo ladder test a --case 2 --local     One case, with the output of debug!
  cargo ladder test --regressions          What has a library edit broken?
  cargo ladder test --manifest-path Cargo.toml --samples test --json")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Take the cases from this folder instead of samples/
    #[arg(long, value_name = "DIR")]
    samples: Option<PathBuf>,
    /// Run only this case; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,
    /// Show only the solutions that passed before and fail now
    #[arg(long, conflicts_with_all = ["copy", "cases", "samples"])]
    regressions: bool,
    /// Run again whenever a source, a sample or a setting changes
    #[arg(long)]
    watch: bool,
    /// Copy the bundle to the clipboard if it passes
    #[arg(long)]
    copy: bool,
    /// Print one JSON object a case
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: RunOptions,
    #[command(flatten)]
    build: BuildOptions,
    #[command(flatten)]
    target: Target,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let select = || arguments.selection.problems_to_copy(arguments.copy);
    if arguments.watch {
        return watch::watch(select, arguments.samples.as_deref(), |problems, inputs| {
            Status::of(test(arguments, problems, inputs));
        });
    }
    test(arguments, &select()?, &mut Vec::new())
}

/// Adds the files that the bundles were made from to `inputs`.
fn test(arguments: &Arguments, problems: &[Problem], inputs: &mut Vec<PathBuf>) -> Result<Status> {
    let profiles = arguments.target.profiles_for(problems)?;
    let is_due = |problem: &&Problem| !arguments.regressions || history::has_passed(problem);
    let due: Vec<_> = problems.iter().filter(is_due).collect();
    ensure!(
        !due.is_empty(),
        "none of these solutions is known to have passed on this machine: run `cargo ladder test` before the edit"
    );
    // Everything is compiled first, so that no run competes with rustc.
    let mut prepared = Vec::new();
    parallel::for_each(
        &due,
        |problem| prepare(arguments, problem, &profiles, due.len() == 1),
        |_, outcome| prepared.push(outcome),
    );

    let mut worst = Status::Success;
    let mut failed = Vec::new();
    for (problem, outcome) in due.iter().zip(prepared) {
        let outcome = outcome.and_then(|(task, judge)| match judge {
            Ok(judge) => {
                inputs.extend_from_slice(&judge.solution.submission.bundle.inputs);
                run_cases(arguments, &task, &judge)
            }
            Err(BuildError::Other(error)) => Err(error),
            Err(BuildError::Compile(errors)) => Ok(compile_error(arguments, problem, &errors)),
        });
        let status = Status::of(outcome.with_context(|| problem.name.clone()));
        worst = worst.max(status);
        failed.extend((status != Status::Success).then(|| harmless(&problem.name)));
    }
    if (due.len() > 1 || arguments.regressions) && !arguments.json {
        terminal::result(summary(&failed, due.len(), arguments.regressions));
    }
    Ok(worst)
}

fn prepare<'a>(
    arguments: &'a Arguments,
    problem: &'a Problem,
    profiles: &'a Profiles,
    is_the_only: bool,
) -> Result<(Task<'a>, Result<Judge, BuildError>)> {
    let mut task = Task::new(problem, &arguments.target, profiles)?;
    take_from(&mut task, arguments.samples.as_deref())?;
    let mut plan = arguments.options.plan(&task);
    plan.local = arguments.build.local;
    // A quick build pays only from the second edit on, and a score may depend on speed.
    if is_the_only && !arguments.build.exact && !arguments.copy && task.settings.scoring.is_none() {
        plan = plan.with_quick_verdicts();
    }
    let judge = Judge::prepare(&task, plan);
    Ok((task, judge))
}

impl Arguments {
    fn format(&self) -> Format {
        let format = if self.json {
            Format::Json
        } else {
            Format::Full
        };
        if self.regressions {
            format.only_failures()
        } else {
            format
        }
    }
}

fn compile_error(arguments: &Arguments, problem: &Problem, errors: &str) -> Status {
    // One library error is in many solutions, so each gets only the first, with its place.
    let shown: Vec<_> = errors
        .lines()
        .take(if arguments.regressions { 2 } else { usize::MAX })
        .collect();
    Report::start(&problem.name, &[], arguments.format()).compile_error(&shown.join("\n"));
    Status::Failed
}

fn run_cases(arguments: &Arguments, task: &Task, judge: &Judge) -> Result<Status> {
    let submission = &judge.solution.submission;
    let size = submission.check_size();
    let choice = match Choice::new(task, &arguments.cases, judge.is_interactive()) {
        Ok(choice) => choice,
        Err(error) => return size.and(Err(error)),
    };
    let has_passed = examine(task, judge, &choice, arguments.format())?;
    size?;
    if !has_passed {
        return Ok(Status::Failed);
    }
    if !choice.is_partial && arguments.samples.is_none() && !arguments.build.local {
        history::note_pass(task.problem);
    }
    if !arguments.copy {
        return Ok(Status::Success);
    }
    if arguments.options.debug || arguments.build.local {
        let status = confirm(arguments, task, &choice)?;
        if status != Status::Success {
            return Ok(status);
        }
    }
    clipboard::copy(submission).map(|()| Status::Success)
}

/// Runs the cases once more, with the build that the judge would make.
fn confirm(arguments: &Arguments, task: &Task, choice: &Choice) -> Result<Status> {
    terminal::status("Repeating", "with the judge's exact build, before copying");
    let mut plan = arguments.options.plan(task);
    plan.debug = false;
    Ok(match Judge::prepare(task, plan) {
        Ok(judge) if examine(task, &judge, choice, arguments.format().only_failures())? => {
            Status::Success
        }
        Ok(_) => Status::Failed,
        Err(BuildError::Other(error)) => return Err(error),
        Err(BuildError::Compile(errors)) => compile_error(arguments, task.problem, &errors),
    })
}

fn summary(failed: &[String], all: usize, is_of_regressions: bool) -> String {
    let (count, names) = (failed.len(), failed.join(", "));
    match (count, is_of_regressions) {
        (0, false) => format!("{GOOD}All {all} problems passed{GOOD:#}"),
        (_, false) => format!("{BAD}{count} of {all} problems failed{BAD:#}: {names}"),
        (0, true) => format!("{GOOD}No regressions{GOOD:#} among the {all} that passed before"),
        (_, true) => format!("{BAD}Failing now{BAD:#}, of the {all} that passed before: {names}"),
    }
}
