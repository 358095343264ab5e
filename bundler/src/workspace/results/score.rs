//! A number that a checker gives.

use crate::workspace::settings::Scoring;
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

    pub fn parse(text: &str) -> Option<Self> {
        let real = || text.parse().ok().filter(|real: &f64| real.is_finite());
        (text.parse().ok().map(Self::Whole)).or_else(|| real().map(Self::Real))
    }

    pub fn real(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }

    pub fn beats(self, other: Self, scoring: Scoring) -> bool {
        match scoring {
            Scoring::Highest => self > other,
            Scoring::Lowest => self < other,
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
