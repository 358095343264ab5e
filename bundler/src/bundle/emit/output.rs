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
    pub fn origins(&self) -> impl Iterator<Item = Origin> {
        self.marks.iter().filter_map(|&(_, origin)| origin)
    }

    /// The origin of each token, and its bytes up to the next. Made-up text counts for the token before it.
    pub(super) fn sizes(&self) -> impl Iterator<Item = (Origin, usize)> {
        let known = || {
            let marks = self.marks.iter();
            marks.filter_map(|&(start, origin)| Some((start as usize, origin?)))
        };
        let ends = known().skip(1).map(|(start, _)| start);
        let ends = ends.chain([self.text.len()]);
        (known().zip(ends)).map(|((start, origin), end)| (origin, end - start))
    }
}
