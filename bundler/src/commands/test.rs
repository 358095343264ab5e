//! `test`: bundles, compiles that very text as the judge would, and runs the samples.

use super::judging::{self, BuildOptions, CompareOptions, Format, Report, RunOptions, Target};
use super::selection::Selection;
use super::status::Status;
use super::{clipboard, watch};
use crate::judge::compiler::BuildError;
use crate::judge::{
    Choice, Conclusion, Conditions, Grader, Method, Solution, fail_draft, take_from,
};
use crate::system::parallel;
use crate::system::terminal::{self, BAD, GOOD, harmless};
use crate::workspace::results::{self, Results};
use crate::workspace::settings::Profiles;
use crate::workspace::task::Task;
use crate::workspace::{Case, Problem};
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
    comparing: CompareOptions,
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
    // Results that cannot be read may have had a pass.
    let has_passed =
        |problem: &Problem| Results::of(problem).map_or(true, |results| results.has_passed);
    let is_due = |problem: &&Problem| !arguments.regressions || has_passed(problem);
    let due: Vec<_> = problems.iter().filter(is_due).collect();
    ensure!(
        !due.is_empty(),
        "none of these solutions is known to have passed: run `cargo ladder test` before the edit"
    );
    // Everything is compiled first, so that no run competes with rustc.
    let mut prepared = Vec::new();
    parallel::for_each(
        &due,
        |problem| prepare(arguments, problem, &profiles, due.len() == 1),
        |_, built| prepared.push(built),
    );

    let mut worst = Status::Success;
    let mut failed = Vec::new();
    for (problem, prepared) in due.iter().zip(prepared) {
        let status = prepared.and_then(|prepared| run_cases(arguments, prepared, inputs));
        let status = Status::of(status.with_context(|| problem.name.clone()));
        worst = worst.max(status);
        failed.extend((status != Status::Success).then(|| harmless(&problem.name)));
    }
    if (due.len() > 1 || arguments.regressions) && !arguments.json {
        terminal::result(summary(&failed, due.len(), arguments.regressions));
    }
    Ok(worst)
}

/// A problem with all its programs built.
struct Prepared<'a> {
    task: Task<'a>,
    /// It may be a draft.
    solution: Result<Solution, BuildError>,
    method: Result<Method>,
}

fn prepare<'a>(
    arguments: &Arguments,
    problem: &'a Problem,
    profiles: &'a Profiles,
    is_the_only: bool,
) -> Result<Prepared<'a>> {
    let mut task = arguments.target.task(problem, profiles)?;
    take_from(&mut task, arguments.samples.as_deref())?;
    arguments.options.apply(&mut task.settings);
    arguments.comparing.apply(&mut task.settings);
    let mut conditions = Conditions::of(&task);
    conditions.local = arguments.build.local;
    // A quick build pays only from the second edit on, and a score may depend on speed.
    if is_the_only && !arguments.build.exact && !arguments.copy && task.settings.scoring.is_none() {
        conditions = conditions.with_quick_verdicts();
    }
    Ok(Prepared {
        solution: Solution::start(&task, conditions),
        method: Method::of(&task, &conditions.limits),
        task,
    })
}

impl Arguments {
    /// Other cases, or another program than the judge's, say nothing about the problem.
    fn is_recorded(&self) -> bool {
        self.samples.is_none() && !self.build.local
    }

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

/// `None` after a compile error, which is reported and recorded.
fn compiled(
    arguments: &Arguments,
    task: &Task,
    built: Result<Solution, BuildError>,
) -> Result<Option<Solution>> {
    let built = built.map_err(|error| match error {
        BuildError::Compile(errors) if arguments.watch => {
            BuildError::Compile(watch::first_errors(&errors))
        }
        error => error,
    });
    let solution = judging::compiled(built, &task.problem.name, arguments.format())?;
    if solution.is_none() && arguments.is_recorded() {
        results::record_run(task, &[], false);
    }
    Ok(solution)
}

/// A run whose early failures are shown.
struct Begun<'a> {
    method: Method,
    choice: Choice,
    report: Report<'a>,
    /// The cases that have no verdict yet.
    open: Vec<Case>,
}

fn begin<'a>(
    arguments: &Arguments,
    task: &'a Task,
    solution: &Solution,
    method: Method,
) -> Result<Begun<'a>> {
    let choice = Choice::new(task, &arguments.cases, method.is_interactive())?;
    let mut report = Report::of_choice(&task.problem.name, &choice, arguments.format());
    let mut open = choice.cases.clone();
    if solution.is_draft() {
        let grader = Grader::new(task, solution, &method);
        open = fail_draft(&grader, &choice.cases, |failed| report.case(&failed))?;
    }
    // The user may not wait for the rest.
    if report.has_failures() && arguments.is_recorded() {
        judging::record(task, solution, Conclusion::Failed);
    }
    Ok(Begun {
        method,
        choice,
        report,
        open,
    })
}

/// Adds the files that the bundle was made from to `inputs`.
fn run_cases(
    arguments: &Arguments,
    prepared: Prepared,
    inputs: &mut Vec<PathBuf>,
) -> Result<Status> {
    let task = &prepared.task;
    let Some(solution) = compiled(arguments, task, prepared.solution)? else {
        return Ok(Status::Failed);
    };
    inputs.extend_from_slice(&solution.submission.bundle.inputs);
    let begun = (prepared.method).and_then(|method| begin(arguments, task, &solution, method));
    // Even a solution that cannot be judged gets its bundle.
    let Some(solution) = compiled(arguments, task, solution.finish(task))? else {
        return Ok(Status::Failed);
    };
    let size = solution.submission.check_size();
    let Begun {
        method,
        choice,
        report,
        open,
    } = match begun {
        Ok(begun) => begun,
        Err(error) => return size.and(Err(error)),
    };
    let grader = Grader::new(task, &solution, &method);
    let conclusion = judging::grade_and_report(task, &grader, &open, report)?;
    if conclusion == Conclusion::Unchecked {
        terminal::warning(format_args!(
            "{}: {}",
            task.problem.name,
            judging::NOTHING_CHECKED
        ));
    }
    // One failing case is enough, but a pass needs them all.
    if arguments.is_recorded() && (!choice.is_partial || conclusion == Conclusion::Failed) {
        judging::record(task, &solution, conclusion);
    }
    size?;
    if conclusion != Conclusion::Passed {
        return Ok(Status::Failed);
    }
    if !arguments.copy {
        return Ok(Status::Success);
    }
    let is_judges_build = !task.settings.debug && !arguments.build.local;
    if !is_judges_build && !passes_as_judged(arguments, task, &method, &choice)? {
        return Ok(Status::Failed);
    }
    clipboard::copy(&solution.submission).map(|()| Status::Success)
}

/// Runs the cases once more, with the build that the judge would make.
fn passes_as_judged(
    arguments: &Arguments,
    task: &Task,
    method: &Method,
    choice: &Choice,
) -> Result<bool> {
    terminal::status("Repeating", "with the judge's exact build, before copying");
    let conditions = Conditions {
        debug: false,
        ..Conditions::of(task)
    };
    let Some(solution) = compiled(arguments, task, Solution::build(task, conditions))? else {
        return Ok(false);
    };
    let grader = Grader::new(task, &solution, method);
    let report = Report::of_choice(
        &task.problem.name,
        choice,
        arguments.format().only_failures(),
    );
    Ok(judging::grade_and_report(task, &grader, &choice.cases, report)? == Conclusion::Passed)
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
