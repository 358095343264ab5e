//! Compares an output with an answer, as bytes: neither has to be UTF-8.

use crate::judge::lines::{content, lines, tokens};
use crate::workspace::settings::Comparison;

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub comparison: Comparison,
    pub ignore_case: bool,
    /// The absolute error that is allowed, and the error relative to the answer. Either will do.
    pub tolerance: Option<(f64, f64)>,
}

/// Byte offsets of the first pieces that differ. A text that has ended has its length.
#[derive(Clone, Copy)]
pub struct Difference {
    pub answer: usize,
    pub output: usize,
}

impl Rules {
    pub fn first_difference(&self, answer: &[u8], output: &[u8]) -> Option<Difference> {
        if answer == output {
            return None;
        }
        let (wanted, got) = (content(answer), content(output));
        let (wanted, got) = match self.comparison {
            Comparison::Tokens => self.mismatch(tokens(wanted), tokens(got)),
            Comparison::Lines | Comparison::TokensByLine => {
                first_unequal(self.rows(wanted), self.rows(got), |a, b| {
                    self.lines_agree(a, b)
                })
                .map(|pair| match pair {
                    // Points at the token, unless only the spacing differs.
                    (Some(a), Some(b)) => {
                        self.mismatch(tokens(a), tokens(b)).map_or(pair, |(x, y)| {
                            (x.or(Some(&a[a.len()..])), y.or(Some(&b[b.len()..])))
                        })
                    }
                    _ => pair,
                })
            }
        }?;
        let offset = |text: &[u8], piece: Option<&[u8]>| {
            piece.map_or(text.len(), |piece| {
                piece.as_ptr().addr() - text.as_ptr().addr()
            })
        };
        Some(Difference {
            answer: offset(answer, wanted),
            output: offset(output, got),
        })
    }

    /// How many lines differ, in texts that do.
    pub fn differing_lines(&self, answer: &[u8], output: &[u8]) -> usize {
        let [wanted, got] = [answer, output].map(content);
        let counts = [wanted, got].map(|text| self.rows(text).count());
        if self.comparison != Comparison::Tokens || counts[0] == counts[1] {
            let pairs = self.rows(wanted).zip(self.rows(got));
            let unequal = pairs.filter(|(a, b)| !self.lines_agree(a, b));
            return unequal.count() + counts[0].abs_diff(counts[1]);
        }
        // The line breaks are in other places, so each line takes as many tokens as it has.
        let mut wanted = tokens(wanted);
        let wrong = self.rows(got).filter(|line| {
            let theirs: Vec<_> = wanted.by_ref().take(tokens(line).count()).collect();
            self.mismatch(theirs.into_iter(), tokens(line)).is_some()
        });
        let wrong = wrong.count();
        let missing = counts[0].saturating_sub(counts[1]).max(1);
        wrong + wanted.next().map_or(0, |_| missing)
    }

    /// The lines that count.
    fn rows<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        lines(text).filter(|line| self.comparison == Comparison::Lines || !line.is_empty())
    }

    fn mismatch<'a>(
        &self,
        wanted: impl Iterator<Item = &'a [u8]>,
        got: impl Iterator<Item = &'a [u8]>,
    ) -> Option<Pair<'a>> {
        first_unequal(wanted, got, |a, b| {
            self.are_same(a, b) || self.are_close(a, b)
        })
    }

    fn lines_agree(&self, wanted: &[u8], got: &[u8]) -> bool {
        let is_spacing_free = self.comparison != Comparison::Lines || self.tolerance.is_some();
        self.are_same(wanted, got)
            || is_spacing_free && self.mismatch(tokens(wanted), tokens(got)).is_none()
    }

    fn are_same(&self, wanted: &[u8], got: &[u8]) -> bool {
        wanted == got || self.ignore_case && wanted.eq_ignore_ascii_case(got)
    }

    /// As testlib does it, with its margin for rounding. `nan` and `inf` are only words.
    fn are_close(&self, wanted: &[u8], got: &[u8]) -> bool {
        let number = |token| {
            str::from_utf8(token)
                .ok()?
                .parse::<f64>()
                .ok()
                .filter(|number| number.is_finite())
        };
        self.tolerance.is_some_and(|(absolute, relative)| {
            number(wanted)
                .zip(number(got))
                .is_some_and(|(wanted, got)| {
                    (wanted - got).abs()
                        <= (absolute + 1e-15).max((relative + 1e-15) * wanted.abs())
                })
        })
    }
}

type Pair<'a> = (Option<&'a [u8]>, Option<&'a [u8]>);

fn first_unequal<'a>(
    mut wanted: impl Iterator<Item = &'a [u8]>,
    mut got: impl Iterator<Item = &'a [u8]>,
    agree: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<Pair<'a>> {
    loop {
        match (wanted.next(), got.next()) {
            (None, None) => return None,
            (Some(a), Some(b)) if agree(a, b) => {}
            pair => return Some(pair),
        }
    }
}
