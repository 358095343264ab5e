//! The library as one version of ladder ships it.

use super::shipped;
use crate::system::files::text;
use anyhow::Result;
use semver::Version;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Component, Path};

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
        let sources = LIBRARY_SOURCES.iter();
        let sources = sources.map(|(name, text)| (format!("src/{name}"), with_lf(text)));
        let mut files = shipped::sources(sources.collect());
        let manifest = shipped::manifest(&with_lf(LIBRARY_MANIFEST))?;
        files.insert("Cargo.toml".to_owned(), manifest);
        let version = env!("CARGO_PKG_VERSION").parse()?;
        Ok(Self { version, files })
    }

    /// The one release that left no record in its workspaces.
    pub fn first() -> Result<Self> {
        let record = include_str!("../../../assets/library/first-release.json");
        Ok(serde_json::from_str(record)?)
    }

    pub fn from_record(record: &[u8]) -> Result<Self> {
        let mut release: Self = serde_json::from_slice(&text::clean(record))?;
        release.files.retain(|name, _| stays_inside(name));
        Ok(release)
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
