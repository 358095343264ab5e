//! Bundles and compiles what a problem's judge needs.

use super::checker::Checker;
use super::compare::Rules;
use super::{Helper, Judge, Method, Role};
use crate::judge::compiler::{Goal, Submission};
use crate::judge::sandbox::Launch;
use crate::system::terminal::BAD;
use crate::system::{Limits, MIB};
use crate::toolchain::crate_graph::CrateGraph;
use crate::workspace::settings::{Comparison, Megabytes, Seconds, Settings, Stack};
use crate::workspace::task::Task;
use anyhow::{Context, Result, ensure};
use std::time::Duration;

const DEFAULT_TIME: Duration = Duration::from_secs(2);
const DEFAULT_MEMORY: u64 = 1024 * MIB;
const OUTPUT: u64 = 128 * MIB;

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunOptions {
    /// CPU time for one case [default: the problem's, else 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,
    /// Peak memory for one case [default: the problem's, else 1024]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<Megabytes>,
    /// Add overflow checks, debug assertions and a backtrace
    #[arg(long)]
    debug: bool,
}

impl RunOptions {
    pub fn limits(&self, task: &Task) -> Limits {
        let cpu = self
            .time_limit
            .or(task.settings.time_limit)
            .map_or(DEFAULT_TIME, |limit| limit.0);
        let memory = self
            .memory_limit
            .or(task.settings.memory_limit)
            .map_or(DEFAULT_MEMORY, |limit| limit.bytes);
        let stack = match task.profile.stack {
            Some(Stack::Limited(size)) => size.bytes,
            // The memory limit is met first.
            Some(Stack::Unlimited) => 2 * memory + 64 * MIB,
            None => memory,
        };
        let wall = cpu + cpu.max(Duration::from_secs(1));
        Limits {
            cpu,
            wall,
            memory,
            // Judges count only memory that is touched, so a program may reserve far more, as for a thread's stack.
            reservable: Some(memory + stack + 4096 * MIB),
            stack,
            output: OUTPUT,
        }
    }
}

impl<'a> Judge<'a> {
    /// Also saves the bundle. The inner error is a compile error in the solution, ready to show.
    pub fn prepare(task: &Task<'a>, options: &RunOptions) -> Result<Result<Self, String>> {
        let mut submission = match Submission::of(task, None) {
            Ok(submission) => submission,
            // With a sound crate graph the fault is in the sources, as a syntax error is.
            Err(error)
                if CrateGraph::load(&task.problem.manifest_path, &task.problem.entry).is_ok() =>
            {
                return Ok(Err(format!("{BAD}error{BAD:#}: {error:#}")));
            }
            Err(error) => return Err(error),
        };
        submission.check_size()?;
        let limits = options.limits(task);
        let program = match submission.build(Goal::Executable {
            stack: limits.stack,
            debug: options.debug,
        })? {
            Ok(program) => program.context("rustc made no executable")?,
            Err(errors) => return Ok(Err(errors)),
        };
        submission.save(task)?;

        let mut env: Vec<_> = task.profile.env.clone().into_iter().collect();
        env.push((
            "RUST_BACKTRACE".to_owned(),
            u8::from(options.debug).to_string(),
        ));
        let solution = Launch {
            program,
            arguments: Vec::new(),
            env,
            folder: task.problem.folder.clone(),
            limits,
        };
        Ok(Ok(Self {
            submission,
            solution,
            method: method(task, &limits)?,
            input_file: task.settings.input_file.clone(),
            output_file: task.settings.output_file.clone(),
            machine: Default::default(),
        }))
    }
}

fn method(task: &Task, limits: &Limits) -> Result<Method> {
    let Task {
        settings, profile, ..
    } = task;
    let checker = |helper| Checker {
        helper,
        convention: settings.convention,
        flags: settings.checker_flags.clone(),
    };
    if let Some(interactor) = Helper::find(task, Role::Interactor, None, limits)? {
        return Ok(Method::Interact(checker(interactor)));
    }
    ensure!(
        !settings.interactive,
        "the problem is interactive, and its samples are only transcripts: write an interactor.rs beside the solution, or set `interactor` in {}",
        Settings::FILE
    );
    if let Some(helper) = Helper::find(task, Role::Checker, None, limits)? {
        return Ok(Method::Check(checker(helper)));
    }
    let tolerance = settings.float_tolerance.map(|tolerance| tolerance.0);
    let implied = if tolerance.is_some() {
        Comparison::Tokens
    } else {
        profile.comparison
    };
    Ok(Method::Compare(Rules {
        comparison: settings.comparison.unwrap_or(implied),
        ignore_case: settings.ignore_case.unwrap_or(profile.ignore_case),
        tolerance,
    }))
}
