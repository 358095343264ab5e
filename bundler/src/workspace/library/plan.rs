//! Decides what becomes of each file, from three versions of the library.

use super::items::{Merger, OnConflict};
use super::manifest;
use super::release::Files;
use similar::{Algorithm, capture_diff_slices, diff_ratio};

/// The share of words that a file keeps when it is renamed, at least.
const LEAST_LIKENESS: f32 = 0.5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Added,
    Updated,
    Removed,
    /// The user's own file, or their edit or deletion, where the release has nothing new.
    Kept,
    /// It has both the user's edits and the release's.
    Merged,
    /// The user and the release have changed the same thing.
    Conflict,
    /// The user's own module has the name of a new one.
    Clash,
}

pub struct Step {
    pub change: Change,
    pub path: String,
    /// The user's file, if that is elsewhere. It goes away.
    pub from: Option<String>,
    /// The user's text.
    pub before: Option<String>,
    /// `None` for no file.
    pub after: Option<String>,
}

pub struct Versions<'a> {
    /// The release that the user started from.
    pub old: &'a Files,
    pub users: &'a Files,
    pub new: &'a Files,
    pub on_conflict: OnConflict,
}

impl Versions<'_> {
    /// Leaves out what is the same in all three.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps: Vec<Step> = Vec::new();
        for (path, new) in self.new {
            steps.extend(self.step_to(path, new));
        }
        for (path, users) in self.users {
            let is_moved = steps.iter().any(|step| step.from.as_ref() == Some(path));
            if self.new.contains_key(path) || is_moved {
                continue;
            }
            let (change, after) = match self.old.get(path) {
                None => (Change::Kept, Some(users.clone())),
                Some(old) => {
                    let mut merger = Merger::new(self.on_conflict);
                    if merger.file(old, users, old) == *old {
                        (Change::Removed, None)
                    } else {
                        let marked = merger.conflict(old, users, "");
                        (Change::Conflict, Some(marked).filter(|it| !it.is_empty()))
                    }
                }
            };
            steps.push(Step {
                change,
                path: path.clone(),
                from: None,
                before: Some(users.clone()),
                after,
            });
        }
        steps
    }

    fn step_to(&self, path: &str, new: &String) -> Option<Step> {
        let source = self.source_of(path);
        let users = self.users.get(&source);
        let merger = &mut Merger::new(self.on_conflict);
        let (change, after) = match (self.old.get(&source), users) {
            (_, Some(users)) if users == new && source == path => return None,
            (None, None) => (Change::Added, Some(new.clone())),
            (Some(_), None) if self.on_conflict == OnConflict::Mark => (Change::Kept, None),
            (Some(_), None) => (Change::Added, Some(new.clone())),
            (None, Some(_)) => (Change::Clash, Some(new.clone())),
            (Some(old), Some(users)) if users == old => (Change::Updated, Some(new.clone())),
            (Some(old), Some(users)) if new == old && source == path => {
                (Change::Kept, Some(users.clone()))
            }
            (Some(old), Some(users)) => {
                let text = match path {
                    "Cargo.toml" => manifest::merged(old, users, new)
                        .unwrap_or_else(|| merger.conflict(old, users, new)),
                    _ => merger.file(old, users, new),
                };
                let change = match merger.has_conflict {
                    true => Change::Conflict,
                    false if text == *new => Change::Updated,
                    false => Change::Merged,
                };
                (change, Some(text))
            }
        };
        Some(Step {
            change,
            path: path.to_owned(),
            from: (source != path).then_some(source),
            before: users.cloned(),
            after,
        })
    }

    /// The user's file that the release's `path` takes the place of.
    fn source_of(&self, path: &str) -> String {
        if self.old.contains_key(path) || self.users.contains_key(path) {
            return path.to_owned();
        }
        let is_displaced = |it: &String| self.users.contains_key(it) && !self.new.contains_key(it);
        let same_module = Some(other_spelling(path)).filter(is_displaced);
        // Only edits have to follow a file to its new name.
        let renamed = || {
            let mut gone = self.old.iter().filter(|(it, _)| is_displaced(it));
            let found = gone.find(|&(it, old)| {
                self.users[it] != *old && self.successor_of(it, old) == Some(path)
            });
            found.map(|(it, _)| it.clone())
        };
        same_module.or_else(renamed).unwrap_or(path.to_owned())
    }

    /// The new file that is most like one that is gone.
    fn successor_of(&self, path: &str, old: &str) -> Option<&str> {
        if self.new.contains_key(&other_spelling(path)) {
            return None;
        }
        let old: Vec<_> = old.split_whitespace().collect();
        let likeness = |new: &str| {
            let new: Vec<_> = new.split_whitespace().collect();
            let difference = capture_diff_slices(Algorithm::Myers, &old, &new);
            diff_ratio(&difference, old.len(), new.len())
        };
        let added = self
            .new
            .iter()
            .filter(|(it, _)| !self.old.contains_key(*it));
        let rated = added.map(|(it, new)| (likeness(new), it.as_str()));
        let (likeness, best) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (likeness >= LEAST_LIKENESS).then_some(best)
    }
}

/// `io.rs` and `io/mod.rs` are the same module.
fn other_spelling(path: &str) -> String {
    match path.strip_suffix("/mod.rs") {
        Some(module) => format!("{module}.rs"),
        None => format!("{}/mod.rs", path.trim_end_matches(".rs")),
    }
}
