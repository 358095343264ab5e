//! A heuristic solution's scores, against the best so far.

use super::marks::Score;
use super::verdict::Ruling;
use crate::system::files::atomic::{self, Durability};
use crate::system::files::text;
use crate::system::terminal::shown;
use crate::workspace::settings::{Scoring, Settings};
use crate::workspace::{Case, Problem};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

const FILE: &str = "best-scores.json";

/// A stored format. Its keys are fingerprints, as another input under the same name has another best.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Bests {
    /// By input.
    cases: BTreeMap<String, Score>,
    /// By the set of inputs that one run had.
    totals: BTreeMap<String, Score>,
}

/// A score beside the best one before it.
#[derive(Clone, Copy)]
pub struct Standing {
    pub score: Score,
    pub best: Option<Score>,
    pub is_new_best: bool,
}

/// The sum of a run's scores.
pub struct Total {
    pub standing: Standing,
    /// How many cases have a valid score.
    pub scored: usize,
}

pub struct Scoreboard {
    scoring: Scoring,
    path: PathBuf,
    problem: String,
    /// By problem: the targets of a package share a folder.
    stored: BTreeMap<String, Bests>,
    /// Each input of this run, with its score if it has a valid one.
    scores: Vec<(String, Option<Score>)>,
}

impl Scoreboard {
    pub fn open(problem: &Problem, scoring: Scoring) -> Result<Self> {
        let path = problem.folder.join(FILE);
        let text = text::read_optional(&path)?.filter(|text| !text.trim().is_empty());
        let stored = text.map(|text| serde_json::from_str(&text)).transpose();
        let stored =
            stored.with_context(|| format!("{} is damaged: mend or delete it", shown(&path)))?;
        Ok(Self {
            scoring,
            path,
            problem: problem.name.clone(),
            stored: stored.unwrap_or_default(),
            scores: Vec::new(),
        })
    }

    pub fn add(&mut self, case: &Case, ruling: &Ruling) -> Result<Option<Standing>> {
        let input = Settings::fingerprint(&text::read(&case.input)?);
        let best = self
            .stored
            .get(&self.problem)
            .and_then(|bests| bests.cases.get(&input));
        // A 0 that comes with a complaint stands for an invalid output.
        let valid = ruling.score.filter(|_| ruling.explanation.is_empty());
        let best = best.copied().filter(|_| valid.is_some());
        let standing = ruling.score.map(|score| self.standing(score, best));
        self.scores.push((input, valid));
        Ok(standing)
    }

    /// Stores the new bests.
    pub fn close(mut self) -> Result<Total> {
        let valid: Vec<_> = self
            .scores
            .iter()
            .filter_map(|(input, score)| Some((input, (*score)?)))
            .collect();
        let total = valid
            .iter()
            .fold(Score::ZERO, |sum, &(_, score)| sum + score);
        let mut inputs: Vec<_> = self
            .scores
            .iter()
            .map(|(input, _)| input.as_str())
            .collect();
        inputs.sort_unstable();
        let set = Settings::fingerprint(inputs.concat().as_bytes());

        let mut bests = self.stored.remove(&self.problem).unwrap_or_default();
        let (scored, mut standing) = (valid.len(), self.standing(total, None));
        if scored == self.scores.len() {
            standing = self.standing(total, bests.totals.get(&set).copied());
            self.keep_best(&mut bests.totals, set, total);
        }
        for (input, score) in valid {
            self.keep_best(&mut bests.cases, input.clone(), score);
        }
        self.stored.insert(self.problem, bests);
        let text = serde_json::to_string_pretty(&self.stored)? + "\n";
        if std::fs::read(&self.path).ok().as_deref() != Some(text.as_bytes()) {
            atomic::replace(&self.path, text.as_bytes(), Durability::Precious)?;
        }
        Ok(Total { standing, scored })
    }

    fn keep_best(&self, bests: &mut BTreeMap<String, Score>, key: String, score: Score) {
        let best = bests.entry(key).or_insert(score);
        if self.is_better(score, *best) {
            *best = score;
        }
    }

    fn is_better(&self, score: Score, other: Score) -> bool {
        match self.scoring {
            Scoring::Highest => score > other,
            Scoring::Lowest => score < other,
        }
    }

    fn standing(&self, score: Score, best: Option<Score>) -> Standing {
        Standing {
            score,
            best,
            is_new_best: best.is_some_and(|best| self.is_better(score, best)),
        }
    }
}
