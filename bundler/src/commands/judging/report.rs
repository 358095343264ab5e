//! Prints verdicts, for people or as JSON.

use super::scores;
use crate::judge::excerpts::{ends, excerpt};
use crate::judge::{Choice, Graded, Judgement, Ruling, Total, Verdict};
use crate::system::files::text;
use crate::system::terminal::{self, BAD, BOLD, DIM, DOUBTFUL, GOOD, harmless, shown};
use crate::system::{MIB, Usage};
use crate::workspace::Case;
use crate::workspace::results::Score;
use serde::Serialize;

/// Later failures get one line each, so that the first ones stay on the screen.
const DETAILED: usize = 3;
/// The passing cases whose stderr and transcript are shown at all.
const TALKATIVE: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Full,
    Json,
    /// The first failures, in a line each, and nothing for a problem that passes.
    Failures,
    JsonFailures,
}

impl Format {
    pub fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::JsonFailures)
    }

    pub fn only_failures(self) -> Self {
        if self.is_json() {
            Self::JsonFailures
        } else {
            Self::Failures
        }
    }
}

#[derive(Serialize)]
struct Record<'a> {
    problem: &'a str,
    case: Option<&'a str>,
    verdict: &'a str,
    time_ms: u128,
    memory_kb: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Score>,
}

/// The verdicts of one problem.
pub struct Report<'a> {
    problem: &'a str,
    format: Format,
    /// Even of a case that passes.
    shows_all_stderr: bool,
    name_width: usize,
    cases: usize,
    failures: usize,
    /// The cases that passed with something on stderr, or with a transcript.
    talkative: usize,
}

impl<'a> Report<'a> {
    pub fn start(problem: &'a str, cases: &[Case], format: Format) -> Self {
        let widths = cases.iter().map(|case| case.name.chars().count());
        let report = Self {
            problem,
            format,
            shows_all_stderr: false,
            name_width: widths.max().unwrap_or(0),
            cases: cases.len(),
            failures: 0,
            talkative: 0,
        };
        if format == Format::Full {
            report.heading();
        }
        report
    }

    pub fn of_choice(problem: &'a str, choice: &Choice, format: Format) -> Self {
        Self {
            shows_all_stderr: choice.is_partial,
            ..Self::start(problem, &choice.cases, format)
        }
    }

    pub fn has_failures(&self) -> bool {
        self.failures > 0
    }

    fn heading(&self) {
        terminal::result(format_args!("{BOLD}{}{BOLD:#}", harmless(self.problem)));
    }

    pub fn compile_error(&mut self, errors: &str) {
        self.count_failure();
        self.verdict(
            None,
            &Ruling::new(Verdict::CompileError, ""),
            Usage::default(),
            "",
        );
        // One library error is in many solutions, so each gets only the first, with its place.
        let kept = match self.format {
            Format::Failures | Format::JsonFailures => 2,
            Format::Full | Format::Json => usize::MAX,
        };
        let lines: Vec<_> = errors.trim_end().lines().take(kept).collect();
        terminal::diagnostic(lines.join("\n"));
    }

    pub fn case(&mut self, graded: &Graded) {
        let Graded {
            case,
            judgement,
            standing,
        } = graded;
        let score = &standing.map(scores::of_case).unwrap_or_default();
        let input = || text::read(&case.input).unwrap_or_default();
        if self.judgement(&case.name, input, judgement, score) {
            warn_of_oddities(case);
        }
    }

    /// For a case that has no files yet.
    pub fn generated(&mut self, name: &str, input: &[u8], judgement: &Judgement) {
        self.judgement(name, || input.to_owned(), judgement, "");
    }

    pub fn finish(self, total: Option<&Total>) {
        let Self {
            cases, failures, ..
        } = self;
        if self.talkative > TALKATIVE && !self.shows_all_stderr {
            let note = "More cases passed with stderr or a transcript; `--case NAME` shows it.";
            terminal::diagnostic(format_args!("  {DIM}{note}{DIM:#}"));
        }
        if failures > 0 && cases > 1 && !self.format.is_json() {
            terminal::result(format_args!(
                "  {BAD}{failures} of {cases} cases failed{BAD:#}"
            ));
        }
        match (total.map(|total| scores::of_run(total, cases)), self.format) {
            (Some(total), Format::Full) => terminal::result(format_args!("  {total}")),
            (Some(total), Format::Json) => {
                terminal::diagnostic(format_args!("{}: {total}", self.problem))
            }
            _ => {}
        }
    }

