//! Shows rustc's messages at the original file and line.

use super::places::{SOURCE, place};
use crate::bundle::{Bundle, SourceMap};
use crate::system::files::text;
use crate::system::terminal::shown;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

/// How rustc and linkers speak of a full disk, a missing linker and a wrong flag.
const LOCAL_FAULTS: [&str; 4] = ["(os error", "No space left", "with signal", " option"];

/// What rustc was given.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Bundle(&'a Bundle),
    /// A file's text, below one line of ours.
    AfterOneLine(&'a Path, &'a str),
}

impl Source<'_> {
    /// The name and the text of the file that a span came from, and its bytes there.
    fn locate(self, span: &DiagnosticSpan) -> (String, String, Range<usize>) {
        let within = |name, text: &str, skipped: usize| {
            let at = |line: usize, column| offset(text, line.saturating_sub(skipped), column);
            let range = at(span.line_start, span.column_start)..at(span.line_end, span.column_end);
            (name, text.to_owned(), range)
        };
        match self {
            Self::Bundle(bundle) => original(span, &bundle.source_map)
                .unwrap_or_else(|| within(format!("{SOURCE} (generated)"), &bundle.text, 0)),
            Self::AfterOneLine(path, text) => within(shown(path), text, 1),
        }
    }
}

pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// From rustc's `--error-format=json`.
    pub fn parse(stderr: &str) -> Self {
        let all = stderr
            .lines()
            .filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok());
        Self(
            all.filter(|diagnostic| !diagnostic.message.starts_with("aborting due to"))
                .collect(),
        )
    }

    fn at_level(&self, level: DiagnosticLevel) -> impl Iterator<Item = &Diagnostic> {
        self.0
            .iter()
            .filter(move |diagnostic| diagnostic.level == level)
    }

    /// Of errors.
    pub fn count(&self) -> usize {
        self.at_level(DiagnosticLevel::Error).count()
    }

    /// Whether an error points into the text, which a linker's does not.
    pub fn has_places(&self) -> bool {
        self.at_level(DiagnosticLevel::Error)
            .any(|error| !error.spans.is_empty())
    }

    /// Whether a judge, too, would refuse the text.
    pub fn blame_the_source(&self) -> bool {
        self.at_level(DiagnosticLevel::Error).any(|error| {
            let said = error.rendered.as_ref().unwrap_or(&error.message);
            !error.spans.is_empty() || !LOCAL_FAULTS.iter().any(|fault| said.contains(fault))
        })
    }

    /// The errors in rustc's own layout, if there are any.
    pub fn as_worded(&self) -> Option<String> {
        let errors = self.at_level(DiagnosticLevel::Error);
        errors
            .filter_map(|error| error.rendered.clone())
            .reduce(|all, next| all + &next)
    }

    /// One line each: the verdicts matter more.
    pub fn warnings(&self, bundle: &Bundle) -> impl Iterator<Item = String> {
        self.at_level(DiagnosticLevel::Warning)
            .filter_map(|warning| {
                let place = primary_place(warning, bundle)?;
                Some(format!("{place}: {}", warning.message))
            })
    }

    /// The place and the message of each finding of a lint, once each.
    pub fn findings(&self, lint: &str, bundle: &Bundle) -> Vec<(String, String)> {
        let mut findings = Vec::new();
        for found in &self.0 {
            let is_wanted = found.code.as_ref().is_some_and(|code| code.code == lint);
            let place = primary_place(found, bundle).filter(|_| is_wanted);
            let finding = place.map(|place| (place, found.message.clone()));
            findings.extend(finding.filter(|finding| !findings.contains(finding)));
        }
        findings
    }

    /// The errors, in colour.
    pub fn render(&self, source: Source) -> String {
        let render = |error: &Diagnostic| {
            // rustc points at the end of the bundle, and asks for `main` to be added there.
            if error.code.as_ref().is_some_and(|code| code.code == "E0601") {
                let title = Level::ERROR.primary_title("the program has no `main` function");
                return Renderer::styled().render(&[Group::with_title(title)]) + "\n";
            }
            let mut title = Level::ERROR.primary_title(&error.message);
            if let Some(code) = error
                .code
                .as_ref()
                .filter(|code| code.code.starts_with('E'))
            {
                title = title.id(&code.code);
            }
            let mut groups =
                vec![Group::with_title(title).elements(snippets(&error.spans, source))];
            for child in &error.children {
                let level = if child.level == DiagnosticLevel::Help {
                    Level::HELP
                } else {
                    Level::NOTE
                };
                let snippets = snippets(&child.spans, source);
                if snippets.is_empty() {
                    let last = groups
                        .pop()
                        .map(|group| group.element(level.message(&child.message)));
                    groups.extend(last);
                } else {
                    groups.push(
                        Group::with_title(level.secondary_title(&child.message)).elements(snippets),
                    );
                }
            }
            Renderer::styled().render(&groups) + "\n"
        };
        self.at_level(DiagnosticLevel::Error)
            .map(render)
            .collect::<Vec<_>>()
            .join("\n")
    }
}

