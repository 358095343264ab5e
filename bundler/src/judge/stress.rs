//! Searches generated inputs for one that a solution fails, and then for a smaller one.

use super::excerpts::excerpt;
use super::grader::Grader;
use super::helper::Helper;
use super::sandbox::Sandbox;
use super::verdict::{Judgement, Verdict};
use crate::system::parallel;
use crate::toolchain::cache::{self, Key};
use crate::workspace::{Case, Sample};
use anyhow::{Result, anyhow, bail};
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

const SHRINK_TRIALS: usize = 1000;
/// Trials in one sweep over the sizes.
const SWEEP: usize = 50;
const SHRINK_TIME: Duration = Duration::from_secs(5);

/// The generator's arguments.
#[derive(Clone, Copy)]
pub struct Trial {
    pub seed: u64,
    pub size: u64,
}

impl std::fmt::Display for Trial {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "seed {}, size {}", self.seed, self.size)
    }
}

pub struct Failure {
    pub trial: Trial,
    pub sample: Sample,
    pub judgement: Judgement,
}

enum Attempt {
    /// With a hash of the input.
    Passed(Key),
    Failed(Box<Failure>),
}

/// What gives the answer to an input.
pub enum Reference {
    BruteForce(Box<Helper>),
    /// When a rival is judged.
    Solution,
    /// An interactor needs none, nor do some checkers.
    None,
}

pub struct Stress<'a> {
    pub grader: &'a Grader<'a>,
    pub generator: Helper,
    pub reference: Reference,
}

impl Stress<'_> {
    /// The first of `count` trials that fails, whatever the number of cores. `passed` gets a hash of each input before it.
    pub fn search(
        &self,
        count: usize,
        trial: impl Fn(usize) -> Trial + Sync,
        mut passed: impl FnMut(Key),
    ) -> Result<Option<Failure>> {
        let consume = |_, attempt| match attempt {
            Ok(Attempt::Passed(input)) => {
                passed(input);
                ControlFlow::Continue(())
            }
            Ok(Attempt::Failed(failure)) => ControlFlow::Break(Ok(*failure)),
            Err(error) => ControlFlow::Break(Err(error)),
        };
        parallel::ordered(
            count,
            |slot, index| self.attempt(slot, trial(index), usize::MAX),
            consume,
        )
        .transpose()
    }

    /// Only the generator knows what a valid input is, so it is asked again, with other seeds and
    /// sizes from 1 to the failure's. The shortest failing input wins.
    pub fn shrink(&self, mut best: Failure) -> Failure {
        let Trial { seed, size } = best.trial;
        let trial = |index: usize| {
            let share = (index % SWEEP) as f64 / SWEEP as f64;
            // Geometric sweeps reach far below a large size; even ones cover what is just below it.
            let smaller = if (index / SWEEP).is_multiple_of(2) {
                (size as f64).powf(share)
            } else {
                size as f64 * share
            };
            Trial {
                seed: seed.wrapping_add(1 + index as u64),
                size: (smaller.round() as u64).clamp(1, size),
            }
        };
        let shortest = AtomicUsize::new(best.sample.input.len());
        let started = Instant::now();
        let consume = |_, attempt| {
            // A generator may refuse a size that it never got before.
            if let Ok(Attempt::Failed(failure)) = attempt
                && failure.sample.input.len() < best.sample.input.len()
                && failure.judgement.ruling.verdict != Verdict::CheckerFailed
            {
                shortest.store(failure.sample.input.len(), Ordering::Relaxed);
                best = *failure;
            }
            if started.elapsed() < SHRINK_TIME {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        parallel::ordered(
            SHRINK_TRIALS,
            |slot, index| self.attempt(slot, trial(index), shortest.load(Ordering::Relaxed)),
            consume,
        );
        best
    }

    /// Returns whether it wrote one.
    fn answer(&self, sandbox: &mut Sandbox, input: &Path, answer: &Path) -> Result<bool> {
        match &self.reference {
            Reference::None => return Ok(false),
            Reference::Solution => self.grader.answer(sandbox, input, answer)?,
            Reference::BruteForce(brute_force) => {
                let launch = brute_force.launch.clone();
                let run = || sandbox.run(launch, Some(input.to_owned()), answer.to_owned());
                let finished = self.grader.beside_others(run)?;
                if finished.code() != Some(0) {
                    bail!(brute_force.failure(&finished));
                }
            }
        }
        Ok(true)
    }

    /// An input of `too_long` bytes or more passes untried.
    fn attempt(
        &self,
        slot: &mut Option<Sandbox>,
        trial: Trial,
        too_long: usize,
    ) -> Result<Attempt> {
        let sandbox = Sandbox::in_slot(slot)?;
        let (input, answer) = (sandbox.path("generated.in"), sandbox.path("generated.ans"));
        let generator = self
            .generator
            .launch
            .with([trial.seed, trial.size].map(|number| number.to_string()));
        let generated = self
            .grader
            .beside_others(|| sandbox.run(generator, None, input.clone()))?;
        if generated.code() != Some(0) {
            bail!("{trial}: {}", self.generator.failure(&generated));
        }
        let text = fs::read(&input)?;
        let passed = Attempt::Passed(cache::key(&text));
        if text.len() >= too_long {
            return Ok(passed);
        }
        let has_answer = self.answer(sandbox, &input, &answer).map_err(|error| {
            let error = format!("{error:#}");
            anyhow!("{trial}: {}\n{}", error.trim_end(), excerpt("input", &text))
        })?;
        let case = Case {
            name: trial.to_string(),
            input,
            answer: has_answer.then_some(answer),
        };
        let judgement = self.grader.grade(sandbox, &case, true)?;
        if !judgement.ruling.verdict.is_failure() {
            return Ok(passed);
        }
        let sample = Sample {
            input: text,
            answer: case.answer.map(fs::read).transpose()?,
        };
        Ok(Attempt::Failed(Box::new(Failure {
            trial,
            sample,
            judgement,
        })))
    }
}