    fn count_failure(&mut self) {
        self.failures += 1;
        if self.failures == 1 && self.format == Format::Failures {
            self.heading();
        }
    }

    /// Returns whether it is a failure that was shown in full.
    fn judgement(
        &mut self,
        name: &str,
        input: impl FnOnce() -> Vec<u8>,
        judgement: &Judgement,
        score: &str,
    ) -> bool {
        let Judgement { ruling, usage, .. } = judgement;
        let is_failure = ruling.verdict.is_failure();
        if is_failure {
            self.count_failure();
        }
        let is_late = self.failures > DETAILED;
        let is_brief = match self.format {
            Format::Failures | Format::JsonFailures if !is_failure => return false,
            Format::Failures if is_late => return false,
            Format::Failures => true,
            Format::Full => is_failure && is_late,
            Format::Json | Format::JsonFailures => false,
        };
        self.verdict(Some(name), ruling, *usage, score);
        if is_brief {
            self.detail(ruling.explanation.lines().next().unwrap_or_default());
            self.talk(judgement, 2);
            return false;
        }
        self.detail(ruling.explanation.trim_end());
        if is_failure {
            self.detail(&excerpt("input", &input()));
        }
        // Without an answer, what it printed is all that the user gets.
        if ruling.verdict != Verdict::Accepted || self.shows_all_stderr {
            self.talk(judgement, 40);
        } else if !judgement.stderr.trim().is_empty() || !judgement.transcript.is_empty() {
            self.talkative += 1;
            if self.talkative <= TALKATIVE {
                self.talk(judgement, 2);
            }
        }
        is_failure
    }

    /// Shows about `kept` lines from each end of the transcript and of stderr.
    fn talk(&self, judgement: &Judgement, kept: usize) {
        let width = if kept > 2 { 1000 } else { 160 };
        let heading = "transcript (> solution, < interactor)";
        self.detail(&ends(
            heading,
            &judgement.transcript,
            (kept / 2).max(3),
            width,
        ));
        if !judgement.stderr.trim().is_empty() {
            let stderr = judgement.stderr.trim_matches('\n');
            terminal::diagnostic(indented(&ends("stderr", stderr, kept, width)));
        }
    }

    fn verdict(&self, case: Option<&str>, ruling: &Ruling, usage: Usage, score: &str) {
        let (code, time_ms) = (ruling.verdict.code(), usage.cpu.as_millis());
        let shown_case = case.map(harmless);
        if self.format.is_json() {
            let record = Record {
                problem: self.problem,
                case,
                verdict: code,
                time_ms,
                memory_kb: usage.memory / 1024,
                points: ruling.points,
                score: ruling.score,
            };
            terminal::result(serde_json::to_string(&record).unwrap_or_default());
            if ruling.verdict != Verdict::Accepted {
                let case = shown_case.as_deref().unwrap_or("solution");
                terminal::diagnostic(format_args!("{} {case}: {code}", harmless(self.problem)));
            }
            return;
        }
        let style = match ruling.verdict {
            Verdict::Accepted => GOOD,
            Verdict::NoAnswer => DOUBTFUL,
            _ => BAD,
        };
        let (width, megabytes) = (self.name_width, usage.memory as f64 / MIB as f64);
        let points = ruling.points.map(|points| format!("{points} points"));
        let marks = points
            .as_deref()
            .filter(|_| score.is_empty())
            .unwrap_or(score);
        let line = match shown_case {
            Some(case) => format!(
                "  {style}{code:4}{style:#} {case:width$} {time_ms:5} ms {megabytes:6.1} MB  {marks}"
            ),
            None => format!("  {style}{code}{style:#}"),
        };
        terminal::result(line.trim_end());
    }

    /// With `--json`, stdout has nothing but records.
    fn detail(&self, text: &str) {
        if text.is_empty() {
            return;
        }
        if self.format.is_json() {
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
