//! A heuristic solution's scores, against the best so far.

use super::verdict::{Ruling, Verdict};
use crate::system::files::text;
use crate::workspace::results::{self, Bests, Score};
use crate::workspace::settings::{Scoring, Settings};
use crate::workspace::{Case, Problem};
use anyhow::Result;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A score beside the best one before this run.
#[derive(Clone, Copy)]
pub struct Standing {
    pub score: Score,
    pub best: Option<Score>,
    pub is_new_best: bool,
}

impl Standing {
    /// From 0 to 1, whether high or low scores are good.
    fn share_of_best(self) -> f64 {
        let Some(best) = self
            .best
            .filter(|&best| !self.is_new_best && best != self.score)
        else {
            return 1.0;
        };
        let ratio = self.score.real() / best.real();
        ratio.min(ratio.recip()).max(0.0)
    }
}

/// The scores of a whole run.
pub struct Total {
    pub standing: Standing,
    /// How many cases have a valid score.
    pub scored: usize,
    /// The mean of each score's share of its case's best. A case that failed has none.
    pub relative: f64,
}

/// Cases that run in parallel share it.
pub struct Scoreboard<'a> {
    problem: &'a Problem,
    scoring: Scoring,
    before: Bests,
    /// The fingerprint of each input of this run, with its score if it has a valid one.
    scores: Mutex<Vec<(String, Option<Standing>)>>,
    unsaved: Mutex<Bests>,
    /// Held by the thread that saves.
    saving: Mutex<()>,
}

impl<'a> Scoreboard<'a> {
    pub fn open(problem: &'a Problem, scoring: Scoring) -> Result<Self> {
        let before = results::best_scores(problem, scoring)?;
        Ok(Self {
            problem,
            scoring,
            // Some may be from an older file.
            unsaved: Mutex::new(before.clone()),
            before,
            scores: Mutex::default(),
            saving: Mutex::default(),
        })
    }

    /// Saves a new best at once. If another thread is saving, that is left to the next [`Self::save`].
    pub fn add(&self, case: &Case, ruling: &Ruling) -> Result<Option<Standing>> {
        let input = Settings::fingerprint(&text::read(&case.input)?);
        let score = ruling.score.filter(|_| ruling.verdict == Verdict::Accepted);
        let standing = score.map(|score| self.standing(score, self.before.cases.get(&input)));
        if let Some(standing) = standing.filter(|it| it.is_new_best || it.best.is_none()) {
            let mut best = Bests::default();
            best.cases.insert(input.clone(), standing.score);
            locked(&self.unsaved).merge(&best, self.scoring);
        }
        locked(&self.scores).push((input, standing));
        if self.saving.try_lock().is_ok() {
            self.save()?;
        }
        Ok(standing)
    }

    pub fn save(&self) -> Result<()> {
        let _saving = locked(&self.saving);
        let unsaved = std::mem::take(&mut *locked(&self.unsaved));
        if unsaved.is_empty() {
            return Ok(());
        }
        results::record_scores(self.problem, self.scoring, &unsaved)
    }

    pub fn close(self) -> Result<Total> {
        let mut scores = locked(&self.scores);
        // A sum of floats depends on the order.
        scores.sort_by(|one, other| one.0.cmp(&other.0));
        let valid = || scores.iter().filter_map(|(_, standing)| *standing);
        let sum = valid().fold(Score::ZERO, |sum, standing| sum + standing.score);
        let (scored, mut standing) = (valid().count(), self.standing(sum, None));
        if scored == scores.len() {
            let inputs: String = scores.iter().map(|(input, _)| input.as_str()).collect();
            let set = Settings::fingerprint(inputs.as_bytes());
            standing = self.standing(sum, self.before.totals.get(&set));
            locked(&self.unsaved).totals.insert(set, sum);
        }
        self.save()?;
        let shares = valid().fold(0.0, |sum, standing| sum + standing.share_of_best());
        Ok(Total {
            standing,
            scored,
            relative: shares / scores.len() as f64,
        })
    }

    fn standing(&self, score: Score, best: Option<&Score>) -> Standing {
        Standing {
            score,
            best: best.copied(),
            is_new_best: best.is_some_and(|&best| score.beats(best, self.scoring)),
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
