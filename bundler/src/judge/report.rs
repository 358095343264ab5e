//! Prints verdicts, for people or as JSON.

use super::excerpts::{ends, excerpt};
use super::{Case, Judgement, Verdict};
use crate::system::files::text;
use crate::system::terminal::{self, BAD, BOLD, DOUBTFUL, GOOD, shown};
use crate::system::{MIB, Usage};
use serde::Serialize;

/// Later failures get one line each, so that the first ones stay on the screen.
const DETAILED: usize = 3;

#[derive(Serialize)]
struct Record<'a> {
    problem: &'a str,
    case: Option<&'a str>,
    verdict: &'a str,
    time_ms: u128,
    memory_kb: u64,
}

/// The verdicts of one problem.
pub struct Report<'a> {
    problem: &'a str,
    json: bool,
    name_width: usize,
    failures: usize,
}

impl<'a> Report<'a> {
    pub fn start(problem: &'a str, cases: &[Case], json: bool) -> Self {
        if !json {
            terminal::result(format_args!("{BOLD}{problem}{BOLD:#}"));
        }
        let name_width = cases
            .iter()
            .map(|case| case.name.chars().count())
            .max()
            .unwrap_or(0);
        Self {
            problem,
            json,
            name_width,
            failures: 0,
        }
    }

    pub fn compile_error(&self, errors: &str) {
        self.verdict(None, Verdict::CompileError, Usage::default(), "");
        terminal::diagnostic(errors.trim_end());
    }

    pub fn case(&mut self, case: &Case, judgement: &Judgement) {
        let input = || text::read(&case.input).unwrap_or_default();
        if self.judgement(&case.name, input, judgement) {
            warn_of_oddities(case);
        }
    }

    /// For a case that has no files yet.
    pub fn generated(&mut self, name: &str, input: &[u8], judgement: &Judgement) {
        self.judgement(name, || input.to_owned(), judgement);
    }

    /// Returns whether it is a failure that was shown in full.
    fn judgement(
        &mut self,
        name: &str,
        input: impl FnOnce() -> Vec<u8>,
        judgement: &Judgement,
    ) -> bool {
        let Judgement {
            verdict,
            usage,
            explanation,
            stderr,
            transcript,
        } = judgement;
        self.failures += usize::from(verdict.is_failure());
        let is_brief = verdict.is_failure() && self.failures > DETAILED && !self.json;
        let is_full = verdict.is_failure() && !is_brief;
        let explanation = if is_brief {
            explanation.lines().next().unwrap_or_default()
        } else {
            explanation.trim_end()
        };
        self.verdict(Some(name), *verdict, *usage, explanation);
        if is_full {
            self.detail(&excerpt("input", &input()));
        }
        let kept = if is_full { 20 } else { 3 };
        self.detail(&ends(
            "transcript (> solution, < interactor)",
            transcript,
            kept,
        ));
        if !stderr.trim().is_empty() {
            let kept = if is_brief { 2 } else { 40 };
            terminal::diagnostic(indented(&ends("stderr", stderr.trim_matches('\n'), kept)));
        }
        is_full
    }

    fn verdict(&self, case: Option<&str>, verdict: Verdict, usage: Usage, explanation: &str) {
        let (code, time_ms) = (verdict.code(), usage.cpu.as_millis());
        if self.json {
            let record = Record {
                problem: self.problem,
                case,
                verdict: code,
                time_ms,
                memory_kb: usage.memory / 1024,
            };
            terminal::result(serde_json::to_string(&record).unwrap_or_default());
            if verdict != Verdict::Accepted {
                terminal::diagnostic(format_args!(
                    "{} {}: {code}",
                    self.problem,
                    case.unwrap_or("solution")
                ));
            }
        } else {
            let style = match verdict {
                Verdict::Accepted => GOOD,
                Verdict::NoAnswer => DOUBTFUL,
                _ => BAD,
            };
            let (width, megabytes) = (self.name_width, usage.memory as f64 / MIB as f64);
            terminal::result(match case {
                Some(case) => format!(
                    "  {style}{code:4}{style:#} {case:width$} {time_ms:5} ms {megabytes:6.1} MB"
                ),
                None => format!("  {style}{code}{style:#}"),
            });
        }
        self.detail(explanation);
    }

    /// With `--json`, stdout has nothing but records.
    fn detail(&self, text: &str) {
        if text.is_empty() {
            return;
        }
        if self.json {
            terminal::diagnostic(indented(text))
        } else {
            terminal::result(indented(text))
        }
    }
}

/// A case may have failed through the way that its files were saved.
fn warn_of_oddities(case: &Case) {
    for path in std::iter::once(&case.input).chain(&case.answer) {
        let Ok(text) = text::read(path) else { continue };
        if text.is_empty() {
            terminal::warning(format_args!("{} is empty", shown(path)));
        } else if let Some((line, oddity)) = text::first_oddity(&text) {
            terminal::warning(format_args!(
                "{}:{line}: this sample has {oddity}",
                shown(path)
            ));
        }
    }
}

fn indented(text: &str) -> String {
    text.lines()
        .map(|line| format!("       {line}"))
        .collect::<Vec<_>>()
        .join("\n")
}
