//! Writes tokens as text, in one of three styles, and records where each came from.

use super::output::Output;
use super::spacing::LastToken;
use super::statements::{Between, Statements};
use crate::bundle::sources::lexer::is_word_char;
use crate::bundle::sources::{Kind, Origin};
use std::ops::Range;

/// Minified text breaks at the first needed space after this many bytes, which costs nothing.
const MINIFIED_LINE: usize = 160;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    AsTyped,
    /// A statement on each line, without comments or needless spaces.
    Compact,
    Minified,
}

pub struct Word<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub joint: bool,
    pub origin: Option<Origin>,
    /// The program can tell whether there is a space before it.
    pub is_observed: bool,
}

pub struct Writer {
    text: String,
    marks: Vec<(u32, Option<Origin>)>,
    dependencies: Vec<Range<usize>>,
    style: Style,
    /// Inside a dependency: where it starts, and the style outside it.
    outer: Option<(usize, Style)>,
    statements: Statements,
    /// A gap that was left out held a line end.
    skipped_line_end: bool,
    tail: LastToken,
    /// The last token is a dot that touches an integer.
    may_become_float: bool,
    /// The last thing written was a `//` comment.
    in_comment: bool,
    line_start: usize,
}

impl Writer {
    /// `header` ends with a newline.
    pub fn new(header: String, style: Style) -> Self {
        let line_start = header.len();
        Self {
            text: header,
            marks: Vec::new(),
            dependencies: Vec::new(),
            style,
            outer: None,
            statements: Statements::default(),
            skipped_line_end: false,
            tail: LastToken::default(),
            may_become_float: false,
            in_comment: false,
            line_start,
        }
    }

    pub fn keeps_comments(&self) -> bool {
        self.style == Style::AsTyped
    }

    pub fn is_in_dependency(&self) -> bool {
        self.outer.is_some()
    }

    pub fn enter_dependency(&mut self, style: Style) {
        self.outer = Some((self.text.len(), std::mem::replace(&mut self.style, style)));
    }

    pub fn leave_dependency(&mut self) {
        if let Some((start, style)) = self.outer.take() {
            self.dependencies.push(start..self.text.len());
            self.style = style;
        }
    }

    pub fn last_token(&self) -> &str {
        self.tail.text()
    }

    /// The leading whitespace of the current line.
    pub fn indentation(&self) -> &str {
        let line = &self.text[self.line_start..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// Writes whitespace and comments, if the style has them.
    pub fn gap(&mut self, gap: &str) {
        if self.style == Style::Compact {
            self.skipped_line_end |= gap.contains('\n');
        }
        if !self.keeps_comments() || gap.is_empty() {
            return;
        }
        self.end_comment(gap);
        // Nothing but a header precedes the first token.
        let gap = if self.line_start == self.text.len() && self.marks.is_empty() {
            gap.trim_start_matches('\n')
        } else {
            gap
        };
        if gap.starts_with('/') && self.text.ends_with('/') {
            self.text.push(' ');
        }
        self.text += gap;
        if let Some(newline) = gap.rfind('\n') {
            self.line_start = self.text.len() - gap.len() + newline + 1;
        }
        self.in_comment = super::gaps::ends_in_line_comment(gap);
        self.may_become_float = false;
    }

    pub fn doc_comment(&mut self, gap: &str, comment: &str, origin: Origin) {
        self.gap(gap);
        self.end_comment("");
        self.marks.push((self.text.len() as u32, Some(origin)));
        self.gap(comment);
    }

    fn end_comment(&mut self, next: &str) {
        if std::mem::take(&mut self.in_comment) && !next.starts_with('\n') {
            self.new_line();
        }
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }

    fn column(&self) -> usize {
        self.text.len() - self.line_start
    }

    fn end_statement(&mut self, word: &Word, gap: &str) {
        let place = Between {
            was_line_end: std::mem::take(&mut self.skipped_line_end),
            previous: self.tail.text(),
            next: word.text,
            column: self.column(),
        };
        let may_gain_space = !word.is_observed || !gap.is_empty();
        if may_gain_space && place.column > 0 && self.statements.ends_line(&place) {
            self.new_line();
        }
        self.statements.advance(word.text);
    }

    pub fn word(&mut self, gap: &str, word: Word) {
        let gap = if self.tail.is_joint() { "" } else { gap };
        self.gap(gap);
        self.end_comment("");
        if self.style == Style::Compact {
            self.end_statement(&word, gap);
        }
        let is_spaced =
            !gap.is_empty() && self.keeps_comments() || self.text.ends_with(['\n', ' ']);
        let is_needed =
            !is_spaced && (self.tail.would_fuse(word.text) || word.is_observed && !gap.is_empty());
        let continues_float = is_needed
            || !word
                .text
                .starts_with(|c: char| is_word_char(c) && !c.is_ascii_digit());
        if std::mem::take(&mut self.may_become_float) && continues_float {
            self.text.insert(self.text.len() - 1, ' ');
        }
        if is_needed && self.style == Style::Minified && self.column() > MINIFIED_LINE {
            self.new_line();
        } else if is_needed {
            self.text.push(' ');
        }
        self.may_become_float =
            word.text == "." && !word.joint && self.tail.is_integer() && !is_spaced && !is_needed;
        self.marks.push((self.text.len() as u32, word.origin));
        self.text += word.text;
        self.tail.advance(word.kind, word.text, word.joint);
    }

    pub fn finish(mut self) -> Output {
        if self.may_become_float {
            self.text.insert(self.text.len() - 1, ' ');
        }
        self.text.truncate(self.text.trim_end().len());
        self.new_line();
        Output {
            text: self.text,
            marks: self.marks,
            dependencies: self.dependencies,
            parts: Vec::new(),
        }
    }
}
