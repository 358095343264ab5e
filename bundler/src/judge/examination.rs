//! Runs a solution on all its cases, and reports as it goes.

use super::cases::Choice;
use super::judging::Judge;
use super::report::{Format, Report};
use super::sandbox::Sandbox;
use super::scoreboard::Scoreboard;
use super::verdict::{Judgement, Verdict};
use crate::system::parallel;
use crate::system::terminal;
use crate::workspace::task::Task;
use anyhow::Result;
use indicatif::ProgressBar;
use std::ops::ControlFlow;

/// Returns whether the solution passes.
pub fn examine(task: &Task, judge: &Judge, choice: &Choice, format: Format) -> Result<bool> {
    let (name, cases) = (&task.problem.name, &choice.cases);
    let scoring = task.settings.scoring;
    let mut scoreboard = scoring
        .map(|scoring| Scoreboard::open(task.problem, scoring))
        .transpose()?;
    let mut report = Report::start(name, cases, format);
    report.shows_all_stderr = choice.is_partial;
    let progress = match scoring {
        Some(_) => terminal::progress(name, cases.len() as u64),
        None => ProgressBar::hidden(),
    };
    let mut verdicts = Vec::new();
    let mut show = |index: usize, judgement: Result<Judgement>| {
        let (case, judgement) = (&cases[index], judgement?);
        let score = scoreboard
            .as_mut()
            .map(|board| board.add(case, &judgement.ruling));
        let score = score.transpose()?.unwrap_or_default();
        progress.suspend(|| report.case(case, &judgement, &score));
        verdicts.push(judgement.ruling.verdict);
        Ok(())
    };
    let is_parallel = parallel::workers(cases.len()) > 1;
    let error = parallel::ordered(
        cases.len(),
        |slot, index| {
            let judgement = judge.judge(Sandbox::in_slot(slot)?, &cases[index], is_parallel);
            progress.inc(1);
            judgement
        },
        |index, judgement| {
            show(index, judgement).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        },
    );
    progress.finish_and_clear();
    error.map_or(Ok(()), Err::<(), anyhow::Error>)?;
    report.finish(scoreboard.map(Scoreboard::close).transpose()?);

    if verdicts.iter().any(|verdict| verdict.is_failure()) {
        return Ok(false);
    }
    let is_checked = verdicts.contains(&Verdict::Accepted);
    if !is_checked {
        terminal::warning(format_args!(
            "{name}: no sample has an answer, so nothing was checked"
        ));
    }
    Ok(is_checked)
}
