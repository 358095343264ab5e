//! The library as one version of ladder ships it.

use crate::system::files::text;
use crate::system::terminal::shown;
use anyhow::{Context, Result};
use semver::Version;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Component, Path};
use toml_edit::DocumentMut;

include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// Holds the release that a workspace's library started from, which is what tells the user's edits
/// from ours. It is a stored format.
pub const RECORD: &str = ".release.json";

/// Texts by their paths in `library/`, with `/` between folders.
pub type Files = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
pub struct Release {
    pub version: Version,
    pub files: Files,
}

impl Release {
    pub fn current() -> Result<Self> {
        // Without what only the library's own tests need, so that a workspace works offline.
        let mut manifest: DocumentMut = LIBRARY_MANIFEST.parse()?;
        for table in ["dev-dependencies", "test", "bench", "example"] {
            manifest.remove(table);
        }
        let sources = LIBRARY_SOURCES.iter();
        let sources = sources.map(|(name, text)| (format!("src/{name}"), text.to_string()));
        let files = sources.chain([("Cargo.toml".to_owned(), manifest.to_string())]);
        Ok(Self {
            version: env!("CARGO_PKG_VERSION").parse()?,
            files: files.map(|(name, text)| (name, with_lf(&text))).collect(),
        })
    }

    /// The one release that left no record in its workspaces.
    pub fn first() -> Result<Self> {
        let record = include_str!("../../../assets/library/first-release.json");
        Ok(serde_json::from_str(record)?)
    }

    pub fn recorded_in(library: &Path) -> Result<Option<Self>> {
        let path = library.join(RECORD);
        let parse = |text: String| {
            let mut release: Self = serde_json::from_str(&text)?;
            release.files.retain(|name, _| stays_inside(name));
            anyhow::Ok(release)
        };
        let parsed = text::read_optional(&path)?.map(parse).transpose();
        parsed.with_context(|| format!("{} is damaged: restore it, or delete it", shown(&path)))
    }

    pub fn record(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    /// All that a new workspace gets.
    pub fn with_record(mut self) -> Result<Files> {
        self.files.insert(RECORD.to_owned(), self.record()?);
        Ok(self.files)
    }
}

/// Line ends that git or an editor chose are no edit.
pub fn with_lf(text: &str) -> String {
    String::from_utf8_lossy(&text::clean(text.as_bytes())).into_owned()
}

pub fn stays_inside(name: &str) -> bool {
    let mut parts = Path::new(name).components();
    parts.all(|part| matches!(part, Component::Normal(_)))
}
