//! Decides what becomes of each file, from three versions of the library.

use super::items::{Merger, OnConflict};
use super::manifest;
use super::release::Files;
use std::collections::{BTreeMap, HashSet};

/// The share of its phrases that a file must keep to count as renamed.
const LEAST_LIKENESS: f32 = 0.4;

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
        let renamed = self.renamed();
        for (path, new) in self.new {
            let source = self.source_of(path, &renamed);
            steps.extend(self.step_to(path, source, new));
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

    fn step_to(&self, path: &str, source: String, new: &String) -> Option<Step> {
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
    fn source_of(&self, path: &str, renamed: &BTreeMap<&str, &str>) -> String {
        if self.old.contains_key(path) || self.users.contains_key(path) {
            return path.to_owned();
        }
        match other_spelling(path) {
            other if self.users.contains_key(&other) && !self.new.contains_key(&other) => other,
            _ => renamed.get(path).unwrap_or(&path).to_string(),
        }
    }

    /// By their new paths, the edited files that the release has renamed. Others need not be followed.
    fn renamed(&self) -> BTreeMap<&str, &str> {
        let added = self.new.iter().filter(|it| !self.old.contains_key(it.0));
        let added: Vec<_> = added.map(|(path, text)| (path, phrases(text))).collect();
        let mut renamed = BTreeMap::new();
        for (path, text) in self.old {
            let stays = self.new.contains_key(path) || self.new.contains_key(&other_spelling(path));
            if stays || self.users.get(path).is_none_or(|users| users == text) {
                continue;
            }
            let old = phrases(text);
            let shared = added
                .iter()
                .map(|(path, new)| (old.intersection(new).count(), *path));
            if let Some((count, successor)) = shared.max()
                && count as f32 > LEAST_LIKENESS * old.len() as f32
            {
                renamed.insert(successor.as_str(), path.as_str());
            }
        }
        renamed
    }
}

/// Each three words in a row, whatever the layout.
fn phrases(text: &str) -> HashSet<[&str; 3]> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.windows(3).map(|it| [it[0], it[1], it[2]]).collect()
}

/// `io.rs` and `io/mod.rs` are the same module.
fn other_spelling(path: &str) -> String {
    match path.strip_suffix("/mod.rs") {
        Some(module) => format!("{module}.rs"),
        None => format!("{}/mod.rs", path.trim_end_matches(".rs")),
    }
}
