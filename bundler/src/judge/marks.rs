//! The numbers that checkers give: testlib's points, and a scorer's score.

use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Sub};

/// A whole number stays exact, however large.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Score {
    Whole(i64),
    Real(f64),
}

impl Score {
    pub const ZERO: Self = Self::Whole(0);

    fn parse(text: &str) -> Option<Self> {
        let real = || text.parse().ok().filter(|real: &f64| real.is_finite());
        (text.parse().ok().map(Self::Whole)).or_else(|| real().map(Self::Real))
    }

    /// The score of a `Score = N` line.
    pub fn in_line(line: &str) -> Option<Self> {
        let (_, rest) = line.rsplit_once("Score")?;
        Self::parse(
            rest.trim_start()
                .strip_prefix('=')?
                .split_whitespace()
                .next()?,
        )
    }

    fn real(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }

    fn combine(
        self,
        other: Self,
        whole: fn(i64, i64) -> Option<i64>,
        real: fn(f64, f64) -> f64,
    ) -> Self {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => whole(a, b).map(Self::Whole),
            _ => None,
        }
        .unwrap_or_else(|| Self::Real(real(self.real(), other.real())))
    }
}

impl Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, i64::checked_add, f64::add)
    }
}

impl Sub for Score {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, i64::checked_sub, f64::sub)
    }
}

impl PartialEq for Score {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        (*self - *other).real().partial_cmp(&0.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(formatter),
            // Twelve digits hide the rounding errors of sums.
            Self::Real(real) => format!("{real:.11e}")
                .parse()
                .unwrap_or(*real)
                .fmt(formatter),
        }
    }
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
