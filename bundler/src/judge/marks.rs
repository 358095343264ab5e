//! The numbers that checkers give: testlib's points, and a scorer's score.

use crate::workspace::results::Score;

/// The score of a `Score = N` line.
pub fn score_in(line: &str) -> Option<Score> {
    let (_, rest) = line.rsplit_once("Score")?;
    let mut words = rest.trim_start().strip_prefix('=')?.split_whitespace();
    Score::parse(words.next()?)
}

/// A partial result, as testlib's `quitp` and `_pc` write it.
pub struct Points {
    pub given: Score,
    /// Whether they are full marks on the usual scales, which are 1 and 100 for `quitp`, and 100 for `_pc`.
    is_usually_full: bool,
}

impl Points {
    /// From a checker's exit status and stderr.
    pub fn read(code: i32, stderr: &str) -> Option<Self> {
        stderr.lines().rev().find_map(|line| {
            if let Some(rest) = line.strip_prefix("points ").filter(|_| code == 7) {
                let given = Score::parse(rest.split_whitespace().next()?)?;
                let is_usually_full = [1, 100].map(Score::Whole).contains(&given);
                return Some(Self {
                    given,
                    is_usually_full,
                });
            }
            let (number, _) = line.strip_prefix("partially correct (")?.split_once(')')?;
            let number: i64 = number.parse().ok()?;
            // The status is the number, plus 50 in some builds, and Unix keeps one byte of it.
            let is_status = |base: i64| number.wrapping_add(base) as u8 == code as u8;
            (is_status(0) || is_status(50)).then_some(Self {
                given: Score::Whole(number),
                is_usually_full: number == 100,
            })
        })
    }

    pub fn are_full(&self, full_marks: Option<f64>) -> bool {
        full_marks.map_or(self.is_usually_full, |full| self.given.real() >= full)
    }
}
