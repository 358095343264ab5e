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
    /// `_pc` takes a whole number, so its scale cannot be 1.
    is_whole: bool,
}

/// The points of a perfect answer.
#[derive(Clone, Copy)]
pub enum Scale {
    OfProblem(f64),
    /// A checker from elsewhere may have another.
    OfJudge(f64),
    Unknown,
}

impl Points {
    /// From a checker's exit status and stderr.
    pub fn read(code: i32, stderr: &str) -> Option<Self> {
        stderr.lines().rev().find_map(|line| {
            if let Some(rest) = line.strip_prefix("points ").filter(|_| code == 7) {
                let given = Score::parse(rest.split_whitespace().next()?)?;
                return Some(Self {
                    given,
                    is_whole: false,
                });
            }
            let (number, _) = line.strip_prefix("partially correct (")?.split_once(')')?;
            let number: i64 = number.parse().ok()?;
            // The status is the number, plus 50 in some builds, and Unix keeps one byte of it.
            let is_status = |base: i64| number.wrapping_add(base) as u8 == code as u8;
            (is_status(0) || is_status(50)).then_some(Self {
                given: Score::Whole(number),
                is_whole: true,
            })
        })
    }

    /// `None` if `scale` does not tell.
    pub fn are_full(&self, scale: Scale) -> Option<bool> {
        let given = self.given.real();
        match scale {
            _ if given <= 0.0 => Some(false),
            Scale::OfProblem(full) => Some(given >= full),
            Scale::OfJudge(full) if given <= full && !(self.is_whole && full <= 1.0) => {
                Some(given == full)
            }
            Scale::OfJudge(_) | Scale::Unknown => None,
        }
    }
}
