//! What decides whether an output is right: a comparison, a checker or an interactor.

use super::checker::Checker;
use super::comparison::{Rules, describe, near_miss};
use super::excerpts::excerpt;
use super::helper::{Helper, Role};
use super::sandbox::Sandbox;
use super::verdict::{Ruling, Verdict};
use crate::system::Limits;
use crate::system::files::{cannot_read, text};
use crate::workspace::Case;
use crate::workspace::settings::{Comparison, Convention, Settings};
use crate::workspace::task::Task;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;

pub struct Method {
    /// Or the tester.
    pub interactor: Option<Checker>,
    /// After an interactor, it checks the file that the interactor wrote.
    checker: Option<Checker>,
    rules: Rules,
}

impl Method {
    /// Builds the programs that it needs. `limits` are the solution's.
    pub fn of(task: &Task, limits: &Limits) -> Result<Self> {
        let Task {
            settings, profile, ..
        } = task;
        let find = |role| -> Result<_> {
            let helper = Helper::find(task, role, None, limits)?;
            Ok(helper.map(|helper| Checker::new(helper, task)))
        };
        ensure!(
            settings.tester.is_none() || settings.interactor.is_none(),
            "`tester` and `interactor` are both set, but only one can talk to the solution"
        );
        let mut interactor = match settings.tester {
            Some(_) => find(Role::Tester)?,
            None => find(Role::Interactor)?,
        };
        ensure!(
            !settings.interactive || interactor.is_some(),
            "the problem is interactive, and its samples are only transcripts: write an interactor.rs beside the solution, or set `interactor` or `tester` in {}. To answer by hand, use `cargo ladder run`",
            Settings::FILE
        );
        let checker = match (&interactor, settings.convention) {
            // There the one validator is both.
            (Some(_), Convention::Kattis) => None,
            _ => find(Role::Checker)?,
        };
        if let (Some(interactor), Some(_)) = (&mut interactor, &checker) {
            interactor.is_scorer = false;
        }
        let key = if settings.scoring.is_some() {
            "scoring"
        } else {
            "needs-answer = false"
        };
        ensure!(
            settings.needs_answer() && settings.scoring.is_none()
                || checker.is_some()
                || interactor.is_some(),
            "`{key}` needs a checker: write a checker.rs beside the solution, or set `checker` or `tester` in {}",
            Settings::FILE
        );
        let tolerance = settings.float_tolerance.map(|error| (error.0, error.0));
        let tolerance = tolerance.or(settings.float_errors);
        let implied = tolerance.map_or(profile.comparison, |_| Comparison::Tokens);
        let rules = Rules {
            comparison: settings.comparison.unwrap_or(implied),
            ignore_case: settings.ignore_case.unwrap_or(profile.ignore_case),
            tolerance,
        };
        Ok(Self {
            interactor,
            checker,
            rules,
        })
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    pub fn needs_answer(&self) -> bool {
        self.interactor.is_none()
            && self
                .checker
                .as_ref()
                .is_none_or(|checker| checker.needs_answer)
    }

    /// Of the file that a solution wrote.
    pub fn check(&self, sandbox: &mut Sandbox, case: &Case, output: &Path) -> Result<Ruling> {
        let printed = || fs::read(output).with_context(|| cannot_read(output));
        Ok(match (&self.checker, &case.answer) {
            (Some(checker), answer) if answer.is_some() || !checker.needs_answer => {
                checker.check(sandbox, case, output)?
            }
            (_, Some(answer)) => self.compare(&text::read(answer)?, &printed()?),
            (checker, None) => {
                let hint = match checker {
                    Some(_) => "; if the checker needs none, set `needs-answer = false`",
                    None => "",
                };
                let output = excerpt("output", &printed()?);
                Ruling::new(
                    Verdict::NoAnswer,
                    format!("no answer to compare with{hint}\n{output}"),
                )
            }
        })
    }

    fn compare(&self, answer: &[u8], output: &[u8]) -> Ruling {
        let Some(at) = self.rules.first_difference(answer, output) else {
            return Ruling::new(Verdict::Accepted, "");
        };
        let mut ruling = Ruling::new(
            Verdict::WrongAnswer,
            describe(&self.rules, answer, output, at),
        );
        if let Some(hint) = near_miss(&self.rules, answer, output) {
            ruling.add_hint(&hint);
        }
        ruling
    }

    /// The last word on a dialogue, given the interactor's and the file that it wrote.
    pub fn review(
        &self,
        sandbox: &mut Sandbox,
        case: &Case,
        output: &Path,
        ruling: Ruling,
    ) -> Result<Ruling> {
        if ruling.verdict != Verdict::Accepted {
            return Ok(ruling);
        }
        let Some(checker) = &self.checker else {
            return self.compare_record(case, output, ruling);
        };
        let mut last = checker.check(sandbox, case, output)?;
        last.points = last.points.or(ruling.points);
        if last.verdict.is_failure() && case.answer.is_none() && checker.needs_answer {
            last.explanation += "\nThis case has no answer, so the checker got an empty one.";
        }
        Ok(last)
    }

    /// An interactor may only record the replies, and leave the verdict to a comparison.
    fn compare_record(&self, case: &Case, record: &Path, accepted: Ruling) -> Result<Ruling> {
        let has_marks = accepted.score.or(accepted.points).is_some();
        let interactor = self
            .interactor
            .as_ref()
            .filter(|it| it.needs_answer && !has_marks);
        let (Some(interactor), Some(answer)) = (interactor, &case.answer) else {
            return Ok(accepted);
        };
        let answer = text::read(answer)?;
        let record = fs::read(record).with_context(|| cannot_read(record))?;
        if answer.trim_ascii().is_empty() || record.is_empty() && interactor.as_tester().is_none() {
            return Ok(accepted);
        }
        let mut ruling = self.compare(&answer, &record);
        if ruling.verdict.is_failure() {
            ruling.add_hint("That is the record of the dialogue, against the case's answer. If no answer is needed, set `needs-answer = false`.");
        }
        Ok(ruling)
    }
}
