//! Decides which cases a problem is tested on.

mod library_checker;
mod transcripts;

use crate::system::files::file_name;
use crate::system::terminal::shown;
use crate::workspace::cases::is_zip;
use crate::workspace::task::Task;
use crate::workspace::{Case, Cases};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// Settles where the cases are: `given` outranks the setting. A judge's own folder also brings the
/// settings that the problem lacks.
pub fn take_from(task: &mut Task, given: Option<&Path>) -> Result<()> {
    let set = (task.settings.samples.as_ref()).map(|samples| task.problem.folder.join(samples));
    let chosen = given.map(Path::to_owned).or(set);
    task.settings.samples = chosen.map(std::path::absolute).transpose()?;
    library_checker::adopt(task)
}

/// The cases to run.
pub struct Choice {
    pub cases: Vec<Case>,
    /// The user has asked for these and no others.
    pub is_partial: bool,
}

impl Choice {
    /// At least one case. With no `names`, all.
    pub fn new(task: &Task, names: &[String], is_interactive: bool) -> Result<Self> {
        let all = task.cases();
        let mut cases = all.list()?;
        ensure!(!cases.is_empty(), no_samples(&all));
        if let Some(only) = &task.problem.only {
            let is_in =
                |file: &PathBuf| file.canonicalize().is_ok_and(|file| file.starts_with(only));
            cases.retain(|case| is_in(&case.input) || case.answer.as_ref().is_some_and(is_in));
            ensure!(
                !cases.is_empty(),
                "{} is not one of the problem's cases",
                shown(only)
            );
        }
        if !names.is_empty() {
            cases = named(cases, names)?;
        }
        if is_interactive {
            transcripts::leave_out(&mut cases, task)?;
        }
        Ok(Self {
            cases,
            is_partial: task.problem.only.is_some() || !names.is_empty(),
        })
    }
}

fn no_samples(cases: &Cases) -> String {
    let place = match cases
        .places()
        .find(|place| place.exists())
        .or(cases.places().last())
    {
        Some(place) if place.is_dir() || is_zip(place) => format!(" in {}", shown(place)),
        Some(place) => format!(" in {}, which is not a folder", shown(place)),
        None => String::new(),
    };
    format!(
        "no samples{place}: a sample is NAME.in with NAME.out or NAME.ans. `cargo ladder add-case` adds one"
    )
}

/// By the name that a report shows, or by the input's file name.
fn named(mut cases: Vec<Case>, names: &[String]) -> Result<Vec<Case>> {
    const SHOWN: usize = 12;
    let is_called =
        |case: &Case, name: &String| case.name == *name || file_name(&case.input) == *name;
    if let Some(unknown) = names
        .iter()
        .find(|name| !cases.iter().any(|case| is_called(case, name)))
    {
        let known: Vec<_> = cases
            .iter()
            .take(SHOWN)
            .map(|case| case.name.as_str())
            .collect();
        let more = if cases.len() > SHOWN { " and more" } else { "" };
        bail!("no case `{unknown}`; there are {}{more}", known.join(", "));
    }
    cases.retain(|case| names.iter().any(|name| is_called(case, name)));
    Ok(cases)
}
