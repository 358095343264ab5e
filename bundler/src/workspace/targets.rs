//! Lists each problem in `solutions/Cargo.toml`. ladder does not need that; editors and `cargo run` do.
//!
//! The text is edited in place, so that every comment and line end stays.

use super::layout::{MANIFEST, SOLUTION, TEMPLATE};
use super::names::slug;
use super::root::Workspace;
use crate::system::files::atomic::{self, Durability};
use crate::system::files::cannot_read;
use crate::system::terminal::shown;
use anyhow::{Context, Result, bail, ensure};
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::PathBuf;
use toml_edit::{Document, Item, Table, TableLike, Value};

/// Cargo, rustc or Windows refuses these or warns about them.
const RESERVED: &[&str] = &[
    "alloc",
    "aux",
    "build",
    "con",
    "core",
    "crate",
    "deps",
    "examples",
    "incremental",
    "library",
    "nul",
    "prn",
    "proc-macro",
    "self",
    "std",
    "super",
    "test",
];

impl Workspace {
    /// Takes problems of this workspace out of the targets. They stay where they are.
    pub fn archive(&self, names: &[&str]) -> Result<()> {
        let _lock = self.lock()?;
        Targets::load(self.root.join(MANIFEST), &names.iter().copied().collect())?.save()
    }

    pub fn unarchive(&self, names: &[&str]) -> Result<()> {
        let _lock = self.lock()?;
        let mut targets = Targets::load(self.root.join(MANIFEST), &HashSet::new())?;
        names.iter().for_each(|name| targets.add(name));
        targets.save()
    }

    /// Every command does this, so the manifest is parsed only if a look at its text finds one.
    pub fn drop_deleted_targets(&self) -> Result<()> {
        let text = fs_err::read_to_string(self.root.join(MANIFEST))?;
        let is_deleted =
            |path: &str| path.ends_with(SOLUTION) && !self.solutions().join(path).exists();
        match text.split(['"', '\'']).any(is_deleted) {
            true => self.archive(&[]),
            false => Ok(()),
        }
    }
}

pub struct Targets {
    manifest_path: PathBuf,
    text: String,
    /// Where new entries go, if the manifest has `bin = [...]` in place of `[[bin]]` tables.
    inline_start: Option<usize>,
    /// The text of the entries that go: those of archived problems, and of deleted ones, which
    /// would fail `cargo check`.
    stale: Vec<Range<usize>>,
    paths: HashSet<String>,
    names: HashSet<String>,
    /// How often each name has been asked for.
    repeats: HashMap<String, usize>,
    added: String,
}

impl Targets {
    /// Without the targets of the folders in `dropped`, and of those that have no solution.
    pub fn load(manifest_path: PathBuf, dropped: &HashSet<&str>) -> Result<Self> {
        let text = fs_err::read_to_string(&manifest_path)?;
        let manifest = Document::parse(text.clone());
        let manifest = manifest.with_context(|| cannot_read(&manifest_path))?;
        let mut targets = Self {
            manifest_path,
            text,
            inline_start: None,
            stale: Vec::new(),
            paths: HashSet::new(),
            names: HashSet::new(),
            repeats: HashMap::new(),
            added: String::new(),
        };
        match manifest.get("bin") {
            None => {}
            Some(Item::ArrayOfTables(tables)) => {
                for table in tables {
                    if !targets.keeps(table, dropped) {
                        targets.stale.extend(pieces_of(table, &targets.text));
                    }
                }
            }
            Some(Item::Value(Value::Array(list))) => {
                targets.inline_start = list.span().map(|span| span.start + 1);
                for table in list.iter().filter_map(Value::as_inline_table) {
                    if let Some(span) = table.span().filter(|_| !targets.keeps(table, dropped)) {
                        let after = targets.text[span.end..].trim_start();
                        let comma = targets.text.len() - after.len();
                        let comma = after.starts_with(',').then_some(comma..comma + 1);
                        targets.stale.extend([span].into_iter().chain(comma));
                    }
                }
            }
            Some(_) => bail!(
                "{}: `bin` is not a list of [[bin]] tables",
                shown(&targets.manifest_path)
            ),
        }
        Ok(targets)
    }

