//! `submit`: tests a solution, and hands it to the user's command or to their browser.

use super::clipboard;
use super::judging::{self, CompareOptions, Judged, Target};
use super::selection::Selection;
use super::status::Status;
use crate::judge::compiler::Submission;
use crate::judge::take_from;
use crate::system::files::{cannot_write, scratch_folder};
use crate::system::terminal::{self, harmless};
use crate::workspace::settings::{Profiles, Settings, Words};
use crate::workspace::task::Task;
use anyhow::{Context, Result, bail, ensure};
use std::process::Command;

/// Test the judge's exact build and, if it passes, hand it in
#[derive(clap::Args)]
#[command(after_help = "\
ladder holds no logins. It runs the `submit` command of the judge's profile. Without one, it
copies the bundle and opens the problem's page.

Examples:
  cargo ladder submit 1900a
  In judges.toml:  codeforces.submit = [\"submitter\", \"{url}\", \"rust\", \"{file}\"]")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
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
    let command = task.profile.submit();
    let page = page(&task.settings);
    if command
        .as_ref()
        .is_some_and(|words| words.arguments.iter().any(|word| word.contains("{url}")))
    {
        page.clone()
            .map_err(anyhow::Error::msg)
            .context("the `submit` command needs the problem's page")?;
    }

    let solution = match judging::judge_exact_build(&task)? {
        Judged::Passed(solution) => solution,
        Judged::Failed(_) | Judged::CompileError => return Ok(not_submitted()),
        Judged::Unjudged(_, reason) => return Err(reason),
    };
    let submission = &solution.submission;
    submission.check_size()?;
    match command {
        Some(words) => run_command(&task, &words, submission, page.unwrap_or_default())?,
        None => copy_and_open(submission, page)?,
    }
    Ok(Status::Success)
}

fn not_submitted() -> Status {
    terminal::diagnostic("Nothing was submitted.");
    Status::Failed
}

/// Or why there is none. Any other text could name a program to the system, or a flag to a command.
fn page(settings: &Settings) -> Result<&str, String> {
    let is_web = |url: &str| {
        ["http://", "https://"]
            .iter()
            .any(|scheme| url.to_lowercase().starts_with(scheme))
    };
    match settings.url.as_deref().map(str::trim) {
        Some(url) if is_web(url) && !url.contains(char::is_control) => Ok(url),
        None | Some("") => Err(format!("{} has no `url`", Settings::FILE)),
        Some(url) => Err(format!(
            "the `url` in {} is {url:?}, not an http:// or https:// address",
            Settings::FILE
        )),
    }
}

fn copy_and_open(submission: &Submission, page: Result<&str, String>) -> Result<()> {
    clipboard::copy(submission)?;
    match page {
        Ok(url) => {
            terminal::status("Opening", url);
            if open::that(url).is_err() {
                terminal::warning("cannot open a browser, so open the page yourself");
            }
        }
        Err(reason) => terminal::warning(format_args!("no page is opened: {reason}")),
    }
    Ok(())
}

fn run_command(task: &Task, words: &Words, submission: &Submission, url: &str) -> Result<()> {
    submission.warn_of_dbg();
    let scratch = scratch_folder()?;
    let file = match &task.problem.output {
        Some(saved) => std::path::absolute(saved)?,
        None => {
            let path = scratch.path().join("main.rs");
            std::fs::write(&path, &submission.bundle.text).with_context(|| cannot_write(&path))?;
            path
        }
    };
    let Some(file) = file.to_str() else {
        bail!("the path {} is not Unicode", file.display());
    };
    // In one pass, so that braces in the URL stay as they are.
    let filled = |word: &String| {
        let parts: Vec<_> = word
            .split("{url}")
            .map(|part| part.replace("{file}", file))
            .collect();
        parts.join(url)
    };
    let program = harmless(&words.program);
    terminal::status(
        "Submitting",
        format_args!(
            "{} ({}) with {program}",
            submission.name,
            submission.summary()
        ),
    );
    let mut command = Command::new(&words.program);
    command
        .args(words.arguments.iter().map(filled))
        .current_dir(&task.profile.folder);
    let status = command.status().with_context(|| {
        format!(
            "cannot run `{program}`, the `submit` command in {}",
            Profiles::FILE
        )
    })?;
    ensure!(status.success(), "the `submit` command failed ({status})");
    Ok(())
}
