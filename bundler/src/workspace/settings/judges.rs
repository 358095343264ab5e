//! Judge profiles: the built-in ones, overridden key by key by the user's `judges.toml`.

use super::parsing::parse;
use super::values::{CommandLine, Comparison, FullMarks, Megabytes, Words, Year};
use crate::system::files::text;
use crate::toolchain::{Judge, JudgeCrate};
use crate::workspace::names::is_in_domain;
use anyhow::{Context, Result};
use semver::Version;
use serde::Deserialize;
use serde::de::Error;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

const BUILT_IN: &str = include_str!("../../../assets/judges.toml");

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Profile {
    /// Empty when the judge is unknown.
    #[serde(skip)]
    pub name: String,
    /// Where the user's `judges.toml` is, which the commands in it are relative to.
    #[serde(skip)]
    pub folder: PathBuf,
    hosts: Vec<String>,
    pub rust_version: Option<LooseVersion>,
    /// The command that runs the judge's own compiler.
    rustc: Option<Words>,
    /// The judge's target triple.
    pub target: Option<Triple>,
    pub edition: Option<Year>,
    flags: Option<Vec<String>>,
    cfgs: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub stack: Option<Stack>,
    pub memory: Memory,
    pub comparison: Comparison,
    pub ignore_case: bool,
    /// The scale of a checker's partial results.
    pub full_marks: Option<FullMarks>,
    pub source_limit: Option<usize>,
    source_limit_unit: Unit,
    crates: BTreeMap<String, Crate>,
    submit: Option<Submitter>,
    pub unconfirmed: Vec<String>,
}

/// What hands a bundle to the judge.
pub enum Submitter {
    /// The browser extension.
    CphSubmit,
    Command(CommandLine),
}

impl<'de> Deserialize<'de> for Submitter {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let submitter = match serde_json::Value::deserialize(deserializer)? {
            name if name == "cph-submit" => Ok(Self::CphSubmit),
            list if list.is_array() => serde_json::from_value(list).map(Self::Command),
            _ => Err(Error::custom(
                "expected \"cph-submit\", or a command as a list of words",
            )),
        };
        submitter.map_err(Error::custom)
    }
}

/// What counts against the memory limit.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Memory {
    /// The pages that a program touches.
    #[default]
    Resident,
    /// All that it allocates, and its threads' stacks, touched or not.
    Reserved,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Triple(pub String);

impl TryFrom<String> for Triple {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_word = |part: &str| {
            let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_.".contains(letter);
            !part.is_empty() && part.chars().all(is_plain)
        };
        (text.contains('-') && text.split('-').all(is_word))
            .then_some(Self(text))
            .ok_or("a target is a triple, such as \"x86_64-unknown-linux-gnu\"")
    }
}

/// `1.89` stands for `1.89.0`.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct LooseVersion(pub Version);

impl TryFrom<String> for LooseVersion {
    type Error = semver::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        format!("{text}.0")
            .parse()
            .or_else(|_| text.parse())
            .map(Self)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(
    rename_all = "kebab-case",
    expecting = "expected a number of MB without quotes, or \"unlimited\""
)]
pub enum Stack {
    Unlimited,
    #[serde(untagged)]
    Limited(Megabytes),
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Unit {
    #[default]
    Bytes,
    Characters,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a version, or a table with `version` and `features`"
)]
enum Crate {
    Plain(LooseVersion),
    Detailed {
        version: LooseVersion,
        #[serde(default)]
        features: Vec<String>,
    },
}

impl Profile {
    pub fn judge(&self) -> Judge {
        let rustc = self
            .rustc
            .as_ref()
            .map(|words| words.found_in(&self.folder));
        Judge {
            name: self.name.clone(),
            edition: self.edition.map(Into::into),
            rust_version: self.rust_version.as_ref().map(|version| version.0.clone()),
            rustc: rustc.map(|words| [vec![words.program], words.arguments].concat()),
            target: self.target.as_ref().map(|triple| triple.0.clone()),
            flags: self.flags.clone().unwrap_or_else(|| vec!["-O".to_owned()]),
            cfgs: self.cfgs.clone(),
            env: self.env.clone(),
            crates: self.crates(),
            source_limit: self.source_limit,
            counts_characters: matches!(self.source_limit_unit, Unit::Characters),
            unconfirmed: self.unconfirmed.clone(),
        }
    }

