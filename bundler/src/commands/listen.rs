//! `listen`: makes problems from the Competitive Companion browser extension.

use super::Status;
use crate::system::terminal::{self, DIM, shown};
use crate::workspace::companion::{Payload, Server};
use crate::workspace::settings::Profiles;
use crate::workspace::{SOLUTION, Workspace};
use anyhow::Result;
use std::collections::HashMap;

/// Make problems from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo ladder listen                Then click the extension's button on a problem or a contest
  cargo ladder listen --port 10043   When an editor has the default port")]
pub struct Arguments {
    /// The extension sends to 1327, 4244, 6174, 10042, 10043, 10045 and 27121
    #[arg(long, value_name = "N", default_value_t = 10045)]
    port: u16,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    Profiles::load(&workspace.root)?;
    let server = Server::bind(arguments.port)?;
    terminal::status(
        "Listening",
        format_args!(
            "on localhost:{} for Competitive Companion; Ctrl-C stops",
            server.port
        ),
    );
    let mut received: HashMap<String, usize> = HashMap::new();
    server.serve(|payload| {
        let progress = payload
            .batch
            .as_ref()
            .filter(|batch| batch.size > 1)
            .map(|batch| {
                let count = received.entry(batch.id.clone()).or_default();
                *count += 1;
                format!(", {count} of {}", batch.size)
            });
        Status::of(import(&workspace, &payload, &progress.unwrap_or_default())) == Status::Success
    });
    anyhow::bail!("the listener has stopped")
}

fn import(workspace: &Workspace, payload: &Payload, progress: &str) -> Result<Status> {
    // Read anew each time: the user may edit the profiles while we listen.
    let profiles = Profiles::load(&workspace.root)?;
    let draft = payload.draft(&profiles);
    let (problem, is_new) = workspace.import(
        &payload.folder_title(&profiles),
        payload.url(),
        &draft,
        |url, title| payload.is_at(url, title, &profiles),
    )?;
    let state = match (is_new, draft.samples.len()) {
        (false, _) => "already here, solution untouched".to_owned(),
        (true, 1) => "1 sample".to_owned(),
        (true, count) => format!("{count} samples"),
    };
    terminal::result(format_args!(
        "{} {DIM}({state}{progress}){DIM:#}",
        shown(&problem.folder.join(SOLUTION))
    ));
    if payload.is_interactive() {
        terminal::diagnostic(
            "  It is interactive: `test` needs an interactor.rs beside the solution.",
        );
    }
    for (key, name) in payload.files() {
        terminal::diagnostic(format_args!("  Its {} is {name}.", key.replace('-', " ")));
    }
    Ok(Status::Success)
}
