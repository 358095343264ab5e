//! What the extension sends for one problem.

use crate::workspace::settings::{FileName, Megabytes, Profile, Profiles, Seconds};
use crate::workspace::{Draft, Sample};
use serde::Deserialize;
use toml_edit::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Payload {
    name: String,
    url: String,
    group: Option<String>,
    interactive: Option<bool>,
    /// MB.
    memory_limit: Option<f64>,
    /// Milliseconds.
    time_limit: Option<f64>,
    tests: Vec<Test>,
    input: Option<Stream>,
    output: Option<Stream>,
    pub batch: Option<Batch>,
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
    /// Without the fragment, which only says where the page was scrolled to.
    pub fn url(&self) -> &str {
        self.url.split('#').next().unwrap_or_default()
    }

    pub fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    fn judge<'a>(&self, profiles: &'a Profiles) -> Option<&'a Profile> {
        profiles.at(&self.url).or_else(|| {
            profiles
                .named(self.group.as_deref()?.split(" - ").next()?)
                .ok()
        })
    }

    /// The judge and the problem's id in its URL, such as `codeforces 118 A`; else the title.
    pub fn folder_title(&self, profiles: &Profiles) -> String {
        id_at(&self.url, profiles).unwrap_or_else(|| self.name.clone())
    }

    /// Whether a problem with this URL and title is the one sent. A judge may show it at several URLs,
    /// which then give one id; but so may different problems, as with yukicoder's two numberings.
    pub fn is_at(&self, url: &str, title: Option<&str>, profiles: &Profiles) -> bool {
        url == self.url()
            || title == Some(&self.name)
                && id_at(url, profiles).is_some_and(|id| Some(id) == id_at(&self.url, profiles))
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
    pub fn draft(&self, profiles: &Profiles) -> Draft {
        let seconds = self
            .time_limit
            .map(|limit| limit / 1000.0)
            .filter(|&limit| Seconds::try_from(limit).is_ok());
        let megabytes = self
            .memory_limit
            .filter(|&limit| Megabytes::try_from(limit).is_ok());
        let settings: [(_, Option<Value>); 6] = [
            ("title", Some(self.name.as_str().into())),
            ("url", Some(self.url().into())),
            (
                "judge",
                self.judge(profiles).map(|judge| judge.name.as_str().into()),
            ),
            ("time-limit", seconds.map(Value::from)),
            ("memory-limit", megabytes.map(|limit| (limit as i64).into())),
            ("interactive", self.is_interactive().then(|| true.into())),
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

/// The judge and a problem's id, if the judge is known and the URL's path holds one.
fn id_at(url: &str, profiles: &Profiles) -> Option<String> {
    const FILLER: &[&str] = &[
        "",
        "contest",
        "contests",
        "problem",
        "problems",
        "problemset",
        "task",
        "tasks",
        "no",
    ];
    let path = url.split(['?', '#']).next()?.split('/').skip(3);
    let mut parts: Vec<_> = path.filter(|part| !FILLER.contains(part)).collect();
    // AtCoder repeats the contest in the task: abc096/tasks/abc096_a.
    if let [.., contest, task] = parts[..]
        && task.starts_with(&format!("{contest}_"))
    {
        parts.remove(parts.len() - 2);
    }
    let id = parts.join(" ");
    // As in problem.php?id=7, where every problem has the same path.
    let is_in_query = url.contains('?') && !id.contains(char::is_numeric);
    let judge = profiles.at(url)?;
    (!id.is_empty() && !is_in_query).then(|| format!("{} {id}", judge.name))
}
