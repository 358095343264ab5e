//! What the commands that judge have in common: their flags, and the report of verdicts.

mod arguments;
mod report;
mod scores;

pub use arguments::{BuildOptions, CompareOptions, RunOptions, Target};
pub use report::{Format, Report};

use crate::judge::compiler::BuildError;
use crate::judge::{self, Choice, Conclusion, Conditions, Grader, Method, Solution};
use crate::system::terminal;
use crate::workspace::task::Task;
use crate::workspace::{Case, results};
use anyhow::{Error, Result};
use indicatif::ProgressBar;

/// How the judge's exact build did on all the cases.
pub enum Judged {
    Passed(Solution),
    Failed(Solution),
    /// It compiles, but has no cases, no answers, or no interactor: the error says which.
    Unjudged(Solution, Error),
    CompileError,
}

/// Judges a problem as the judge would, and prints the verdicts.
pub fn judge_exact_build(task: &Task) -> Result<Judged> {
    let conditions = Conditions {
        debug: false,
        ..Conditions::of(task)
    };
    let built = Solution::build(task, conditions);
    let Some(solution) = compiled(built, &task.problem.name, Format::Full)? else {
        results::record_run(task, &[], false);
        return Ok(Judged::CompileError);
    };
    let grade = || {
        let method = Method::of(task, &conditions.limits)?;
        let choice = Choice::new(task, &[], method.is_interactive())?;
        let report = Report::of_choice(&task.problem.name, &choice, Format::Full);
        grade_and_report(
            task,
            &Grader::new(task, &solution, &method),
            &choice.cases,
            report,
        )
    };
    let conclusion = grade();
    if let Ok(conclusion) = conclusion {
        record(task, &solution, conclusion);
    }
    Ok(match conclusion {
        Ok(Conclusion::Passed) => Judged::Passed(solution),
        Ok(Conclusion::Failed) => Judged::Failed(solution),
        Ok(Conclusion::Unchecked) => Judged::Unjudged(solution, Error::msg(NOTHING_CHECKED)),
        Err(error) => Judged::Unjudged(solution, error),
    })
}

/// A bundle that the judge would not take has not passed.
pub fn record(task: &Task, solution: &Solution, conclusion: Conclusion) {
    if conclusion != Conclusion::Unchecked {
        let submission = &solution.submission;
        let passed = conclusion == Conclusion::Passed && !submission.is_too_large();
        results::record_run(task, &submission.bundle.inputs, passed);
    }
}

pub const NOTHING_CHECKED: &str = "no sample has an answer, so nothing was checked";

/// `None` after a compile error, which is reported.
pub fn compiled<T>(built: Result<T, BuildError>, name: &str, format: Format) -> Result<Option<T>> {
    match built {
        Ok(built) => Ok(Some(built)),
        Err(BuildError::Other(error)) => Err(error),
        Err(BuildError::Compile(errors)) => {
            Report::start(name, &[], format).compile_error(&errors);
            Ok(None)
        }
    }
}

/// `report` may have the failures of other cases already.
pub fn grade_and_report(
    task: &Task,
    grader: &Grader,
    cases: &[Case],
    mut report: Report,
) -> Result<Conclusion> {
    let progress = match task.settings.scoring {
        Some(_) => terminal::progress(&task.problem.name, cases.len() as u64),
        None => ProgressBar::hidden(),
    };
    let summary = judge::grade_all(task, grader, cases, |graded| {
        progress.inc(1);
        progress.suspend(|| report.case(&graded));
    });
    progress.finish_and_clear();
    let summary = summary?;
    let conclusion = match report.has_failures() {
        true => Conclusion::Failed,
        false => summary.conclusion,
    };
    report.finish(summary.total.as_ref());
    Ok(conclusion)
}
