//! An imported sample of an interactive problem only shows a dialogue. It is no input for an interactor.

use crate::system::files::text;
use crate::system::terminal::shown;
use crate::workspace::Case;
use crate::workspace::settings::Settings;
use crate::workspace::task::Task;
use anyhow::{Result, bail};
use std::path::Path;
use std::time::Duration;

/// A copy of a folder may write two files in either order.
const COPY_TIME: Duration = Duration::from_millis(20);

/// Fails if no case is left.
pub fn leave_out(cases: &mut Vec<Case>, task: &Task) -> Result<()> {
    let transcripts: Vec<_> = cases
        .extract_if(.., |case| is_transcript(case, task))
        .collect();
    let Some(first) = transcripts.first() else {
        return Ok(());
    };
    if cases.is_empty() {
        bail!(
            "{} is an imported transcript, not an input for the interactor: add one with `cargo ladder add-case`. If it is such an input, set `transcripts = []` in {}",
            shown(&first.input),
            Settings::FILE
        );
    }
    let names: Vec<_> = transcripts.iter().map(|case| case.name.as_str()).collect();
    log::info!(target: "Skipping", "the imported transcripts: {}", names.join(", "));
    Ok(())
}

fn is_transcript(case: &Case, task: &Task) -> bool {
    match &task.settings.transcripts {
        Some(known) => text::read(&case.input)
            .is_ok_and(|input| known.contains(&Settings::fingerprint(&input))),
        None => looks_imported(case, task),
    }
}

/// The first release kept no list. It wrote these three settings, and `samples/N.in` before `N.out`:
/// so a newer input is one that the user has edited.
fn looks_imported(case: &Case, task: &Task) -> bool {
    let settings = &task.settings;
    let written = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    let input = task
        .problem
        .folder
        .join("samples")
        .join(&case.name)
        .with_extension("in");
    settings.interactive
        && settings.title.is_some()
        && settings.url.is_some()
        && case.name.parse::<u32>().is_ok()
        && std::path::absolute(input).is_ok_and(|input| input == case.input)
        && written(&case.input)
            <= written(&case.input.with_extension("out")).map(|time| time + COPY_TIME)
}
