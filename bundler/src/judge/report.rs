//! Prints verdicts, for people or as JSON.

use super::compare::{content, lines};
use super::{Case, Judgement, Verdict};
use crate::files::text;
use crate::system::{MIB, Usage};
use crate::terminal::{self, BAD, BOLD, DIM, DOUBTFUL, GOOD, shown};
use serde::Serialize;

/// Bytes shown of a line of input or output.
pub const WIDTH: usize = 64;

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
        let Judgement {
            verdict,
            explanation,
            ..
        } = judgement;
        self.failures += usize::from(verdict.is_failure());
        let is_brief = verdict.is_failure() && self.failures > DETAILED && !self.json;
        let explanation = if is_brief {
            explanation.lines().next().unwrap_or_default()
        } else {
            explanation.trim_end()
        };
        self.verdict(Some(&case.name), *verdict, judgement.usage, explanation);
        if verdict.is_failure() && !is_brief {
            self.detail(&excerpt(
                "input",
                &text::read(&case.input).unwrap_or_default(),
            ));
            for path in [Some(&case.input), case.answer.as_ref()]
                .into_iter()
                .flatten()
            {
                if let Some((line, oddity)) = text::read(path)
                    .ok()
                    .and_then(|text| text::first_oddity(&text))
                {
                    terminal::warning(format_args!(
                        "{}:{line}: this sample has {oddity}",
                        shown(path)
                    ));
                }
            }
        }
        self.detail(&ends(
            "transcript (> solution, < interactor)",
            &judgement.transcript,
            if verdict.is_failure() && !is_brief {
                20
            } else {
                3
            },
        ));
        if !judgement.stderr.trim().is_empty() {
            terminal::diagnostic(indented(&ends(
                "stderr",
                judgement.stderr.trim_matches('\n'),
                40,
            )));
        }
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

fn indented(text: &str) -> String {
    text.lines()
        .map(|line| format!("       {line}"))
        .collect::<Vec<_>>()
        .join("\n")
}

/// The first lines of an input or an output, under a heading.
pub fn excerpt(heading: &str, text: &[u8]) -> String {
    const LINES: usize = 10;
    let mut rows = vec![format!("{DIM}{heading}:{DIM:#}")];
    rows.extend(
        lines(content(text))
            .take(LINES)
            .map(|line| visible(line, 0, WIDTH)),
    );
    match lines(content(text)).count() {
        0 => rows.push(format!("{DIM}(empty){DIM:#}")),
        count if count > LINES => rows.push(format!("{DIM}({} more lines){DIM:#}", count - LINES)),
        _ => {}
    }
    rows.join("\n")
}

/// The first and the last `kept` lines under a heading, or nothing for no text.
fn ends(heading: &str, text: &str, kept: usize) -> String {
    if text.is_empty() {
        return String::new();
    }
    let clipped = |line: &str| match line.char_indices().nth(1000) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    };
    let mut rows: Vec<_> = text.lines().map(clipped).collect();
    if rows.len() > 2 * kept + 1 {
        rows.splice(kept..rows.len() - kept, [format!("{DIM}…{DIM:#}")]);
    }
    format!("{DIM}{heading}:{DIM:#}\n{}", rows.join("\n"))
}

/// At most `width` bytes of a line, including the byte at `focus`, with what cannot be seen escaped.
pub fn visible(line: &[u8], focus: usize, width: usize) -> String {
    let boundary = |at: usize| {
        (at.saturating_sub(3)..=at)
            .rev()
            .find(|&at| line.get(at).is_none_or(|byte| byte & 0xc0 != 0x80))
            .unwrap_or(at)
    };
    let start = if line.len() <= width || focus < width * 3 / 4 {
        0
    } else {
        boundary(focus.min(line.len()) - width / 2)
    };
    let end = boundary(line.len().min(start + width));
    let mut text = if start > 0 { "…" } else { "" }.to_owned();
    for chunk in line[start..end].utf8_chunks() {
        for letter in chunk.valid().chars() {
            match letter {
                '"' | '\'' | '\\' => text.push(letter),
                _ => text.extend(letter.escape_debug()),
            }
        }
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text + if end < line.len() { "…" } else { "" }
}
