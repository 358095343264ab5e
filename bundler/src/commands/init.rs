//! `init`: makes a workspace.

use super::status::Status;
use crate::system::terminal::{self, shown};
use crate::workspace;
use anyhow::Result;
use std::path::PathBuf;

/// Make a contest workspace, with its own editable copy of the library
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo ladder init contest
  cargo ladder init .")]
pub struct Arguments {
    /// A new folder, or one without a Cargo.toml
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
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
