//! Shows rustc's messages at the original file and line.

use super::places::place;
use crate::bundle::{Bundle, SourceMap};
use crate::system::files::text;
use crate::system::terminal::shown;
use crate::toolchain::rustc::{Report, SOURCE, code_of};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

/// A part of a compiled text, by lines and columns that count from 1. The end is not in it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Region {
    pub start: (usize, usize),
    pub end: (usize, usize),
}

impl From<&DiagnosticSpan> for Region {
    fn from(span: &DiagnosticSpan) -> Self {
        Self {
            start: (span.line_start, span.column_start),
            end: (span.line_end, span.column_end),
        }
    }
}

/// Places in a bundle, each with what is wrong there.
pub type Findings = Vec<(Region, String)>;

/// What rustc was given.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Bundle(&'a Bundle),
    /// A file's text, below one line of ours.
    AfterOneLine(&'a Path, &'a str),
}

impl Source<'_> {
    /// The name and the text of the file that a region came from, and its bytes there.
    fn locate(self, region: Region) -> (String, String, Range<usize>) {
        let within = |name, text: &str, skipped: usize| {
            let at =
                |(line, column): (usize, usize)| offset(text, line.saturating_sub(skipped), column);
            let range = at(region.start)..at(region.end);
            (name, text.to_owned(), range)
        };
        match self {
            Self::Bundle(bundle) => original(region, &bundle.source_map)
                .unwrap_or_else(|| within(format!("{SOURCE} (generated)"), &bundle.text, 0)),
            Self::AfterOneLine(path, text) => within(shown(path), text, 1),
        }
    }
}

/// One line each: the verdicts matter more.
pub fn warnings(report: &Report, bundle: &Bundle) -> impl Iterator<Item = String> {
    let warnings = (report.diagnostics.iter()).filter(|it| it.level == DiagnosticLevel::Warning);
    warnings.filter_map(|warning| {
        let span = primary_span(warning)?;
        let place = place(&bundle.source_map, span.line_start, span.column_start)?;
        Some(format!("{place}: {}", warning.message))
    })
}

/// The errors, in colour.
pub fn render(report: &Report, source: Source) -> String {
    let errors: Vec<String> = report.errors().map(|it| render_error(it, source)).collect();
    errors.join("\n")
}

/// An error of ladder's own, in the same layout.
pub fn render_at(message: &str, region: Region, source: Source) -> String {
    let (name, text, range) = source.locate(region);
    let snippet = Snippet::source(text)
        .path(name)
        .annotation(AnnotationKind::Primary.span(range));
    Renderer::styled().render(&[Level::ERROR.primary_title(message).element(snippet)]) + "\n"
}

fn render_error(error: &Diagnostic, source: Source) -> String {
    // rustc points at the end of the bundle, and asks for `main` to be added there.
    if code_of(error) == "E0601" {
        let title = Level::ERROR.primary_title("the program has no `main` function");
        return Renderer::styled().render(&[Group::with_title(title)]) + "\n";
    }
    let mut title = Level::ERROR.primary_title(&error.message);
    if code_of(error).starts_with('E') {
        title = title.id(code_of(error));
    }
    let mut groups = vec![Group::with_title(title).elements(snippets(&error.spans, source))];
    for child in &error.children {
        let level = match child.level {
            DiagnosticLevel::Help => Level::HELP,
            _ => Level::NOTE,
        };
        // An import is often suggested beside the bundler's own, where the user has no line.
        let is_placeless = |it: &&DiagnosticSpan| matches!(source, Source::Bundle(bundle) if place(&bundle.source_map, it.line_start, it.column_start).is_none());
        let placeless = child
            .spans
            .iter()
            .filter(is_placeless)
            .filter_map(|it| it.suggested_replacement.as_deref());
        let message = placeless.fold(child.message.clone(), |all, it| {
            format!("{all}\n{}", it.trim())
        });
        let snippets = match message == child.message {
            true => snippets(&child.spans, source),
            false => Vec::new(),
        };
        let group = match snippets.is_empty() {
            true => groups.pop().map(|it| it.element(level.message(message))),
            false => {
                Some(Group::with_title(level.secondary_title(&child.message)).elements(snippets))
            }
        };
        groups.extend(group);
    }
    Renderer::styled().render(&groups) + "\n"
}

/// In the bundle.
pub fn primary_span(diagnostic: &Diagnostic) -> Option<&DiagnosticSpan> {
    let mut primary = diagnostic.spans.iter().filter(|span| span.is_primary);
    primary.find_map(in_bundle)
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
        let (name, text, range) = source.locate(span.into());
        let snippet = files.remove(&name).unwrap_or_else(|| {
            order.push(name.clone());
            Snippet::source(text).path(name.clone())
        });
        files.insert(name, snippet.annotation(kind.span(range).label(label)));
    }
    order.iter().filter_map(|name| files.remove(name)).collect()
}

fn original(
    Region {
        start: from,
        end: to,
    }: Region,
    map: &SourceMap,
) -> Option<(String, String, Range<usize>)> {
    let first = map.locate(from.0, from.1)?;
    let text = text::read_optional(first.path).ok()??;
    let start = offset(&text, first.line, first.column);
    // The last character, not the one after it, which may come from elsewhere.
    let last = map.locate(to.0, to.1.saturating_sub(1).max(1));
    let end = match last {
        Some(last) if last.path == first.path && to > from => {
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
