//! A file on its way to another edition. Every edit keeps the number of each line.

use super::code::Code;
use crate::bundle::sources::{Span, normalize};
use crate::toolchain::lints::Finding;
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    pub text: String,
    pub refusals: Vec<Refusal>,
}

/// A place that could not be migrated. It matters only if its code ends up in the bundle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Refusal {
    /// Into the text.
    pub offset: usize,
    /// The cause and a way out, without crate, file or line.
    pub message: String,
    pub severity: Severity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    /// The bundle is right, but the user's own build has other settings than the judge's.
    Warning,
    /// The bundle may be wrong, and is refused unless the user accepts the line.
    Doubt,
    /// The same, but only if the user's code counts the owners of an `Rc`.
    DoubtIfCounted,
    /// The bundle would not compile.
    Error,
}

impl Severity {
    pub fn of(finding: &Finding) -> Self {
        if finding.is_error {
            Self::Error
        } else {
            Self::Doubt
        }
    }
}

impl Refusal {
    pub fn new(offset: usize, severity: Severity, message: String) -> Self {
        Self {
            offset,
            message,
            severity,
        }
    }
}

impl Draft {
    pub fn new(text: &str) -> Self {
        Self {
            text: normalize(text),
            refusals: Vec::new(),
        }
    }

    pub fn code(&self) -> Option<Code> {
        Code::new(&self.text)
    }

    pub fn rewrite(&mut self, pass: impl FnOnce(&Code) -> Vec<TextEdit>) {
        if let Some(code) = self.code() {
            self.apply(pass(&code));
        }
    }

    pub fn apply(&mut self, edits: Vec<TextEdit>) {
        let offsets = self.refusals.iter_mut().map(|it| &mut it.offset);
        self.text = apply(&self.text, edits, offsets);
    }

    pub fn refuse(&mut self, offset: usize, severity: Severity, message: String) {
        self.refusals.push(Refusal::new(offset, severity, message));
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    pub range: Range<usize>,
    pub text: String,
}

impl TextEdit {
    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self {
            range,
            text: text.into(),
        }
    }

    /// The same change, made without touching what stays as it is, and without adding a line.
    pub fn trimmed(self, source: &str) -> Option<Self> {
        fn common(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
            let same = a.zip(b).take_while(|(a, b)| a == b);
            same.map(|(a, _)| a.len_utf8()).sum()
        }
        let (old, new) = (source.get(self.range.clone())?, self.text.as_str());
        let tail = common(old.chars().rev(), new.chars().rev());
        let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);
        let head = common(old.chars(), new.chars());
        let (old, new) = (&old[head..], &new[head..]);
        let added_lines = line_ends(new).saturating_sub(line_ends(old));
        let range = self.range.start + head..self.range.end - tail;
        Some(Self::replace(range, new.replacen('\n', " ", added_lines)))
    }
}

/// The edits that wrap some code: those before and inside it, and the one that ends it.
pub type Wrapping = (Vec<TextEdit>, TextEdit);

pub fn around(code: &Code, span: &Span, before: &str, after: &str) -> Wrapping {
    let bytes = code.bytes(span);
    (
        vec![TextEdit::insert(bytes.start, before)],
        TextEdit::insert(bytes.end, after),
    )
}

/// `wrappings` come outermost first. Where two end together, the inner one must close first.
pub fn nested(wrappings: impl IntoIterator<Item = Wrapping>) -> Vec<TextEdit> {
    let (openings, closings): (Vec<_>, Vec<_>) = wrappings.into_iter().unzip();
    let closings = closings.into_iter().rev();
    closings.chain(openings.into_iter().flatten()).collect()
}

fn line_ends(text: &str) -> usize {
    text.matches('\n').count()
}

/// Applies `edits`, and moves each of `offsets` along with its text.
/// Insertions at one place keep their order, and an edit inside an earlier one is dropped.
pub fn apply<'a>(
    source: &str,
    mut edits: Vec<TextEdit>,
    offsets: impl IntoIterator<Item = &'a mut usize>,
) -> String {
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let mut text = String::with_capacity(source.len());
    // After each edit: the bytes read and the bytes written.
    let mut progress = vec![(0, 0)];
    let mut read = 0;
    for edit in edits {
        let kept = source.get(read..edit.range.start);
        let (Some(kept), Some(old)) = (kept, source.get(edit.range.clone())) else {
            continue;
        };
        text += kept;
        text += &edit.text;
        text += &"\n".repeat(line_ends(old).saturating_sub(line_ends(&edit.text)));
        read = edit.range.end;
        progress.push((read, text.len()));
    }
    text += &source[read..];
    for offset in offsets {
        let (read, written) = progress[progress.partition_point(|it| it.0 <= *offset) - 1];
        *offset = (written + *offset - read).min(text.len());
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_and_offsets_survive() {
        let source = "a b\nc d";
        let added = TextEdit::insert(0, "{\ny; ").trimmed(source).unwrap();
        let mut offset = 6;
        let text = apply(
            source,
            vec![TextEdit::replace(2..5, "x"), added],
            [&mut offset],
        );
        assert_eq!((text.as_str(), &text[offset..]), ("{ y; a x\n d", "d"));
    }

    #[test]
    fn a_replacement_shrinks_to_what_differs() {
        let edit = TextEdit::replace(1..6, "dyn Trait").trimmed("&Trait");
        assert_eq!(edit, Some(TextEdit::insert(1, "dyn ")));
    }
}
