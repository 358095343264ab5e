//! Lets the user's edits follow code that a release has moved: whole files, and single items.

use super::items::{is_alike, origins};
use super::outline::Part;
use super::release::Files;
use std::collections::{BTreeMap, HashSet};

/// The share of its phrases that a text must keep to count as moved.
const LEAST_LIKENESS: f32 = 0.4;

/// By their new paths, the user's files that the release has under another name.
pub fn renamed(old: &Files, users: &Files, new: &Files) -> BTreeMap<String, String> {
    let is_added = |path: &&String| !old.contains_key(*path) && !users.contains_key(*path);
    let added: Vec<_> = new.keys().filter(is_added).collect();
    let mut renamed = BTreeMap::new();
    for (path, text) in users.iter().filter(|it| !new.contains_key(it.0)) {
        let same_module = added
            .iter()
            .copied()
            .find(|it| **it == other_spelling(path));
        // Only an edited file needs to be followed further.
        let edited = old.get(path).filter(|old| *old != text);
        let candidates = added.iter().map(|&path| (path, new[path].as_str()));
        if let Some(successor) = same_module.or_else(|| most_like(edited?, candidates)) {
            renamed.entry(successor.clone()).or_insert(path.clone());
        }
    }
    renamed
}

/// `io.rs` and `io/mod.rs` are the same module.
fn other_spelling(path: &str) -> String {
    match path.strip_suffix("/mod.rs") {
        Some(module) => format!("{module}.rs"),
        None => format!("{}/mod.rs", path.trim_end_matches(".rs")),
    }
}

/// Rewrites `old` and `users` as if each edited item had always been in the file where `new` has it.
pub fn follow_items(
    old: &mut Files,
    users: &mut Files,
    new: &Files,
    renamed: &BTreeMap<String, String>,
) {
    let edited = old.iter().filter_map(|(path, text)| {
        let own = users.get(path).filter(|own| *own != text)?;
        Some((path.clone(), text.clone(), own.clone()))
    });
    for (path, old_text, users_text) in edited.collect::<Vec<_>>() {
        let successor = renamed
            .iter()
            .find(|it| *it.1 == path)
            .map_or(&path, |it| it.0);
        let new_text = new.get(successor).map_or("\n", String::as_str);
        let [Some(was), Some(own), Some(now)] =
            [&old_text, &users_text, new_text].map(Part::of_file)
        else {
            continue;
        };
        let staying = origins(&was.parts, &now.parts);
        for (part, origin) in own.parts.iter().zip(origins(&was.parts, &own.parts)) {
            let Some(item) = origin
                .filter(|_| !staying.contains(&origin))
                .map(|at| &was.parts[at])
            else {
                continue;
            };
            if item.is_edge() || is_alike(item.text, part.text) {
                continue;
            }
            let is_open = |it: &&String| {
                old.contains_key(*it) == users.contains_key(*it) && !renamed.contains_key(*it)
            };
            let Some(home) = new_home(item, new.keys().filter(is_open), new) else {
                continue;
            };
            for (files, text) in [(&mut *old, item.text), (&mut *users, part.text)] {
                files
                    .entry(path.clone())
                    .and_modify(|it| *it = it.replacen(text, "", 1));
                *files.entry(home.clone()).or_default() += text;
            }
        }
    }
}

/// The file that has an item of the same name and much the same text.
fn new_home<'a>(
    item: &Part,
    paths: impl Iterator<Item = &'a String>,
    new: &'a Files,
) -> Option<&'a String> {
    let namesakes = paths.flat_map(|path| {
        let parts = Part::of_file(&new[path])
            .into_iter()
            .flat_map(|it| it.parts);
        parts
            .filter(|it| it.key == item.key)
            .map(move |it| (path, it.text))
    });
    most_like(item.text, namesakes)
}

fn most_like<'a>(
    text: &str,
    candidates: impl Iterator<Item = (&'a String, &'a str)>,
) -> Option<&'a String> {
    let wanted = phrases(text);
    let shared = candidates.map(|(path, text)| (phrases(text).intersection(&wanted).count(), path));
    let (count, path) = shared.max()?;
    (count as f32 > LEAST_LIKENESS * wanted.len() as f32).then_some(path)
}

/// Each three words in a row, whatever the layout.
fn phrases(text: &str) -> HashSet<[&str; 3]> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.windows(3).map(|it| [it[0], it[1], it[2]]).collect()
}
