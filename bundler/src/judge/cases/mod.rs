//! Decides which cases a problem is tested on.

mod folders;
mod library_checker;
mod transcripts;

use crate::system::files::file_name;
use crate::system::terminal::shown;
use crate::workspace::Case;
use crate::workspace::task::Task;
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// Where AtCoder's heuristic contests keep their inputs.
const SEEDS: &str = "tools/in";

/// Settles the folder of cases: `given` outranks the setting. A judge's own folder also brings the
/// settings that the problem lacks.
pub fn take_from(task: &mut Task, given: Option<&Path>) -> Result<()> {
    let (folder, settings) = (&task.problem.folder, &mut task.settings);
    let seeds =
        Some(folder.join(SEEDS)).filter(|seeds| settings.scoring.is_some() && seeds.is_dir());
    let set = settings
        .samples
        .as_ref()
        .map(|samples| folder.join(samples));
    let chosen = given.map(Path::to_owned).or(set).or(seeds);
    settings.samples = chosen.map(std::path::absolute).transpose()?;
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
        let own = task.cases()?;
        let (mut cases, places) = match &task.settings.samples {
            Some(folder) => (Vec::new(), vec![folder.clone()]),
            None => (own.listed, own.folders),
        };
        for folder in &places {
            cases.extend(folders::cases_in(folder, &task.settings)?);
        }
        ensure!(!cases.is_empty(), no_samples(&places));
        if let Some(only) = &own.only {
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
            is_partial: own.only.is_some() || !names.is_empty(),
        })
    }
}

fn no_samples(places: &[PathBuf]) -> String {
    let place = match places
        .iter()
        .find(|folder| folder.is_dir())
        .or(places.first())
    {
        Some(folder) if folder.is_dir() => format!(" in {}", shown(folder)),
        Some(folder) => format!(" in {}, which is not a folder", shown(folder)),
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
