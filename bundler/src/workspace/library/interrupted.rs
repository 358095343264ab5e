//! Version 0.1 changed a library in place, file by file. Killed, it left a list of those changes.

use super::items::{Merger, OnConflict};
use super::release::{stays_inside, with_lf};
use super::snapshot::Snapshot;
use anyhow::{Context, Result};
use serde::Deserialize;

const LIST: &str = ".update.json";

/// `None` for no file.
#[derive(Deserialize)]
struct Entry {
    path: String,
    before: Option<String>,
    after: Option<String>,
}

/// The library with the rest of the listed changes made, and with what the user has typed since.
/// `None` if there is no list.
pub fn completed(library: &Snapshot) -> Result<Option<Snapshot>> {
    let Some(list) = library.get(LIST) else {
        return Ok(None);
    };
    let mut entries: Vec<Entry> = serde_json::from_slice(list)
        .with_context(|| format!("the library's {LIST} is damaged: delete it"))?;
    entries.retain(|entry| stays_inside(&entry.path) && entry.before != entry.after);
    let text_of = |entry: &Entry| {
        let bytes = library.get(&entry.path)?;
        Some(with_lf(&String::from_utf8_lossy(bytes)))
    };
    let cleaned = |text: &Option<String>| text.as_deref().map(with_lf);
    // They were made in order.
    let last_made = entries
        .iter()
        .rposition(|entry| text_of(entry) == cleaned(&entry.after) && entry.after.is_some());
    let mut completed = library.clone();
    completed.set_text(LIST, None);
    for (index, entry) in entries.iter().enumerate() {
        let [before, after] = [&entry.before, &entry.after].map(cleaned);
        match (before, text_of(entry), after) {
            (before, now, after) if now == before => {
                completed.set_text(&entry.path, after.as_deref());
            }
            (Some(before), Some(now), Some(after)) if Some(index) > last_made => {
                let mut merger = Merger::new(OnConflict::Mark);
                let merged = merger.file(&before, &now, &after);
                if !merger.has_conflict {
                    completed.set_text(&entry.path, Some(&merged));
                }
            }
            _ => {}
        }
    }
    Ok(Some(completed))
}
