//! `new`: makes problems from the template.

use super::editor::Editor;
use super::status::Status;
use crate::system::terminal::{self, shown};
use crate::workspace::settings::Profiles;
use crate::workspace::{self, Draft, Workspace};
use anyhow::Result;

/// Make solutions/NAME/ from the workspace's template.rs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo ladder new 1900a
  cargo ladder new a b c d --judge atcoder --open")]
pub struct Arguments {
    /// Any name that a folder can have
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,
    /// The judge to write into the settings
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Open the solutions in $VISUAL or $EDITOR
    #[arg(long)]
    open: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let mut draft = Draft::default();
    if let Some(judge) = &arguments.judge {
        let profiles = Profiles::load(&workspace.root)?;
        let name = profiles.named(judge)?.name.as_str();
        draft.settings.push(("judge", name.into()));
    }
    let editor = arguments.open.then(Editor::find).transpose()?;
    let mut status = Status::Success;
    let mut solutions = Vec::new();
    for created in workspace.create(&arguments.names, &draft)? {
        status = status.max(Status::of(created.map(|problem| {
            let solution = problem.folder.join(workspace::SOLUTION);
            terminal::status("Created", shown(&solution));
            solutions.push(solution);
            Status::Success
        })));
    }
    if let Some(editor) = editor.filter(|_| !solutions.is_empty()) {
        editor.open(&solutions)?;
    }
    Ok(status)
}
