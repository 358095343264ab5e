//! Shows the first difference between an output and its answer, in context.

use super::rules::{Difference, Rules};
use crate::judge::excerpts::{WIDTH, visible};
use crate::judge::lines::{content, lines, tokens};
use crate::system::files::text::line_number;
use crate::system::terminal::{BAD, DIM, GOOD};
use crate::workspace::settings::Comparison;
use similar::{Algorithm, ChangeTag};

const BEFORE: usize = 2;
/// Rows from the first difference on.
const AFTER: usize = 8;
/// Lines that are aligned with each other; more than are shown, so that the cut makes no false difference.
const ALIGNED: usize = 64;

/// One text, around the place where it differs.
struct Side<'a> {
    /// Counts from 1.
    line: usize,
    column: usize,
    /// From that line on.
    lines: Vec<&'a [u8]>,
}

impl<'a> Side<'a> {
    fn new(text: &'a [u8], offset: usize) -> Self {
        let body = content(text);
        let offset = offset.saturating_sub(body.as_ptr().addr() - text.as_ptr().addr());
        if offset > body.len() || body.is_empty() {
            return Self {
                line: lines(body).count() + 1,
                column: 0,
                lines: Vec::new(),
            };
        }
        let start = memchr::memrchr(b'\n', &body[..offset]).map_or(0, |end| end + 1);
        Self {
            line: line_number(body, start),
            column: offset - start,
            lines: lines(&body[start..]).take(ALIGNED).collect(),
        }
    }

    fn token(&self) -> Option<&'a [u8]> {
        tokens(self.lines.first()?.get(self.column..)?).next()
    }

    /// What stands at the place, in words. `shared` bytes of it are as on the other side.
    fn quoted(&self, shared: usize) -> String {
        match (self.token(), self.lines.first()) {
            (Some(token), _) => format!("`{}`", visible(token, shared, 40)),
            (None, Some([])) => "an empty line".to_owned(),
            (None, Some(_)) => "the end of the line".to_owned(),
            (None, None) => "the end of the output".to_owned(),
        }
    }
}

pub fn describe(rules: &Rules, answer: &[u8], output: &[u8], at: Difference) -> String {
    // A text that has ended is placed past its end, even if it has no final newline.
    let side = |text, offset| {
        Side::new(
            text,
            if offset == <[u8]>::len(text) && rules.comparison != Comparison::Lines {
                usize::MAX
            } else {
                offset
            },
        )
    };
    let (wanted, got) = (side(answer, at.answer), side(output, at.output));
    let shared = wanted.token().zip(got.token()).map_or(0, |(a, b)| {
        a.iter().zip(b).take_while(|(a, b)| a == b).count()
    });
    let mut rows = vec![
        if wanted.token().is_some() && wanted.token() == got.token() {
            format!("line {}: the spacing differs", got.line)
        } else {
            let earlier = got.lines.first().map_or(0, |line| {
                tokens(&line[..got.column.min(line.len())]).count()
            });
            let token = if earlier > 0 {
                format!(", token {}", earlier + 1)
            } else {
                String::new()
            };
            format!(
                "line {}{token}: expected {}, found {}",
                got.line,
                wanted.quoted(shared),
                got.quoted(shared)
            )
        },
    ];

    rows[0] += &extent(rules, answer, output);

    let digits = (got.line.max(wanted.line) + AFTER).to_string().len();
    let row = |tag, number: usize, line, focus| {
        let (style, label) = match tag {
            ChangeTag::Equal => (DIM, ""),
            ChangeTag::Delete => (GOOD, "expected"),
            ChangeTag::Insert => (BAD, "found"),
        };
        format!(
            "{style}{label:8} {number:digits$} |{style:#} {}",
            visible(line, focus, WIDTH)
        )
    };
    let earlier = lines(content(output))
        .zip(1..got.line)
        .skip(got.line.saturating_sub(BEFORE + 1));
    rows.extend(earlier.map(|(line, number)| row(ChangeTag::Equal, number, line, 0)));

    // Under looser rules, later lines may differ as text and still be right.
    let is_strict =
        rules.comparison == Comparison::Lines && !rules.ignore_case && rules.tolerance.is_none();
    let [old, new] = [&wanted, &got].map(|side| {
        if is_strict {
            &side.lines[..]
        } else {
            &side.lines[..side.lines.len().min(1)]
        }
    });
    let operations = similar::capture_diff_slices(Algorithm::Myers, old, new);
    let mut changes: Vec<_> = operations
        .iter()
        .flat_map(|operation| operation.iter_changes(old, new))
        .collect();
    // A run of replaced lines reads best in pairs.
    for run in
        changes.chunk_by_mut(|a, b| a.tag() != ChangeTag::Equal && b.tag() != ChangeTag::Equal)
    {
        let first = |tag| {
            run.iter()
                .find(|change| change.tag() == tag)
                .and_then(|change| change.old_index().or(change.new_index()))
        };
        let (deleted, inserted) = (
            first(ChangeTag::Delete).unwrap_or(0),
            first(ChangeTag::Insert).unwrap_or(0),
        );
        run.sort_by_key(|change| {
            change.old_index().map_or_else(
                || change.new_index().unwrap_or(0) - inserted,
                |index| index - deleted,
            )
        });
    }
    rows.extend(changes.iter().take(AFTER).map(|change| {
        let (side, index) = change
            .new_index()
            .map_or((&wanted, change.old_index().unwrap_or(0)), |index| {
                (&got, index)
            });
        row(
            change.tag(),
            side.line + index,
            change.value(),
            if index == 0 { side.column + shared } else { 0 },
        )
    }));
    rows.join("\n")
}

/// How much differs in all, as only the first rows are shown.
fn extent(rules: &Rules, answer: &[u8], output: &[u8]) -> String {
    let [wanted, got] = [answer, output].map(|text| lines(content(text)).count());
    let differing = match rules.differing_lines(answer, output) {
        1 => "1 line differs".to_owned(),
        count => format!("{count} lines differ"),
    };
    if wanted == got {
        format!("; {differing}, of {got}")
    } else {
        format!("; {differing}: the output has {got}, the answer {wanted}")
    }
}
