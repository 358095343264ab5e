//! `test`: bundles, compiles that very text as the judge would, and runs the samples.

use super::selection::Selection;
use super::{Status, watch};
use crate::commands::clipboard;
use crate::judge::sandbox::Sandbox;
use crate::judge::{Case, Judge, Report, RunOptions, Verdict, find_samples};
use crate::system::parallel;
use crate::system::terminal::{self, BAD, GOOD};
use crate::workspace::Problem;
use crate::workspace::task::{Target, Task};
use anyhow::{Context, Result};
use std::ops::ControlFlow;
use std::path::PathBuf;

/// Bundle, compile as the judge would, and run the samples
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo ladder test                        The problem you are in, else all
  cargo ladder test 1900a --watch --copy   At each save; copy when all pass
  cargo ladder test 1900a --debug          Find an overflow
  cargo ladder test --manifest-path Cargo.toml --samples test --json")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Take the cases from this folder instead of samples/
    #[arg(long, value_name = "DIR")]
    samples: Option<PathBuf>,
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
    // Everything is compiled first, so that no run competes with rustc.
    let mut judges = Vec::new();
    parallel::for_each(
        problems,
        |problem| {
            Judge::prepare(
                &Task::new(problem, &arguments.target, &profiles)?,
                &arguments.options,
            )
        },
        |_, judge| judges.push(judge),
    );

    let mut statuses = Vec::new();
    for (problem, judge) in problems.iter().zip(judges) {
        let outcome = judge.and_then(|judge| match judge {
            Ok(judge) => {
                inputs.extend_from_slice(&judge.submission.bundle.inputs);
                run_samples(arguments, problem, &judge)
            }
            Err(errors) => {
                Report::start(&problem.name, &[], arguments.json).compile_error(&errors);
                Ok(Status::Failed)
            }
        });
        statuses.push(Status::of(outcome.with_context(|| problem.name.clone())));
    }
    if problems.len() > 1 && !arguments.json {
        let failed = problems
            .iter()
            .zip(&statuses)
            .filter(|(_, status)| **status != Status::Success);
        let failed: Vec<_> = failed.map(|(problem, _)| problem.name.as_str()).collect();
        terminal::result(match failed.len() {
            0 => format!("{GOOD}All {} problems passed{GOOD:#}", problems.len()),
            count => format!(
                "{BAD}{count} of {} problems failed{BAD:#}: {}",
                problems.len(),
                failed.join(", ")
            ),
        });
    }
    Ok(statuses.into_iter().max().unwrap_or(Status::Success))
}

fn run_samples(arguments: &Arguments, problem: &Problem, judge: &Judge) -> Result<Status> {
    let cases = find_samples(
        &arguments
            .samples
            .clone()
            .unwrap_or_else(|| problem.samples()),
    )?;
    let mut report = Report::start(&problem.name, &cases, arguments.json);
    let is_parallel = parallel::workers(cases.len()) > 1;
    let judge_case = |slot: &mut Option<Sandbox>, case: &Case| {
        let sandbox = Sandbox::in_slot(slot)?;
        if is_parallel {
            judge.judge_among_others(sandbox, case)
        } else {
            judge.judge_alone(sandbox, case)
        }
    };
    let mut verdicts = Vec::new();
    let error = parallel::ordered(
        cases.len(),
        |slot, index| judge_case(slot, &cases[index]),
        |index, judgement| match judgement {
            Ok(judgement) => {
                report.case(&cases[index], &judgement);
                verdicts.push(judgement.verdict);
                ControlFlow::Continue(())
            }
            Err(error) => ControlFlow::Break(error),
        },
    );
    error.map_or(Ok(()), Err)?;

    let failed = verdicts
        .iter()
        .filter(|verdict| verdict.is_failure())
        .count();
    if failed > 0 {
        if cases.len() > 1 && !arguments.json {
            terminal::result(format_args!(
                "  {BAD}{failed} of {} cases failed{BAD:#}",
                cases.len()
            ));
        }
        return Ok(Status::Failed);
    }
    if !verdicts.contains(&Verdict::Accepted) {
        terminal::warning(format_args!(
            "{}: no sample has an answer, so nothing was checked",
            problem.name
        ));
        return Ok(Status::Failed);
    }
    if arguments.copy {
        clipboard::copy(&judge.submission)?;
    }
    Ok(Status::Success)
}
