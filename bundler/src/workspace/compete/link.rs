//! Turns a cargo-compete problem's URL and test suite into our settings and cases.

use super::suite::{Entry, Kind, Matching, Suite};
use crate::system::files::atomic::{self, Durability};
use crate::system::terminal::{shown, spelled_out};
use crate::toolchain::cache;
use crate::workspace::cases::Case;
use crate::workspace::settings::{Comparison, Seconds, Settings, Tolerance, Words};
use anyhow::{Context, Error, Result};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Link {
    pub url: Option<String>,
    /// It need not exist.
    pub suite: PathBuf,
}

impl Link {
    /// The folder with `in/` and `out/` that a suite usually extends to.
    pub fn folder(&self) -> PathBuf {
        self.suite.with_extension("")
    }

    /// Fills in what `settings` leaves open.
    pub fn complete(&self, settings: &mut Settings) -> Result<()> {
        settings.url = settings.url.take().or(self.url.clone());
        let Some(suite) = Suite::load(&self.suite)? else {
            return Ok(());
        };
        settings.interactive |= suite.kind == Kind::Interactive;
        if let Some(limit) = &suite.timelimit {
            let seconds = || -> Result<_> {
                let seconds = humantime::parse_duration(limit)?.as_secs_f64();
                Seconds::try_from(seconds).map_err(Error::msg)
            };
            let seconds = seconds().with_context(|| self.place_of("timelimit"))?;
            settings.time_limit.get_or_insert(seconds);
        }
        let has_own_rule = settings.comparison.is_some()
            || settings.float_tolerance.is_some()
            || settings.checker.is_some();
        match suite.matching.filter(|_| !has_own_rule) {
            Some(Matching::Exact | Matching::Lines) => {
                settings.comparison = Some(Comparison::Lines)
            }
            Some(Matching::SplitWhitespace) => settings.comparison = Some(Comparison::Tokens),
            Some(Matching::Float {
                relative_error,
                absolute_error,
            }) => {
                let checked = |error: Option<f64>| {
                    let tolerance = Tolerance::try_from(error.unwrap_or(0.0)).map_err(Error::msg);
                    tolerance.with_context(|| self.place_of("match"))
                };
                settings.float_errors =
                    Some((checked(absolute_error)?.0, checked(relative_error)?.0));
            }
            Some(Matching::Checker { cmd }) => {
                settings.checker = Some(as_testlib_checker(&cmd));
                settings.needs_answer.get_or_insert(false);
            }
            None => {}
        }
        Ok(())
    }

    fn place_of(&self, key: &str) -> String {
        format!("{}: `{key}`", shown(&self.suite))
    }

    /// All but those in [`Self::folder`].
    pub fn cases(&self) -> Result<Vec<Case>> {
        let Some(suite) = Suite::load(&self.suite)? else {
            return Ok(Vec::new());
        };
        let [written, extensions] = [suite.cases, suite.extend].map(Option::unwrap_or_default);
        if written.iter().chain(&extensions).any(Entry::has_own_rules) {
            log::warn!(
                "{}: a case's own `timelimit` or `match` is not used; the suite's applies to all",
                shown(&self.suite)
            );
        }
        let mut cases = Vec::new();
        for (entry, number) in written.iter().zip(1..) {
            cases.push(self.as_files(entry, number)?);
        }
        for entry in &extensions {
            cases.extend(self.extension(entry)?);
        }
        Ok(cases)
    }

    /// The judge reads files, so the texts go to the cache.
    fn as_files(&self, entry: &Entry, number: usize) -> Result<Case> {
        let input = entry.input.as_ref();
        let input =
            input.with_context(|| format!("{}: case {number} has no `in`", shown(&self.suite)))?;
        let folder = cache::build_folder(cache::key(&self.suite))?;
        let file = |text: &String, extension| {
            let path = folder.join(format!("{:032x}.{extension}", cache::key(text)));
            if !std::fs::read(&path).is_ok_and(|stored| stored == text.as_bytes()) {
                atomic::replace(&path, text.as_bytes(), Durability::Regenerable)?;
            }
            anyhow::Ok(path)
        };
        let name = entry.name.as_deref().filter(|name| !name.is_empty());
        Ok(Case {
            name: name.map_or(format!("case{number}"), |it| {
                it.replace(
                    |letter: char| letter.is_control() || "/\\:".contains(letter),
                    " ",
                )
            }),
            input: file(input, "in")?,
            answer: entry
                .answer
                .as_ref()
                .map(|it| file(it, "out"))
                .transpose()?,
        })
    }

    fn extension(&self, entry: &Entry) -> Result<Vec<Case>> {
        let (Some(path), Some(inputs)) = (&entry.path, &entry.input) else {
            log::warn!(
                "{}: system tests are not run; to run them, name their folder with --samples",
                shown(&self.suite)
            );
            return Ok(Vec::new());
        };
        let folder = self.suite.parent().unwrap_or(Path::new(".")).join(path);
        let matching = |pattern: &String| -> Result<Vec<PathBuf>> {
            // As in .gitignore, a pattern without a slash matches at any depth.
            let depth = if pattern.contains('/') { "" } else { "**/" };
            let root = glob::Pattern::escape(&folder.to_string_lossy());
            let files = glob::glob(&format!(
                "{root}/{depth}{}",
                pattern.trim_start_matches('/')
            ));
            Ok(files
                .with_context(|| self.place_of("extend"))?
                .flatten()
                .collect())
        };
        let answers = entry.answer.as_ref().map(matching).transpose()?;
        let stem =
            |file: &Path| spelled_out(file.file_stem().unwrap_or_default().as_encoded_bytes());
        // Reversed, so that the first of a name stays.
        let answers = answers.into_iter().flatten().rev();
        let answers: HashMap<_, _> = answers.map(|answer| (stem(&answer), answer)).collect();
        let case = |input: PathBuf| Case {
            name: stem(&input),
            answer: answers.get(&stem(&input)).cloned(),
            input,
        };
        let walked = self.folder().join("in");
        let inputs = matching(inputs)?.into_iter();
        Ok(inputs
            .filter(|it| !it.starts_with(&walked))
            .map(case)
            .collect())
    }
}

fn as_testlib_checker(script: &str) -> Words {
    let wrapper = r#"INPUT=$2 ACTUAL_OUTPUT=$3 EXPECTED_OUTPUT=$4 bash -c "$1" >&2 || exit 1"#;
    Words {
        program: "bash".to_owned(),
        arguments: ["-c", wrapper, "checker", script].map(Into::into).into(),
    }
}
