//! `test --watch`: runs again when something that a verdict depends on changes.

use super::status::Status;
use crate::system::terminal::{self, DIM};
use crate::workspace::{Problem, Watched, affected};
use anstream::adapter::strip_str;
use anyhow::Result;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

/// `run` tests some problems, and adds the files that it read to its second argument.
pub fn watch(
    select: impl Fn() -> Result<Vec<Problem>>,
    samples: Option<&Path>,
    run: impl Fn(&[Problem], &mut Vec<PathBuf>),
) -> Result<Status> {
    let mut watched = Watched::new()?;
    let mut problems = select()?;
    let mut due = problems.clone();
    loop {
        // Before the run, so that an edit during it is seen.
        watched.add_sources(&problems, samples)?;
        let mut inputs = Vec::new();
        run(&due, &mut inputs);
        inputs.iter().try_for_each(|file| watched.add_file(file))?;
        terminal::diagnostic(format_args!(
            "{DIM}Watching for changes; Ctrl-C stops.{DIM:#}"
        ));

        due.clear();
        while due.is_empty() {
            let changed = watched.next_changes(&problems)?;
            match select() {
                Ok(current) => problems = current,
                Err(error) => {
                    terminal::error(&error);
                    continue;
                }
            }
            due = affected(&problems, &changed);
        }
        if std::io::stderr().is_terminal() {
            // Clears the screen even under NO_COLOR.
            eprint!("\x1b[2J\x1b[H");
        }
    }
}

/// As many of a compiler's errors as fit on a small screen, so that the first does not scroll away.
pub fn first_errors(errors: &str) -> String {
    const ROWS: usize = 18;
    let lines: Vec<_> = errors.trim_end().lines().collect();
    if lines.len() <= ROWS {
        return errors.to_owned();
    }
    let starts_error = |&row: &usize| strip_str(lines[row]).to_string().starts_with("error");
    let end = (1..=ROWS).rfind(starts_error).unwrap_or(ROWS);
    let (shown, hidden) = (lines[..end].join("\n"), lines.len() - end);
    format!("{shown}\n{DIM}{hidden} more lines of errors; `test` without --watch shows all.{DIM:#}")
}
