//! `stress`: compares a solution with a brute force on generated inputs.

use super::Status;
use crate::judge::{Helper, Judge, Report, Role, RunOptions, Stress, Trial, Verdict};
use crate::settings::{Settings, Words};
use crate::task::{Target, Task};
use crate::terminal::{self, GOOD, shown};
use crate::workspace::{Workspace, add_sample};
use anyhow::{Context, Result, bail};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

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
    #[arg(long, value_name = "COMMAND", alias = "brute")]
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
    let problems = Workspace::find()?.select(arguments.problem.as_slice())?;
    let [problem] = &problems[..] else {
        bail!("stress takes one problem: name it, or go to its folder");
    };
    let profiles = arguments.target.profiles_for(&problems)?;
    let task = Task::new(problem, &arguments.target, &profiles)?;
    let limits = arguments.options.limits(&task);
    let missing = |role: Role, key| {
        let file = problem.folder.join(role.usual_files()[0]);
        format!(
            "no {}: write {}, set `{key}` in {}, or pass --{key}",
            role.name(),
            shown(&file),
            Settings::FILE
        )
    };
    let generator = Helper::find(
        &task,
        Role::Generator,
        arguments.generator.as_ref(),
        &limits,
    )?;
    let generator = generator.with_context(|| missing(Role::Generator, "generator"))?;
    let brute_force = Helper::find(
        &task,
        Role::BruteForce,
        arguments.brute_force.as_ref(),
        &limits,
    )?;
    let judge = match Judge::prepare(&task, &arguments.options)? {
        Ok(judge) => judge,
        Err(errors) => {
            Report::start(&problem.name, &[], false).compile_error(&errors);
            return Ok(Status::Failed);
        }
    };
    if brute_force.is_none() && !judge.is_interactive() {
        bail!(missing(Role::BruteForce, "brute-force"));
    }

    let stress = Stress {
        judge: &judge,
        generator,
        brute_force,
    };
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {elapsed}")?;
    let progress = ProgressBar::new(arguments.runs.into())
        .with_style(style)
        .with_message(problem.name.clone());
    let trial = |index: usize| {
        let seed = arguments.seed.wrapping_add(index as u64);
        Trial {
            seed,
            size: 1 + seed.wrapping_sub(1) % arguments.max_size,
        }
    };
    terminal::status(
        "Trying",
        format_args!("{} inputs from seed {}", arguments.runs, arguments.seed),
    );
    let found = stress.search(arguments.runs as usize, trial, || progress.inc(1));
    progress.finish_and_clear();
    let Some(mut failure) = found? else {
        terminal::result(format_args!(
            "{GOOD}No difference{GOOD:#} in {} inputs",
            arguments.runs
        ));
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
    let input = add_sample(&problem.samples(), "stress-", &failure.sample)?;
    let name = input
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let case = crate::judge::Case {
        name,
        input,
        answer: None,
    };
    Report::start(&problem.name, &[], false).case(&case, &failure.judgement);
    terminal::result(format_args!(
        "Saved {} as {}",
        failure.trial,
        shown(&case.input)
    ));
    Ok(Status::Failed)
}
