//! The best scores of a heuristic solution.

use super::score::Score;
use crate::workspace::settings::Scoring;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A stored format. Its keys are fingerprints, as another input under the same name has another best.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bests {
    /// By input.
    pub cases: BTreeMap<String, Score>,
    /// By the set of inputs that one run had.
    pub totals: BTreeMap<String, Score>,
}

impl Bests {
    pub fn is_empty(&self) -> bool {
        self.cases.is_empty() && self.totals.is_empty()
    }

    pub fn merge(&mut self, other: &Self, scoring: Scoring) {
        let pairs = [
            (&mut self.cases, &other.cases),
            (&mut self.totals, &other.totals),
        ];
        for (bests, others) in pairs {
            for (key, &score) in others {
                let best = bests.entry(key.clone()).or_insert(score);
                if score.beats(*best, scoring) {
                    *best = score;
                }
            }
        }
    }
}
