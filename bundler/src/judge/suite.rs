//! Runs a solution on all its cases.

use super::grader::Grader;
use super::sandbox::Sandbox;
use super::scoreboard::{Scoreboard, Standing, Total};
use super::verdict::{Judgement, Verdict};
use crate::system::parallel;
use crate::workspace::Case;
use crate::workspace::task::Task;
use anyhow::Result;
use std::ops::ControlFlow;

/// A case that has its verdict.
pub struct Graded<'a> {
    pub case: &'a Case,
    pub judgement: Judgement,
    pub standing: Option<Standing>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Conclusion {
    Passed,
    Failed,
    /// No case failed, but none had an answer.
    Unchecked,
}

pub struct Summary {
    pub conclusion: Conclusion,
    pub total: Option<Total>,
}

/// `on_graded` gets the cases in their order, each as soon as it can.
pub fn grade_all(
    task: &Task,
    grader: &Grader,
    cases: &[Case],
    mut on_graded: impl FnMut(Graded),
) -> Result<Summary> {
    let mut scoreboard = (task.settings.scoring)
        .map(|scoring| Scoreboard::open(task.problem, scoring))
        .transpose()?;
    let mut conclusion = Conclusion::Unchecked;
    let mut take = |index: usize, judgement: Result<Judgement>| {
        let (case, judgement) = (&cases[index], judgement?);
        let standing = match &mut scoreboard {
            Some(board) => board.add(case, &judgement.ruling)?,
            None => None,
        };
        conclusion = match (conclusion, judgement.ruling.verdict) {
            (Conclusion::Unchecked, Verdict::Accepted) => Conclusion::Passed,
            (_, verdict) if verdict.is_failure() => Conclusion::Failed,
            _ => conclusion,
        };
        on_graded(Graded {
            case,
            judgement,
            standing,
        });
        anyhow::Ok(())
    };
    let is_parallel = parallel::workers(cases.len()) > 1;
    let error = parallel::ordered(
        cases.len(),
        |slot, index| grader.grade(Sandbox::in_slot(slot)?, &cases[index], is_parallel),
        |index, judgement| {
            take(index, judgement).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        },
    );
    error.map_or(Ok(()), Err)?;
    Ok(Summary {
        conclusion,
        total: scoreboard.map(Scoreboard::close).transpose()?,
    })
}
