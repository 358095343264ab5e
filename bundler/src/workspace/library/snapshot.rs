//! A library's files, held in memory.

use super::release::Files;
use crate::system::files::atomic::{self, Durability};
use crate::system::files::text;
use crate::system::terminal::shown;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The contents by their paths in the library.
#[derive(Clone, Default, PartialEq)]
pub struct Snapshot(BTreeMap<PathBuf, Vec<u8>>);

impl Snapshot {
    /// Follows links, and leaves out what belongs to Cargo or git.
    pub fn of(folder: &Path) -> Result<Self> {
        let is_wanted = |entry: &DirEntry| entry.file_name() != ".git" && !is_build_folder(entry);
        let mut files = BTreeMap::new();
        let walk = WalkDir::new(folder).follow_links(true).min_depth(1);
        for entry in walk.into_iter().filter_entry(is_wanted) {
            let leads_nowhere = |error: &walkdir::Error| {
                error.loop_ancestor().is_some() || error.path().is_some_and(|it| !it.exists())
            };
            if entry.as_ref().is_err_and(leads_nowhere) {
                continue;
            }
            let path = entry?.into_path();
            if path.is_file() {
                files.insert(path.strip_prefix(folder)?.into(), fs_err::read(&path)?);
            }
        }
        Ok(Self(files))
    }

    /// Whether `folder` holds more than a snapshot of it can: a link, or a git repository.
    pub fn would_lose_part_of(folder: &Path) -> bool {
        let entries = WalkDir::new(folder).into_iter();
        let mut entries = entries.filter_entry(|it| it.path_is_symlink() || !is_build_folder(it));
        entries.any(|entry| {
            !entry.is_ok_and(|entry| !entry.path_is_symlink() && entry.file_name() != ".git")
        })
    }

    pub fn get(&self, name: &str) -> Option<&[u8]> {
        self.0.get(Path::new(name)).map(Vec::as_slice)
    }

    /// `None` removes the file. A file keeps its kind of line ends.
    pub fn set_text(&mut self, name: &str, text: Option<&str>) {
        let old = self.0.remove(Path::new(name)).unwrap_or_default();
        let has_crlf = memchr::memmem::find(&old, b"\r\n").is_some();
        if let Some(text) = text {
            let text = text.replace('\n', if has_crlf { "\r\n" } else { "\n" });
            self.0.insert(name.into(), text.into());
        }
    }

    /// The Rust files, and those for which `is_released` holds, which have to be Unicode.
    /// `library` is only for messages.
    pub fn sources(&self, library: &Path, is_released: impl Fn(&str) -> bool) -> Result<Files> {
        let mut sources = Files::new();
        for (path, bytes) in &self.0 {
            let parts: Vec<_> = path.iter().map(|it| it.to_string_lossy()).collect();
            let name = parts.join("/");
            if is_released(&name) {
                let cleaned = String::from_utf8(text::clean(bytes).into());
                let cleaned = cleaned.with_context(|| {
                    let path = shown(&library.join(path));
                    format!("{path} is not UTF-8: save the file as UTF-8")
                })?;
                sources.insert(name, cleaned);
            } else if name.starts_with("src/") && name.ends_with(".rs") {
                sources.insert(name, String::from_utf8_lossy(&text::clean(bytes)).into());
            }
        }
        Ok(sources)
    }

    /// Makes `folder`, which holds `old`, hold this. It writes through links.
    pub fn write_over(&self, old: &Self, folder: &Path) -> Result<()> {
        for name in old.0.keys().filter(|name| !self.0.contains_key(*name)) {
            let path = folder.join(name);
            fs_err::remove_file(&path)?;
            // This fails for a folder that is not empty.
            let mut above = path.ancestors().skip(1);
            above.find(|it| *it == folder || fs_err::remove_dir(it).is_err());
        }
        for (name, bytes) in &self.0 {
            if old.0.get(name) != Some(bytes) {
                atomic::replace(&folder.join(name), bytes, Durability::Regenerable)?;
            }
        }
        Ok(())
    }

    /// `folder` must not exist.
    pub fn write_to(&self, folder: &Path) -> Result<()> {
        fs_err::create_dir(folder)?;
        for (name, bytes) in &self.0 {
            let path = folder.join(name);
            fs_err::create_dir_all(path.parent().unwrap_or(folder))?;
            fs_err::write(path, bytes)?;
        }
        Ok(())
    }
}

fn is_build_folder(entry: &DirEntry) -> bool {
    entry.depth() == 1 && entry.file_name() == "target"
}
