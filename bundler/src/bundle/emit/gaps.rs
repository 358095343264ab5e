//! The whitespace and comments between tokens, and what becomes of them round a removal.

use crate::bundle::sources::lexer::block_comment_length;
use std::borrow::Cow;

/// What is left of the gaps before tokens that were not printed.
#[derive(Default)]
pub enum Carry {
    #[default]
    Nothing,
    /// The next token takes the place of a removed attribute or a replaced token.
    Place(String),
    /// An item went, with the comments above it.
    Hole(Hole),
}

#[derive(Default)]
pub struct Hole {
    /// A comment on the line of the last printed token.
    trailing: String,
    had_blank_line: bool,
    /// The whitespace directly before the first removed token.
    lead: String,
}

/// Splits off what stands on the previous token's line.
pub fn split_first_line(gap: &str) -> (&str, &str) {
    let mut at = 0;
    while at < gap.len() && gap.as_bytes()[at] != b'\n' {
        at += match &gap.as_bytes()[at..] {
            [b'/', b'/', ..] => gap[at..].find('\n').unwrap_or(gap.len() - at),
            [b'/', b'*', ..] => block_comment_length(&gap[at..]).unwrap_or(1),
            _ => 1,
        };
    }
    gap.split_at(at)
}

pub fn ends_in_line_comment(mut gap: &str) -> bool {
    while let Some(start) = gap.find('/') {
        gap = &gap[start..];
        let length = if gap.starts_with("//") {
            gap.find('\n')
        } else {
            Some(block_comment_length(gap).unwrap_or(1))
        };
        let Some(length) = length else {
            return true;
        };
        gap = &gap[length..];
    }
    false
}

pub fn has_blank_line(gap: &str) -> bool {
    let mut lines = gap.split('\n').skip(1).collect::<Vec<&str>>();
    lines.pop();
    lines.iter().any(|line| line.trim().is_empty())
}

/// The comments that touch the next token, without a file's opening notice before them.
pub fn without_notice(gap: &str) -> &str {
    let last_comment = gap.rfind("*/").map_or(0, |at| at + 2);
    match gap[last_comment..].rfind("\n\n") {
        Some(blank) => &gap[last_comment + blank + 2..],
        None => gap,
    }
}

/// Published crates can hold more comment than code, and nobody reads them in a submission.
pub fn without_comments(gap: &str) -> Cow<'_, str> {
    let space = &gap[gap.trim_end().len()..];
    match space.rfind('\n') {
        _ if space.len() == gap.len() => gap.into(),
        Some(newline) if has_blank_line(gap) => format!("\n{}", &space[newline..]).into(),
        Some(newline) => space[newline..].into(),
        None => " ".into(),
    }
}

/// `lines`, which starts with a newline, without the blank lines at its start.
fn without_blank_start(lines: &str) -> &str {
    let blank = lines.len() - lines.trim_start().len();
    &lines[lines[..blank].rfind('\n').unwrap_or(0)..]
}

impl Carry {
    /// The gap for the next token, whose own gap is `own`. Blank lines go only between items, so
    /// none is left `at_edge`: after an opening bracket or before a closing one.
    pub fn take(&mut self, own: &str, at_edge: bool) -> String {
        match std::mem::take(self) {
            Self::Nothing => own.to_owned(),
            Self::Place(place) => place + own.trim_start(),
            Self::Hole(hole) => match split_first_line(own).1 {
                "" if at_edge && !hole.lead.contains('\n') => hole.trailing,
                "" => hole.trailing + &hole.lead,
                lines => {
                    let is_spaced = !at_edge
                        && (hole.had_blank_line || without_blank_start(lines).len() < lines.len());
                    [
                        hole.trailing.as_str(),
                        if is_spaced { "\n" } else { "" },
                        without_blank_start(lines),
                    ]
                    .concat()
                }
            },
        }
    }

    /// Notes that the item after gap `own` is not printed.
    pub fn remove(&mut self, own: &str) {
        if let Self::Hole(hole) = self {
            hole.had_blank_line |= has_blank_line(own);
            return;
        }
        let gap = self.take(own, false);
        let (first_line, lines) = split_first_line(&gap);
        let space = &gap[gap.trim_end().len()..];
        *self = Self::Hole(Hole {
            trailing: if lines.is_empty() {
                String::new()
            } else {
                first_line.trim_end().to_owned()
            },
            had_blank_line: has_blank_line(&gap),
            lead: space[space.rfind('\n').unwrap_or(0)..].to_owned(),
        });
    }
}
