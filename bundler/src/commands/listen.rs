//! `listen`: makes problems from the Competitive Companion browser extension.

use super::editor::Editor;
use super::status::Status;
use crate::system::terminal::{self, DIM, shown};
use crate::workspace::companion::{Payload, Server};
use crate::workspace::settings::Profiles;
use crate::workspace::{SOLUTION, Workspace};
use anyhow::Result;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

/// Make problems from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo ladder listen                Then click the extension's button on a problem or a contest
  cargo ladder listen --open         And open what arrives
  cargo ladder listen --port 10043   When an editor has the default port")]
pub struct Arguments {
    /// The extension sends to 1327, 4244, 6174, 10042, 10043, 10045 and 27121
    #[arg(long, value_name = "N", default_value_t = 10045)]
    port: u16,
    /// Open the solutions in $VISUAL or $EDITOR
    #[arg(long)]
    open: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    Profiles::load(&workspace.root)?;
    let editor = arguments.open.then(Editor::find).transpose()?;
    let opener = editor.map(open_in_background);
    let server = Server::bind(arguments.port)?;
    terminal::status(
        "Listening",
        format_args!(
            "on localhost:{} for Competitive Companion; Ctrl-C stops",
            server.port()
        ),
    );
    let mut received: HashMap<String, usize> = HashMap::new();
    server.serve(|payload| {
        let (mut progress, mut is_last) = (String::new(), true);
        if let Some(batch) = payload.batch() {
            let count = received.entry(batch.id.clone()).or_default();
            *count += 1;
            (progress, is_last) = (format!(", {count} of {}", batch.size), *count >= batch.size);
        }
        let imported = import(&workspace, &payload, &progress).map(|solution| {
            if let Some(opener) = &opener {
                let _ = opener.send((solution, is_last));
            }
            Status::Success
        });
        Status::of(imported) == Status::Success
    });
    anyhow::bail!("the listener has stopped")
}

/// Takes each solution, and whether it is its contest's last. A contest is opened at once, and
/// imports go on while the editor runs.
fn open_in_background(editor: Editor) -> Sender<(PathBuf, bool)> {
    /// The rest of a contest may never come.
    const PATIENCE: Duration = Duration::from_secs(2);
    let (sender, arrivals) = mpsc::channel::<(PathBuf, bool)>();
    std::thread::spawn(move || {
        while let Ok((first, mut is_last)) = arrivals.recv() {
            let mut solutions = vec![first];
            while let Ok(next) = arrivals.recv_timeout(PATIENCE * u32::from(!is_last)) {
                solutions.push(next.0);
                is_last = next.1;
            }
            if let Err(error) = editor.open(&solutions) {
                terminal::error(&error);
            }
        }
    });
    sender
}

/// Returns the solution's file.
fn import(workspace: &Workspace, payload: &Payload, progress: &str) -> Result<PathBuf> {
    // Read anew each time: the user may edit the profiles while we listen.
    let profiles = Profiles::load(&workspace.root)?;
    let (problem, is_new) = workspace.import(payload, &profiles)?;
    let solution = problem.folder.join(SOLUTION);
    let state = match (is_new, payload.sample_count()) {
        (false, _) => "already here, solution untouched".to_owned(),
        (true, 1) => "1 sample".to_owned(),
        (true, count) => format!("{count} samples"),
    };
    terminal::result(format_args!(
        "{} {DIM}({state}{progress}){DIM:#}",
        shown(&solution)
    ));
    if payload.is_interactive() {
        terminal::diagnostic(
            "  It is interactive: talk to it with `run`, or write an interactor.rs for `test`.",
        );
    }
    for (key, name) in payload.files() {
        terminal::diagnostic(format_args!("  Its {} is {name}.", key.replace('-', " ")));
    }
    Ok(solution)
}
