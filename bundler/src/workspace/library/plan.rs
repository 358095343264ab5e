//! Decides what becomes of each file, from three versions of the library.

use super::items::{Merger, OnConflict};
use super::release::Files;
use super::{manifest, moves};
use std::collections::BTreeMap;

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
    /// The user has edited a file that the release removes.
    Orphan,
    /// The user's own module has the name of a new one.
    Clash,
}

impl Change {
    /// Whether the user can settle it by editing a text with marks.
    pub fn is_marked(self) -> bool {
        matches!(self, Self::Conflict | Self::Orphan)
    }
}

pub struct FilePlan {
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
    pub fn plans(&self) -> Vec<FilePlan> {
        let renamed = moves::renamed(self.old, self.users, self.new);
        let (mut old, mut users) = (self.old.clone(), self.users.clone());
        moves::follow_items(&mut old, &mut users, self.new, &renamed);
        let aligned = Versions {
            old: &old,
            users: &users,
            ..*self
        };
        let mut plans = aligned.plans_after(&renamed);
        for plan in &mut plans {
            plan.before = self
                .users
                .get(plan.from.as_ref().unwrap_or(&plan.path))
                .cloned();
        }
        plans
    }

    fn plans_after(&self, renamed: &BTreeMap<String, String>) -> Vec<FilePlan> {
        let mut plans: Vec<FilePlan> = Vec::new();
        for (path, new) in self.new {
            let source = renamed.get(path).unwrap_or(path).clone();
            plans.extend(self.plan_of(path, source, new));
        }
        for (path, users) in self.users {
            let is_moved = plans.iter().any(|plan| plan.from.as_ref() == Some(path));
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
                        (Change::Orphan, Some(marked).filter(|it| !it.is_empty()))
                    }
                }
            };
            plans.push(FilePlan {
                change,
                path: path.clone(),
                from: None,
                before: None,
                after,
            });
        }
        plans
    }

    fn plan_of(&self, path: &str, source: String, new: &String) -> Option<FilePlan> {
        let users = self.users.get(&source);
        let merger = &mut Merger::new(self.on_conflict);
        let (change, after) = match (self.old.get(&source), users) {
            (_, Some(users)) if users == new && source == path => return None,
            (None, None) => (Change::Added, Some(new.clone())),
            (Some(old), None) if old == new || self.on_conflict == OnConflict::Mark => {
                (Change::Kept, None)
            }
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
        Some(FilePlan {
            change,
            path: path.to_owned(),
            from: (source != path).then_some(source),
            before: None,
            after,
        })
    }
}