    /// Notes the target, if it stays.
    fn keeps(&mut self, target: &dyn TableLike, dropped: &HashSet<&str>) -> bool {
        let field = |key| target.get(key).and_then(Item::as_str).unwrap_or_default();
        let folder = field("path").strip_suffix(&format!("/{SOLUTION}"));
        let exists = || self.manifest_path.with_file_name(field("path")).exists();
        let is_kept =
            folder.is_none_or(|it| !dropped.contains(it.trim_start_matches("./")) && exists());
        if is_kept {
            self.paths.insert(field("path").to_owned());
            self.names.insert(plain(field("name")));
        }
        is_kept
    }

    pub fn add(&mut self, folder: &str) {
        self.add_source(folder, format!("{folder}/{SOLUTION}"));
    }

    fn add_source(&mut self, name: &str, path: String) {
        if !self.paths.insert(path.clone()) {
            return;
        }
        let fields = [
            format!("name = {}", Value::from(self.free_name(name))),
            format!("path = {}", Value::from(path)),
            "test = false".to_owned(),
            "doc = false".to_owned(),
        ];
        self.added += &match self.inline_start {
            Some(_) => format!("\n    {{ {} }},", fields.join(", ")),
            None => format!("\n[[bin]]\n{}\n", fields.join("\n")),
        };
    }

    fn free_name(&mut self, folder: &str) -> String {
        let wanted = accepted_name(folder);
        let repeats = self.repeats.entry(wanted.clone()).or_default();
        loop {
            *repeats += 1;
            let name = match *repeats {
                1 => wanted.clone(),
                number => format!("{wanted}-{number}"),
            };
            if self.names.insert(name.clone()) {
                return name;
            }
        }
    }

    pub fn save(mut self) -> Result<()> {
        if self.added.is_empty() && self.stale.is_empty() {
            return Ok(());
        }
        let beside = |name: &str| self.manifest_path.with_file_name(name);
        if self.paths.is_empty() && !beside("src").exists() {
            let template = format!("../{TEMPLATE}");
            ensure!(
                beside(&template).exists(),
                "Cargo needs one target in {}, so the last one stays",
                shown(&self.manifest_path)
            );
            self.add_source("template", template);
        }
        let mut text = without(&self.text, &self.stale);
        let mut added = self.added;
        if self.inline_start.is_none() && !text.ends_with('\n') {
            added.insert(0, '\n');
        }
        if 2 * text.matches("\r\n").count() > text.matches('\n').count() {
            added = added.replace('\n', "\r\n");
        }
        text.insert_str(self.inline_start.unwrap_or(text.len()), &added);
        atomic::replace(&self.manifest_path, text.as_bytes(), Durability::Precious)
    }
}

/// A table's header and each of its keys with its value, but no comment.
fn pieces_of(table: &Table, text: &str) -> Vec<Range<usize>> {
    let header = table.span().and_then(|span| {
        let length = text[span.start..].find("]]")? + "]]".len();
        // The blank line above it goes too.
        let above = &text[..span.start];
        let blank = ["\r\n", "\n"].into_iter().find(|end| {
            let rest = above.strip_suffix(end);
            rest.is_some_and(|rest| rest.ends_with('\n'))
        });
        Some(span.start - blank.map_or(0, str::len)..span.start + length)
    });
    let fields = table
        .iter()
        .filter_map(|(key, value)| Some(table.key(key)?.span()?.start..value.span()?.end));
    header.into_iter().chain(fields).collect()
}

/// `text` without `pieces`, which are in order, and without the lines that they leave empty.
fn without(text: &str, pieces: &[Range<usize>]) -> String {
    let (mut kept, mut from) = (String::new(), 0);
    for piece in pieces {
        kept += &text[from.min(piece.start)..piece.start];
        from = piece.end;
        let before = kept.trim_end_matches([' ', '\t']);
        let rest_of_line = text[from..]
            .split_inclusive('\n')
            .next()
            .unwrap_or_default();
        if before.ends_with('\n') && rest_of_line.trim().is_empty() {
            kept.truncate(before.len());
            from += rest_of_line.len();
        }
    }
    kept + &text[from..]
}

fn plain(name: &str) -> String {
    slug(name, |letter| letter.is_ascii_alphanumeric())
}

fn accepted_name(folder: &str) -> String {
    let name = plain(folder);
    let is_device = matches!(
        name.as_bytes(),
        [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    );
    if !name.starts_with(char::is_alphabetic) || RESERVED.contains(&name.as_str()) || is_device {
        return plain(&format!("problem-{name}"));
    }
    name
}
