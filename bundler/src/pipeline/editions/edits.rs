//! Changes to a text that keep each line's number.

use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self {
            range,
            text: text.into(),
        }
    }

    /// The same change, made without touching what stays as it is.
    pub fn trimmed(self, source: &str) -> Option<Self> {
        fn common(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
            a.zip(b)
                .take_while(|(a, b)| a == b)
                .map(|(a, _)| a.len_utf8())
                .sum()
        }
        let (old, new) = (source.get(self.range.clone())?, self.text.as_str());
        let tail = common(old.chars().rev(), new.chars().rev());
        let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);
        let head = common(old.chars(), new.chars());
        Some(Self::replace(
            self.range.start + head..self.range.end - tail,
            &new[head..],
        ))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.range.start < other.range.end && other.range.start < self.range.end
    }
}

/// Applies `edits`, and moves each of `offsets` along with its text.
/// Insertions at one place keep their order, and an edit inside an earlier one is dropped.
pub fn apply<'a>(
    source: &str,
    mut edits: Vec<Edit>,
    offsets: impl IntoIterator<Item = &'a mut usize>,
) -> String {
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let mut text = String::with_capacity(source.len());
    // After each edit: the bytes read and the bytes written.
    let mut progress = vec![(0, 0)];
    let mut read = 0;
    for edit in edits {
        let (Some(kept), Some(old)) = (
            source.get(read..edit.range.start),
            source.get(edit.range.clone()),
        ) else {
            continue;
        };
        text += kept;
        let line_ends = old.matches('\n').count();
        if edit.text.matches('\n').count() == line_ends {
            text += &edit.text;
        } else {
            let lines: Vec<_> = edit.text.lines().collect();
            text += lines.first().copied().unwrap_or_default();
            text.extend(
                lines
                    .iter()
                    .skip(1)
                    .flat_map(|line| [" ", line.trim_start()]),
            );
            text += &"\n".repeat(line_ends);
        }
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
        let edits = vec![Edit::replace(2..5, "x"), Edit::insert(0, "{\n    y; ")];
        let mut offset = 6;
        let text = apply("a b\nc d", edits, [&mut offset]);
        assert_eq!((text.as_str(), &text[offset..]), ("{ y; a x\n d", "d"));
    }

    #[test]
    fn a_replacement_shrinks_to_what_differs() {
        let edit = Edit::replace(1..6, "dyn Trait").trimmed("&Trait");
        assert_eq!(edit, Some(Edit::insert(1, "dyn ")));
    }
}
