//! `status`: one row for each problem.

use super::selection::Selection;
use super::status::Status;
use crate::system::terminal::{self, BAD, BOLD, DIM, DOUBTFUL, GOOD};
use crate::workspace::Problem;
use crate::workspace::results::{Results, State};
use anyhow::Result;
use serde_json::json;

/// Show which problems pass, and which are submitted
#[derive(clap::Args)]
#[command(after_help = "\
A problem is new, failing, passing, submitted, or edited since it was last judged. Nothing is compiled.

Examples:
  cargo ladder status
  cargo ladder status abc340   One contest")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Print one JSON object a line, with `problem` and `state`
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let mut problems = arguments.selection.problems_or_none()?;
    problems.sort_by(|a, b| natord::compare(&a.name, &b.name));
    problems.dedup_by(|a, b| (&a.name, &a.folder) == (&b.name, &b.folder));
    let width = problems.iter().map(|it| it.name.chars().count()).max();
    let (mut rows, mut status) = (Vec::new(), Status::Success);
    for problem in &problems {
        match Results::of(problem).map(|results| results.state(problem)) {
            Ok(state) if arguments.json => {
                rows.push(json!({"problem": problem.name, "state": state}).to_string());
            }
            Ok(state) => rows.push(row(problem, state, width.unwrap_or_default())),
            Err(error) => status = Status::of(Err(error)),
        }
    }
    if problems.is_empty() {
        terminal::diagnostic(
            "There are no problems yet: `cargo ladder listen` or `cargo ladder new NAME` makes them.",
        );
    } else if !rows.is_empty() {
        terminal::result(rows.join("\n"));
    }
    Ok(status)
}

fn row(problem: &Problem, state: State, width: usize) -> String {
    let (style, word) = match state {
        State::New => (DIM, "new"),
        State::Failing => (BAD, "failing"),
        State::Passing => (BOLD, "passing"),
        State::Submitted => (GOOD, "submitted"),
        State::Edited => (DOUBTFUL, "edited"),
    };
    let one_line = |text: &str| text.replace(char::is_control, "\u{fffd}");
    let name = one_line(&problem.name);
    match problem.settings().ok().and_then(|it| it.title) {
        Some(title) => format!(
            "{name:width$}  {style}{word:9}{style:#}  {}",
            one_line(&title)
        ),
        None => format!("{name:width$}  {style}{word}{style:#}"),
    }
}
