//! Runs a solution on all its cases.

use super::grader::Grader;
use super::sandbox::Sandbox;
use super::scoreboard::{Scoreboard, Standing, Total};
use super::verdict::{Judgement, Verdict};
use crate::system::files::atomic::{self, Durability};
use crate::system::parallel;
use crate::workspace::Case;
use crate::workspace::task::Task;
use anyhow::Result;
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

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
    let scoreboard = (task.settings.scoring)
        .map(|scoring| Scoreboard::open(task.problem, scoring))
        .transpose()?;
    let is_parallel = parallel::workers(cases.len()) > 1;
    let grade = |slot: &mut Option<Sandbox>, index: usize| {
        let (sandbox, case) = (Sandbox::in_slot(slot)?, &cases[index]);
        let judgement = grader.grade(sandbox, case, is_parallel)?;
        let mut standing = None;
        if let Some(board) = &scoreboard {
            standing = board.add(case, &judgement.ruling)?;
            keep_output(task, case, &grader.output_in(sandbox))?;
        }
        Ok(Graded {
            case,
            judgement,
            standing,
        })
    };
    let mut conclusion = Conclusion::Unchecked;
    let mut take = |graded: Result<Graded>| {
        let graded = graded?;
        // No best is shown before it is safe.
        scoreboard.as_ref().map(Scoreboard::save).transpose()?;
        conclusion = match (conclusion, graded.judgement.ruling.verdict) {
            (Conclusion::Unchecked, Verdict::Accepted) => Conclusion::Passed,
            (_, verdict) if verdict.is_failure() => Conclusion::Failed,
            _ => conclusion,
        };
        on_graded(graded);
        anyhow::Ok(())
    };
    let error = parallel::ordered(cases.len(), grade, |_, graded| {
        take(graded).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    error.map_or(Ok(()), Err)?;
    Ok(Summary {
        conclusion,
        total: scoreboard.map(Scoreboard::close).transpose()?,
    })
}

/// Finds the cases that a draft fails, without waiting for the judge's text. Returns the others.
///
/// Fitting takes long, so before it all cases are tried. Otherwise the verdicts keep their order.
pub fn fail_draft(
    grader: &Grader,
    cases: &[Case],
    mut on_failure: impl FnMut(Graded),
) -> Result<Vec<Case>> {
    let keeps_order = !grader.solution.submission.is_too_large();
    let mut open: Vec<_> = cases.iter().map(Some).collect();
    let ended = parallel::ordered(
        cases.len(),
        |slot, index| grader.certain_failure(Sandbox::in_slot(slot)?, &cases[index]),
        |index, failure| match failure {
            Ok(Some(judgement)) => {
                open[index] = None;
                on_failure(Graded {
                    case: &cases[index],
                    judgement,
                    standing: None,
                });
                ControlFlow::Continue(())
            }
            Ok(None) if keeps_order => ControlFlow::Break(Ok(())),
            Ok(None) => ControlFlow::Continue(()),
            Err(error) => ControlFlow::Break(Err(error)),
        },
    );
    ended.transpose()?;
    Ok(open.into_iter().flatten().cloned().collect())
}

/// For a contest's visualiser. A run that wrote nothing leaves an empty file, not an older output.
fn keep_output(task: &Task, case: &Case, output: &Path) -> Result<()> {
    let path = task.problem.outputs().join(format!("{}.txt", case.name));
    let output = fs::read(output).unwrap_or_default();
    if fs::read(&path).is_ok_and(|old| old == output) {
        return Ok(());
    }
    atomic::replace(&path, &output, Durability::Regenerable)
}
