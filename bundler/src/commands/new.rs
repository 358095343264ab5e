//! `new`: makes problems from the template.

use super::Status;
use crate::system::terminal::{self, shown};
use crate::workspace::settings::Profiles;
use crate::workspace::{self, Draft, Workspace};
use anyhow::Result;

/// Make solutions/NAME/ from the workspace's template.rs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo ladder new 1900a
  cargo ladder new a b c d --judge atcoder")]
pub struct Arguments {
    /// Any name that a folder can have
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,
    /// The judge to write into the settings
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let mut draft = Draft::default();
    if let Some(judge) = &arguments.judge {
        let profiles = Profiles::load(&workspace.root)?;
        let name = profiles.named(judge)?.name.as_str();
        draft.settings.push(("judge", name.into()));
    }
    let create = |name: &String| {
        let problem = workspace.create(name, &draft)?;
        terminal::status("Created", shown(&problem.folder.join(workspace::SOLUTION)));
        Ok(Status::Success)
    };
    Ok(arguments
        .names
        .iter()
        .map(|name| Status::of(create(name)))
        .max()
        .unwrap_or(Status::Success))
}