    pub fn submitter(&self) -> Option<Submitter> {
        self.submit.as_ref().map(|submitter| match submitter {
            Submitter::CphSubmit => Submitter::CphSubmit,
            Submitter::Command(line) => {
                Submitter::Command(CommandLine(line.0.found_in(&self.folder)))
            }
        })
    }

    fn crates(&self) -> Vec<JudgeCrate> {
        let describe = |(package, entry): (&String, &Crate)| {
            let (version, features) = match entry {
                Crate::Plain(version) => (version, Vec::new()),
                Crate::Detailed { version, features } => (version, features.clone()),
            };
            JudgeCrate {
                package: package.clone(),
                version: version.0.clone(),
                features,
            }
        };
        self.crates.iter().map(describe).collect()
    }
}

pub struct Profiles {
    by_name: BTreeMap<String, Profile>,
    generic: Profile,
}

impl Profiles {
    pub const FILE: &str = "judges.toml";

    /// The user's file: the nearest in or above `folder`.
    pub fn file_for(folder: &Path) -> Option<PathBuf> {
        folder
            .ancestors()
            .map(|folder| folder.join(Self::FILE))
            .find(|path| path.is_file())
    }

    pub fn load(folder: &Path) -> Result<Self> {
        let mut merged: DocumentMut = BUILT_IN.parse()?;
        let file = Self::file_for(&std::path::absolute(folder)?);
        if let Some(path) = &file {
            let text = text::read_optional(path)?.unwrap_or_default();
            // Checked alone first, while its line numbers are known.
            parse::<BTreeMap<String, Profile>>(path, &text)?;
            override_keys(&mut merged, &text.parse()?);
        }
        let mut by_name: BTreeMap<String, Profile> = toml_edit::de::from_document(merged)?;
        for (name, profile) in &mut by_name {
            profile.name.clone_from(name);
            profile.folder = file
                .as_deref()
                .and_then(Path::parent)
                .unwrap_or(folder)
                .to_owned();
        }
        Ok(Self {
            by_name,
            generic: Profile::default(),
        })
    }

    pub fn generic(&self) -> &Profile {
        &self.generic
    }

    pub fn named(&self, name: &str) -> Result<&Profile> {
        self.by_name.get(&canonical(name)).with_context(|| {
            let known: Vec<_> = self.by_name.keys().map(String::as_str).collect();
            format!(
                "unknown judge `{name}`: the judges are {}, and {} can add one",
                known.join(", "),
                Self::FILE
            )
        })
    }

    pub fn at(&self, url: &str) -> Option<&Profile> {
        let address = url.split_once("://").map_or(url, |(_, rest)| rest);
        let host = address.split(['/', ':', '?', '#']).next()?;
        let is_there = |profile: &&Profile| profile.hosts.iter().any(|it| is_in_domain(host, it));
        self.by_name.values().find(is_there)
    }

    pub fn all(&self) -> impl Iterator<Item = &Profile> {
        self.by_name.values()
    }
}

/// `Library Checker` is `library-checker`.
fn canonical(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '_'], "-")
}

fn override_keys(profiles: &mut DocumentMut, overrides: &DocumentMut) {
    for (name, keys) in overrides.iter() {
        let profile = profiles
            .entry(&canonical(name))
            .or_insert(toml_edit::table());
        for (key, value) in keys
            .as_table_like()
            .into_iter()
            .flat_map(|keys| keys.iter())
        {
            if let Some(unconfirmed) = profile
                .as_table_mut()
                .and_then(|table| table.get_mut("unconfirmed"))
                .and_then(|list| list.as_array_mut())
            {
                unconfirmed.retain(|listed| listed.as_str() != Some(key));
            }
            profile[key] = value.clone();
        }
    }
}
