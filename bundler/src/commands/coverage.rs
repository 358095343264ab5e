//! `coverage`: lists the public functions that no passing problem reaches.

use super::judging::Target;
use super::libraries::Libraries;
use super::status::Status;
use crate::bundle::{self, Bundler};
use crate::system::parallel;
use crate::system::terminal::{self, DIM, harmless, with_paths_shown};
use crate::workspace::results::Results;
use crate::workspace::{self, Problem, Workspace};
use anyhow::{Context, Result};

/// List the public functions of your libraries that no passing problem reaches
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo ladder test && cargo ladder coverage
  cargo ladder coverage --json")]
pub struct Arguments {
    /// Print one JSON object a function
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    target: Target,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let target = &arguments.target;
    let mut libraries = Libraries::open(target, |graph| {
        let mut own = graph[graph.root].dependencies.clone();
        own.retain(|_, &mut it| graph[it].is_local && !graph[it].is_proc_macro);
        Ok(own.into_keys().collect())
    })?;
    let mut unreached = bundle::public_functions(&mut libraries.bundler)?;
    let (all, passing) = (unreached.len(), passing_problems()?);
    let profiles = target.profiles_for(&passing)?;
    let progress = terminal::progress("coverage", passing.len() as u64);
    let mut status = Status::Success;
    parallel::for_each(
        &passing,
        |problem| {
            let request = target.task(problem, &profiles)?.request(None);
            bundle::reached_functions(&mut Bundler::open(request))
        },
        |problem, reached| {
            progress.inc(1);
            let reached =
                reached.with_context(|| format!("{} is not counted", harmless(&problem.name)));
            let counted = reached.map(|paths| unreached.retain(|path, _| !paths.contains(path)));
            status = status.max(progress.suspend(|| Status::of(counted.map(|()| Status::Success))));
        },
    );
    progress.finish_and_clear();
    for (item, place) in &unreached {
        let place = with_paths_shown(place);
        match arguments.json {
            true => terminal::result(serde_json::json!({ "item": item, "place": place })),
            false => terminal::result(format_args!("{item} {DIM}{}{DIM:#}", harmless(&place))),
        }
    }
    terminal::diagnostic(format_args!(
        "Passing problems: {}. They reach {} of {all} public functions.",
        passing.len(),
        all - unreached.len()
    ));
    Ok(status)
}

fn passing_problems() -> Result<Vec<Problem>> {
    let all = match Workspace::find() {
        Ok(workspace) => workspace.problems()?,
        Err(_) => workspace::choose(&[])?,
    };
    let mut passing = Vec::new();
    for problem in all {
        passing.extend(Results::of(&problem)?.passes(&problem).then_some(problem));
    }
    Ok(passing)
}
