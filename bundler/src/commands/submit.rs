//! `submit`: tests a solution, and hands it in.

use super::judging::{self, CompareOptions, Judged, Target};
use super::route::Route;
use super::selection::Selection;
use super::status::Status;
use crate::judge::take_from;
use crate::system::terminal;
use crate::workspace::results::{self, Results};
use anyhow::Result;

/// Test the judge's exact build and, if it passes, hand it in
#[derive(clap::Args)]
#[command(after_help = "\
ladder holds no logins. It copies the bundle and opens the problem's page, unless judges.toml
names a browser extension or a command as the judge's `submit`.

Examples:
  cargo ladder submit 1900a
  cargo ladder submit 1900b --force   Several answers are right, and you have no checker
  In judges.toml:  codeforces.submit = \"cph-submit\"")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Hand it in even if the samples fail or cannot be judged. It must still compile and fit
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    comparing: CompareOptions,
    #[command(flatten)]
    target: Target,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let problem = arguments.selection.one("submit")?;
    let profiles = arguments
        .target
        .profiles_for(std::slice::from_ref(&problem))?;
    let mut task = arguments.target.task(&problem, &profiles)?;
    arguments.comparing.apply(&mut task.settings);
    take_from(&mut task, None)?;
    let route = Route::of(&task)?;

    let (solution, objection) = match judging::judge_exact_build(&task)? {
        Judged::CompileError => {
            terminal::diagnostic("Nothing was submitted.");
            return Ok(Status::Failed);
        }
        Judged::Passed(solution) => (solution, None),
        Judged::Failed(solution) => (solution, Some(Ok(Status::Failed))),
        Judged::Unjudged(solution, reason) => (solution, Some(Err(reason))),
    };
    let submission = &solution.submission;
    submission.check_size()?;
    match objection {
        Some(objection) if !arguments.force => {
            let status = Status::of(objection);
            terminal::diagnostic("Nothing was submitted. To hand it in anyway, add --force.");
            return Ok(status);
        }
        Some(Ok(_)) => terminal::warning("it has not passed, and is handed in anyway"),
        Some(Err(reason)) => {
            terminal::warning(format_args!("it is handed in untested: {reason:#}"))
        }
        None => {}
    }
    if Results::of(&problem).is_ok_and(|it| it.was_last_submitted(&submission.bundle)) {
        terminal::warning("this bundle is the same as the last one submitted");
    }
    route.hand_in(&task, submission)?;
    results::record_submission(&task, &submission.bundle);
    Ok(Status::Success)
}