fn primary_place(diagnostic: &Diagnostic, bundle: &Bundle) -> Option<String> {
    let mut primary = diagnostic.spans.iter().filter(|span| span.is_primary);
    let span = primary.find_map(in_bundle)?;
    place(&bundle.source_map, span.line_start, span.column_start)
}

/// The span itself, or the call of the macro from outside the bundle that it lies in.
fn in_bundle(span: &DiagnosticSpan) -> Option<&DiagnosticSpan> {
    calls(span).find(|span| span.file_name == SOURCE)
}

/// The span, then the macro calls that led to it.
fn calls(span: &DiagnosticSpan) -> impl Iterator<Item = &DiagnosticSpan> {
    std::iter::successors(Some(span), |span| Some(&span.expansion.as_ref()?.span))
}

/// One snippet a file.
fn snippets(
    spans: &[DiagnosticSpan],
    source: Source,
) -> Vec<Snippet<'static, annotate_snippets::Annotation<'static>>> {
    let mut marks = Vec::new();
    for span in spans {
        let Some(inner) = in_bundle(span) else {
            continue;
        };
        let kind = if span.is_primary {
            AnnotationKind::Primary
        } else {
            AnnotationKind::Context
        };
        let suggestion = span
            .suggested_replacement
            .as_ref()
            .map(|text| match text.trim() {
                "" => "remove this".to_owned(),
                text if span.byte_start == span.byte_end => format!("insert `{text}`"),
                text => format!("write `{text}`"),
            });
        marks.push((inner, kind, span.label.clone().or(suggestion)));
        let call = calls(inner)
            .skip(1)
            .filter(|call| call.file_name == SOURCE)
            .last();
        let outside = call.filter(|call| {
            span.is_primary && !(call.byte_start..=call.byte_end).contains(&inner.byte_start)
        });
        marks.extend(outside.map(|call| {
            (
                call,
                AnnotationKind::Context,
                Some("in this macro invocation".to_owned()),
            )
        }));
    }
    marks.sort_by_key(|(_, kind, _)| *kind != AnnotationKind::Primary);

    let mut order = Vec::new();
    let mut files = BTreeMap::new();
    for (span, kind, label) in marks {
        let (name, text, range) = source.locate(span);
        let snippet = files.remove(&name).unwrap_or_else(|| {
            order.push(name.clone());
            Snippet::source(text).path(name.clone())
        });
        files.insert(name, snippet.annotation(kind.span(range).label(label)));
    }
    order.iter().filter_map(|name| files.remove(name)).collect()
}

fn original(span: &DiagnosticSpan, map: &SourceMap) -> Option<(String, String, Range<usize>)> {
    let first = map.locate(span.line_start, span.column_start)?;
    let text = text::read_optional(first.path).ok()??;
    let start = offset(&text, first.line, first.column);
    // The last character, not the one after it, which may come from elsewhere.
    let last = map.locate(span.line_end, span.column_end.saturating_sub(1).max(1));
    let end = match last {
        Some(last) if last.path == first.path && span.byte_end > span.byte_start => {
            offset(&text, last.line, last.column + 1).max(start)
        }
        _ => start,
    };
    Some((shown(first.path), text, start..end))
}

/// Of a line and a column that count from 1; past the end of either, that end.
fn offset(text: &str, line: usize, column: usize) -> usize {
    let start: usize = text
        .split_inclusive('\n')
        .take(line.saturating_sub(1))
        .map(str::len)
        .sum();
    let letters = text[start..].chars().take_while(|&letter| letter != '\n');
    start
        + letters
            .take(column.saturating_sub(1))
            .map(char::len_utf8)
            .sum::<usize>()
}
