//! `stress`: compares a solution with a brute force on generated inputs.

use super::Status;
use crate::judge::{Failure, Helper, Judge, Report, Role, RunOptions, Stress, Trial, Verdict};
use crate::system::terminal::{self, GOOD, shown};
use crate::workspace::Workspace;
use crate::workspace::settings::{Settings, Words};
use crate::workspace::task::{Target, Task};
use anyhow::{Context, Result, bail};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::HashSet;

/// Compare a solution with a brute force on generated inputs
#[derive(clap::Args)]
#[command(after_help = "\
The generator gets a seed and a size as arguments, and prints an input.

Examples:
  cargo ladder stress 1900a                With generator.rs and brute_force.rs beside the solution
  cargo ladder stress 1900a --runs 100000 --max-size 8
  cargo ladder stress 1900a --generator 'python3 gen.py' --brute-force ./slow")]
pub struct Arguments {
    /// A name, the end of a name, or a path [default: the one you are in]
    problem: Option<String>,
    /// A source file or a command [default: the problem's, else generator.rs]
    #[arg(long, value_name = "COMMAND")]
    generator: Option<Words>,
    /// A source file or a command [default: the problem's, else brute_force.rs]
    #[arg(long, value_name = "COMMAND")]
    brute_force: Option<Words>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    runs: u32,
    /// The first seed; each run takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Sizes go round from 1 to this
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u64).range(1..))]
    max_size: u64,
    #[command(flatten)]
    options: RunOptions,
    #[command(flatten)]
    target: Target,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problems = workspace.select(arguments.problem.as_slice())?;
    let [problem] = &problems[..] else {
        bail!("stress takes one problem: name it, or go to its folder");
    };
    let profiles = arguments.target.profiles_for(&problems)?;
    let task = Task::new(problem, &arguments.target, &profiles)?;
    let limits = arguments.options.limits(&task);
    let missing = |role: Role, key, job| {
        let file = problem
            .folder
            .join(role.usual_files().next().unwrap_or_default());
        format!(
            "no {}: write {}, set `{key}` in {}, or pass --{key}. It {job}.",
            role.name(),
            shown(&file),
            Settings::FILE
        )
    };
    let find = |role, given: &Option<Words>| Helper::find(&task, role, given.as_ref(), &limits);
    let generator = find(Role::Generator, &arguments.generator)?.with_context(|| {
        let job = "gets a seed and a size as arguments, and prints an input";
        missing(Role::Generator, "generator", job)
    })?;
    let brute_force = find(Role::BruteForce, &arguments.brute_force)?;
    let judge = match Judge::prepare(&task, &arguments.options)? {
        Ok(judge) => judge,
        Err(errors) => {
            Report::start(&problem.name, &[], false).compile_error(&errors);
            return Ok(Status::Failed);
        }
    };
    if brute_force.is_none() && !judge.is_interactive() {
        let job = "reads an input and prints the answer";
        bail!(missing(Role::BruteForce, "brute-force", job));
    }

    let stress = Stress {
        judge: &judge,
        generator,
        brute_force,
    };
    let Some(mut failure) = search(arguments, &stress, &problem.name)? else {
        return Ok(Status::Success);
    };
    let verdict = failure.judgement.verdict;
    terminal::status(
        "Found",
        format_args!(
            "{} at {}, {} bytes; looking for a smaller input",
            verdict.code(),
            failure.trial,
            failure.sample.input.len()
        ),
    );
    if verdict != Verdict::CheckerFailed {
        failure = stress.shrink(failure);
    }
    // Shown first, in case it cannot be saved.
    Report::start(&problem.name, &[], false).generated(
        &failure.trial.to_string(),
        &failure.sample.input,
        &failure.judgement,
    );
    let input = workspace.add_sample(problem, "stress-", &failure.sample)?;
    terminal::result(format_args!("Saved as {}", shown(&input)));
    Ok(Status::Failed)
}

/// Shows the progress, and the result if there is no failure.
fn search(arguments: &Arguments, stress: &Stress, name: &str) -> Result<Option<Failure>> {
    let Arguments {
        runs,
        seed: first,
        max_size,
        ..
    } = *arguments;
    terminal::status("Trying", format_args!("{runs} inputs from seed {first}"));
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {elapsed}")?;
    let progress = ProgressBar::new(runs.into())
        .with_style(style)
        .with_message(name.to_owned());
    let trial = |index: usize| {
        let seed = first.wrapping_add(index as u64);
        Trial {
            seed,
            size: 1 + seed.wrapping_sub(1) % max_size,
        }
    };
    // A generator that ignores its seed would make many runs look like many checks.
    let mut distinct = HashSet::new();
    let found = stress.search(runs as usize, trial, |input| {
        distinct.insert(input);
        progress.inc(1);
    });
    progress.finish_and_clear();
    if let Ok(None) = found {
        terminal::result(format_args!(
            "{GOOD}No difference{GOOD:#} in {runs} inputs, {} of them distinct",
            distinct.len()
        ));
    }
    found
}
