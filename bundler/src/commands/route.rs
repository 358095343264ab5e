//! The ways from a bundle to its judge: the clipboard, a browser extension, or the user's command.

use super::clipboard;
use crate::judge::compiler::Submission;
use crate::system::files::scratch_folder;
use crate::system::terminal::{self, harmless};
use crate::workspace::settings::{Profiles, Settings, Submitter, Words};
use crate::workspace::task::Task;
use crate::workspace::{Address, cph_submit};
use anyhow::{Context, Result, bail, ensure};
use std::process::Command;

pub enum Route {
    Clipboard,
    CphSubmit,
    Command(Words),
}

impl Route {
    /// Fails now, before the tests, if the problem lacks what the route needs.
    pub fn of(task: &Task) -> Result<Self> {
        let settings = &task.settings;
        Ok(match task.profile.submitter() {
            None => Self::Clipboard,
            Some(Submitter::CphSubmit) => {
                let url = page(settings).context("cph-submit needs the problem's page")?;
                cph_submit::ensure_served(url)?;
                Self::CphSubmit
            }
            Some(Submitter::Command(line)) => {
                let uses = |name| line.0.arguments.iter().any(|word| word.contains(name));
                if uses("{url}") {
                    page(settings).context("the `submit` command needs the problem's page")?;
                }
                if uses("{id}") {
                    id(settings).context("the `submit` command needs the problem's `id`")?;
                }
                Self::Command(line.0)
            }
        })
    }

    pub fn hand_in(&self, task: &Task, submission: &Submission) -> Result<()> {
        let announce = |means: &str| {
            submission.warn_of_dbg();
            let (name, summary) = (&submission.name, submission.summary());
            terminal::status(
                "Submitting",
                format_args!("{name} ({summary}) with {}", harmless(means)),
            );
        };
        match self {
            Self::Clipboard => copy_and_open(&task.settings, submission),
            Self::CphSubmit => {
                announce("cph-submit");
                let bundle = &submission.bundle;
                cph_submit::hand_over(page(&task.settings)?, &bundle.text, bundle.graph.edition())?;
                terminal::status("Sent", "to the browser, which shows the verdict");
                Ok(())
            }
            Self::Command(words) => {
                announce(&words.program);
                run_command(task, words, submission)
            }
        }
    }
}

/// Any text but a web address could name a program to the system, or a flag to a command.
fn page(settings: &Settings) -> Result<&str> {
    match settings.url.as_deref().map(str::trim) {
        Some(url) if Address::is_web(url) && !url.contains(char::is_control) => Ok(url),
        None | Some("") => bail!("{} has no `url`", Settings::FILE),
        Some(url) => bail!(
            "the `url` in {} is {url:?}, not an http:// or https:// address",
            Settings::FILE
        ),
    }
}

fn id(settings: &Settings) -> Result<&str> {
    let id = match &settings.id {
        Some(id) => id,
        None => Address::new(page(settings)?)
            .last_part()
            .unwrap_or_default(),
    };
    ensure!(
        !id.is_empty() && !id.starts_with('-'),
        "{id:?} is no id: set `id` in {}",
        Settings::FILE
    );
    Ok(id)
}

fn copy_and_open(settings: &Settings, submission: &Submission) -> Result<()> {
    clipboard::copy(submission)?;
    match page(settings) {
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

fn run_command(task: &Task, words: &Words, submission: &Submission) -> Result<()> {
    let scratch = scratch_folder()?;
    let file = match &task.problem.output {
        Some(saved) => std::path::absolute(saved)?,
        None => {
            let path = scratch.path().join("main.rs");
            fs_err::write(&path, &submission.bundle.text).map(|()| path)?
        }
    };
    let facts = [
        (
            "{file}",
            file.to_str().context("the bundle's path is not Unicode")?,
        ),
        ("{url}", page(&task.settings).unwrap_or_default()),
        ("{id}", id(&task.settings).unwrap_or_default()),
        ("{edition}", &submission.bundle.graph.edition().to_string()),
    ];
    let mut command = Command::new(&words.program);
    command.args(words.arguments.iter().map(|word| filled(word, &facts)));
    log::debug!("{command:?}");
    let status = command.current_dir(&task.profile.folder).status();
    let status = status.with_context(|| {
        let program = harmless(&words.program);
        format!(
            "cannot run `{program}`, the `submit` command in {}",
            Profiles::FILE
        )
    })?;
    ensure!(status.success(), "the `submit` command failed ({status})");
    Ok(())
}

/// Braces in a value stay as they are.
fn filled(word: &str, facts: &[(&str, &str)]) -> String {
    let Some(((name, value), others)) = facts.split_first() else {
        return word.to_owned();
    };
    let parts: Vec<_> = word.split(name).map(|part| filled(part, others)).collect();
    parts.join(value)
}
