//! `stress`: compares a solution with a brute force on generated inputs.

use super::judging::{self, CompareOptions, Format, Report, RunOptions, Target};
use super::selection::Selection;
use super::status::Status;
use crate::judge::{
    Conditions, Failure, Grader, Helper, Method, Reference, Role, Solution, Stress, Trial, Verdict,
    take_from,
};
use crate::system::files::atomic;
use crate::system::terminal::{self, GOOD, shown};
use crate::workspace::Problem;
use crate::workspace::settings::{Settings, Words};
use crate::workspace::task::Task;
use anyhow::{Context, Result, bail};
use clap::value_parser;
use std::collections::HashSet;
use std::path::PathBuf;

/// Compare a solution with a brute force on generated inputs
#[derive(clap::Args)]
#[command(after_help = "\
The generator gets a seed and a size as arguments, and prints an input.

Examples:
  cargo ladder stress 1900a                With generator.rs and brute_force.rs beside the solution
  cargo ladder stress 1900a --runs 100000 --max-size 8
  cargo ladder stress 1900a --generator 'python3 gen.py' --brute-force ./slow
  cargo ladder stress 1900a --against theirs.cpp   Find an input to hack them with")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// A source file or a command [default: the problem's, else generator.rs]
    #[arg(long, value_name = "COMMAND")]
    generator: Option<Words>,
    /// A source file or a command [default: the problem's, else brute_force.rs]
    #[arg(long, value_name = "COMMAND")]
    brute_force: Option<Words>,
    /// Find an input on which this source file or command fails, and your solution is right
    #[arg(long, value_name = "PROGRAM", conflicts_with = "brute_force")]
    against: Option<Words>,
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
    comparing: CompareOptions,
    #[command(flatten)]
    target: Target,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let problem = arguments.selection.one("stress")?;
    let profiles = arguments
        .target
        .profiles_for(std::slice::from_ref(&problem))?;
    let mut task = arguments.target.task(&problem, &profiles)?;
    take_from(&mut task, None)?;
    arguments.options.apply(&mut task.settings);
    arguments.comparing.apply(&mut task.settings);
    let conditions = Conditions::of(&task);
    let find =
        |role, given: &Option<Words>| Helper::find(&task, role, given.as_ref(), &conditions.limits);
    let generator = find(Role::Generator, &arguments.generator)?.with_context(|| {
        let job = "gets a seed and a size as arguments, and prints an input";
        missing(&problem, Role::Generator, job)
    })?;
    let rival = find(Role::Rival, &arguments.against)?;
    let brute_force = match rival {
        Some(_) => None,
        None => find(Role::BruteForce, &arguments.brute_force)?,
    };
    let built = Solution::build(&task, conditions);
    let Some(solution) = judging::compiled(built, &problem.name, Format::Full)? else {
        return Ok(Status::Failed);
    };
    let method = Method::of(&task, &conditions.limits)?;
    let reference = match brute_force {
        Some(helper) => Reference::BruteForce(Box::new(helper)),
        None if !method.needs_answer() => Reference::None,
        None if rival.is_some() => Reference::Solution,
        None => {
            let job = "reads an input and prints the answer";
            bail!(missing(&problem, Role::BruteForce, job))
        }
    };
    let mut grader = Grader::new(&task, &solution, &method);
    grader.rival = rival;

    let stress = Stress {
        grader: &grader,
        generator,
        reference,
    };
    match search(arguments, &stress, &problem.name)? {
        Some(failure) => show_and_save(&stress, &task, failure).map(|()| Status::Failed),
        None => solution.submission.check_size().map(|()| Status::Success),
    }
}

fn missing(problem: &Problem, role: Role, job: &str) -> String {
    let key = role.key();
    let file = problem
        .folder
        .join(role.usual_files().next().unwrap_or_default());
    format!(
        "no {}: write {}, set `{key}` in {}, or pass --{key}. It {job}.",
        role.name(),
        shown(&file),
        Settings::FILE
    )
}

fn show_and_save(stress: &Stress, task: &Task, mut failure: Failure) -> Result<()> {
    let problem = task.problem;
    let verdict = failure.judgement.ruling.verdict;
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
    Report::start(&problem.name, &[], Format::Full).generated(
        &failure.trial.to_string(),
        &failure.sample.input,
        &failure.judgement,
    );
    let input = match stress.grader.rival {
        Some(_) => shown(&save_hack(problem, &failure.sample.input)?),
        None => task.cases().add("stress-", &failure.sample)?.0,
    };
    terminal::result(format_args!("Saved as {input}"));
    Ok(())
}

/// Beside the samples, as the solution passes it.
fn save_hack(problem: &Problem, input: &[u8]) -> Result<PathBuf> {
    let mut paths = (1..).map(|number| problem.folder.join(format!("hacks/{number}.txt")));
    let path =
        paths.find(|path| !path.exists() || std::fs::read(path).is_ok_and(|old| old == input));
    let path = path.unwrap_or_default();
    if !path.exists() {
        atomic::create(&path, input)?;
    }
    Ok(path)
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
    let progress = terminal::progress(name, runs.into());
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
