//! What the extension sends for one problem.

use crate::workspace::add::Draft;
use crate::workspace::address::Address;
use crate::workspace::cases::Sample;
use crate::workspace::settings::{FileName, Megabytes, Profile, Profiles, Seconds, Settings};
use serde::Deserialize;
use toml_edit::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Payload {
    pub(super) name: String,
    url: Option<String>,
    pub(super) group: Option<String>,
    interactive: Option<bool>,
    /// MB.
    memory_limit: Option<f64>,
    /// Milliseconds.
    time_limit: Option<f64>,
    tests: Vec<Test>,
    input: Option<Stream>,
    output: Option<Stream>,
    batch: Option<Batch>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
    pattern: Option<String>,
}

/// The problems of a contest come one by one, with the same id.
#[derive(Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

impl Payload {
    pub(super) fn address(&self) -> Address<'_> {
        Address::new(self.url.as_deref().unwrap_or_default())
    }

    pub fn sample_count(&self) -> usize {
        self.tests.len()
    }

    /// `None` for a problem that was sent alone.
    pub fn batch(&self) -> Option<&Batch> {
        self.batch.as_ref().filter(|batch| batch.size > 1)
    }

    pub fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    fn judge<'a>(&self, profiles: &'a Profiles) -> Option<&'a Profile> {
        profiles.at(self.address().page).or_else(|| {
            profiles
                .named(self.group.as_deref()?.split(" - ").next()?)
                .ok()
        })
    }

    /// The settings that name files for input and output. An input that is only a pattern belongs to a
    /// contest where one uploads the output, and there the standard streams serve.
    pub fn files(&self) -> Vec<(&'static str, String)> {
        if self
            .input
            .as_ref()
            .is_some_and(|input| input.pattern.is_some())
        {
            return Vec::new();
        }
        let named = |(key, stream): (_, &Option<Stream>)| {
            Some((
                key,
                FileName::try_from(stream.as_ref()?.file_name.clone()?)
                    .ok()?
                    .0,
            ))
        };
        [("input-file", &self.input), ("output-file", &self.output)]
            .into_iter()
            .filter_map(named)
            .collect()
    }

    /// Leaves out any value that the settings file would refuse.
    pub(super) fn draft(&self, profiles: &Profiles) -> Draft {
        let seconds = self
            .time_limit
            .map(|limit| limit / 1000.0)
            .filter(|&limit| Seconds::try_from(limit).is_ok());
        let megabytes = self
            .memory_limit
            .filter(|&limit| Megabytes::try_from(limit).is_ok());
        let url = Some(self.address().to_string()).filter(|url| !url.is_empty());
        let inputs = self.tests.iter().map(|test| test.input.as_bytes());
        let transcripts = || inputs.map(Settings::fingerprint).collect();
        let settings: [(_, Option<Value>); 7] = [
            ("title", Some(self.name.as_str().into())),
            ("url", url.map(Value::from)),
            (
                "judge",
                self.judge(profiles).map(|judge| judge.name.as_str().into()),
            ),
            ("time-limit", seconds.map(Value::from)),
            ("memory-limit", megabytes.map(|limit| (limit as i64).into())),
            ("interactive", self.is_interactive().then(|| true.into())),
            ("transcripts", self.is_interactive().then(transcripts)),
        ];
        let settings = settings
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)));
        let sample = |test: &Test| Sample {
            input: test.input.clone().into(),
            answer: test.output.clone().map(Into::into),
        };
        Draft {
            settings: settings
                .chain(
                    self.files()
                        .into_iter()
                        .map(|(key, name)| (key, name.into())),
                )
                .collect(),
            samples: self.tests.iter().map(sample).collect(),
        }
    }
}
