//! Compares an output with an answer, as bytes: neither has to be UTF-8.

use crate::system::files::text::BOM;
use crate::workspace::settings::Comparison;

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub comparison: Comparison,
    pub ignore_case: bool,
    /// Absolute, or relative to the answer.
    pub tolerance: Option<f64>,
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
                first_unequal(lines(wanted), lines(got), |a, b| self.lines_agree(a, b)).map(
                    |pair| match pair {
                        // Points at the token, unless only the spacing differs.
                        (Some(a), Some(b)) => {
                            self.mismatch(tokens(a), tokens(b)).map_or(pair, |(x, y)| {
                                (x.or(Some(&a[a.len()..])), y.or(Some(&b[b.len()..])))
                            })
                        }
                        _ => pair,
                    },
                )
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
        self.are_same(wanted, got)
            || self.tolerance.is_some() && self.mismatch(tokens(wanted), tokens(got)).is_none()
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
        self.tolerance.is_some_and(|tolerance| {
            number(wanted)
                .zip(number(got))
                .is_some_and(|(wanted, got)| {
                    (wanted - got).abs() <= (tolerance + 1e-15) * wanted.abs().max(1.0)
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

/// Without a BOM and final blank lines.
pub fn content(text: &[u8]) -> &[u8] {
    text.strip_prefix(BOM).unwrap_or(text).trim_ascii_end()
}

/// Without their trailing spaces. An empty text has none.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii_end)
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::files::text::clean;

    /// The rules once more, written for clarity alone.
    fn naive_accepts(rules: &Rules, answer: &[u8], output: &[u8]) -> bool {
        let spaces = [' ', '\t', '\r', '\n', '\x0c'];
        let rows = |bytes: &[u8]| {
            let mut text: String = bytes
                .strip_prefix(BOM)
                .unwrap_or(bytes)
                .iter()
                .map(|&byte| char::from(byte))
                .collect();
            if rules.ignore_case {
                text.make_ascii_lowercase();
            }
            if rules.comparison == Comparison::Tokens {
                text = text.replace('\n', " ");
            }
            let mut rows: Vec<String> = text
                .split('\n')
                .map(|row| row.trim_end_matches(spaces).to_owned())
                .collect();
            while rows.pop_if(|row| row.is_empty()).is_some() {}
            let is_spacing_free =
                rules.comparison == Comparison::Tokens || rules.tolerance.is_some();
            let words = |row: String| match is_spacing_free {
                true => row
                    .split(spaces)
                    .filter(|word| !word.is_empty())
                    .map(str::to_owned)
                    .collect(),
                false => vec![row],
            };
            rows.into_iter().map(words).collect::<Vec<Vec<String>>>()
        };
        let agree = |(a, b): (&String, &String)| match (
            rules.tolerance,
            a.parse::<f64>(),
            b.parse::<f64>(),
        ) {
            (Some(error), Ok(x), Ok(y)) if x.is_finite() && y.is_finite() => {
                let error = error + 1e-15;
                (x - y).abs() <= error || (x - y).abs() <= error * x.abs()
            }
            _ => a == b,
        };
        let (wanted, got) = (rows(answer), rows(output));
        wanted.len() == got.len()
            && wanted
                .iter()
                .zip(&got)
                .all(|(a, b)| a.len() == b.len() && a.iter().zip(b).all(agree))
    }

    #[test]
    fn fuzzed_comparisons_match_the_naive_one_and_can_be_described() {
        let pieces: Vec<&[u8]> = b" | | |\n|\n|\n|\r\n|\r|\t|\x0c|0|1|1.0|1.05|-|e|.|1e999|nan|inf|Yes|yes|\0|\x1b|\x1a|\xff|\xfe|\xef\xbb\xbf|\xc2\xa0|\xe4\xb8\xad"
            .split(|&byte| byte == b'|')
            .collect();
        let mut seen = [0; 2];
        for seed in crate::system::fuzzing::seeds(10_000) {
            let mut random = fastrand::Rng::with_seed(seed);
            let longest = if seed % 50 == 0 { 400 } else { 12 };
            let mut text: Vec<_> = (0..random.usize(..longest))
                .map(|_| pieces[random.usize(..pieces.len())])
                .collect();
            let answer = text.concat();
            for _ in 0..random.usize(..3) {
                let at = random.usize(..=text.len());
                let end = text.len().min(at + random.usize(..2));
                text.splice(
                    at..end,
                    random.bool().then(|| pieces[random.usize(..pieces.len())]),
                );
            }
            let output = text.concat();
            let rules = Rules {
                comparison: if random.bool() {
                    Comparison::Lines
                } else {
                    Comparison::Tokens
                },
                ignore_case: random.bool(),
                tolerance: random.bool().then_some(0.1),
            };
            let difference = rules.first_difference(&answer, &output);
            assert_eq!(
                difference.is_none(),
                naive_accepts(&rules, &answer, &output),
                "seed {seed}: {rules:?} {answer:?} {output:?}"
            );
            seen[usize::from(difference.is_some())] += 1;
            if let Some(at) = difference {
                let description = crate::judge::difference::describe(&rules, &answer, &output, at);
                assert!(
                    description.len() < 40_000 && !description.contains(['\0', '\r']),
                    "seed {seed}"
                );
            }
            let cleaned = clean(&answer);
            assert!(
                cleaned.contains(&0) || !cleaned.ends_with(b"\r\n"),
                "seed {seed}"
            );
        }
        assert!(seen.iter().all(|&count| count > 2000), "{seen:?}");
    }
}
