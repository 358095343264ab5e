//! `init` and `new`: make a workspace, and problems in it.

use super::Status;
use crate::settings::Profiles;
use crate::terminal::{self, shown};
use crate::workspace::{self, Draft, Workspace};
use anyhow::Result;
use std::path::PathBuf;

/// Make a contest workspace, with its own editable copy of the library
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo ladder init contest
  cargo ladder init .")]
pub struct InitArguments {
    /// A new folder, or one without a Cargo.toml
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn init(arguments: &InitArguments) -> Result<Status> {
    workspace::init(&arguments.folder)?;
    terminal::status(
        "Created",
        format_args!("a workspace in {}", shown(&arguments.folder)),
    );
    terminal::diagnostic(
        "There, `cargo ladder new NAME` or `cargo ladder listen` makes problems from template.rs.",
    );
    Ok(Status::Success)
}

/// Make solutions/NAME/ from the workspace's template.rs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo ladder new 1900a
  cargo ladder new a b c d --judge atcoder")]
pub struct NewArguments {
    /// Any name that a folder can have
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,
    /// The judge to write into the settings
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
}

pub fn new(arguments: &NewArguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let mut draft = Draft::default();
    if let Some(judge) = &arguments.judge {
        draft.settings.push((
            "judge",
            Profiles::load(&workspace.root)?
                .named(judge)?
                .name
                .as_str()
                .into(),
        ));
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
