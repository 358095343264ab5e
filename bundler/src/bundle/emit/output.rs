//! The text of a bundle, with what is known of each token in it.

use super::parts::Part;
use crate::bundle::sources::Origin;
use std::ops::Range;

pub struct Output {
    pub text: String,
    /// The offset of each token in `text`, and where it came from.
    pub marks: Vec<(u32, Option<Origin>)>,
    /// For each inlined crate, the bytes between the braces of its module.
    pub dependencies: Vec<Range<usize>>,
    pub parts: Vec<Part>,
}

impl Output {
    /// The offset and the origin of each token that the bundler did not make up.
    pub fn tokens(&self) -> impl Iterator<Item = (usize, Origin)> {
        (self.marks.iter()).filter_map(|&(start, origin)| Some((start as usize, origin?)))
    }

    pub fn origins(&self) -> impl Iterator<Item = Origin> {
        self.tokens().map(|(_, origin)| origin)
    }

    /// That of the last token with one that starts at or before `offset`.
    pub fn origin_at(&self, offset: usize) -> Option<Origin> {
        self.marks[..self.marks_before(offset + 1)]
            .iter()
            .rev()
            .find_map(|it| it.1)
    }

    fn marks_before(&self, offset: usize) -> usize {
        self.marks.partition_point(|it| (it.0 as usize) < offset)
    }

    /// The bytes of the module that holds all dependencies.
    pub fn wrapper(&self) -> Option<Range<usize>> {
        const OPENING: [&str; 7] = ["mod", "deps", "{", "pub", "mod", "first", "{"];
        let first = self.marks_before(self.dependencies.first()?.start) - OPENING.len();
        let last = self.marks_before(self.dependencies.last()?.end) + 1;
        Some(self.marks[first].0 as usize..self.marks[last].0 as usize + 1)
    }

    /// The origin of each token, and its bytes up to the next. Made-up text counts for the token before it.
    pub(super) fn sizes(&self) -> impl Iterator<Item = (Origin, usize)> {
        let ends = self.tokens().skip(1).map(|(start, _)| start);
        let ends = ends.chain([self.text.len()]);
        (self.tokens().zip(ends)).map(|((start, origin), end)| (origin, end - start))
    }
}
