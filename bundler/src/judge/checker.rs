//! Calls checkers and interactors by testlib's or Kattis's convention.

use super::{Case, Helper, Verdict, cleaned};
use crate::judge::sandbox::{Launch, Outcome, Sandbox};
use crate::system::files::cannot_write;
use crate::workspace::settings::Convention;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

const FEEDBACK: &str = "feedback";

pub struct Checker {
    pub helper: Helper,
    pub convention: Convention,
    pub flags: Vec<String>,
}

impl Checker {
    pub fn check(
        &self,
        sandbox: &mut Sandbox,
        case: &Case,
        output: &Path,
    ) -> Result<(Verdict, String)> {
        let stdin = (self.convention == Convention::Kattis).then(|| output.to_owned());
        let launch = self.launch(sandbox, case, output.to_owned())?;
        let mut outcome = sandbox.run(launch, stdin, sandbox.path("checker.out"))?;
        outcome.stderr += &std::fs::read_to_string(sandbox.path("checker.out")).unwrap_or_default();
        Ok(self.ruling(sandbox, &outcome))
    }

    pub fn as_interactor(&self, sandbox: &Sandbox, case: &Case) -> Result<Launch> {
        self.launch(sandbox, case, sandbox.path("interactor.out"))
    }

    fn launch(&self, sandbox: &Sandbox, case: &Case, output: PathBuf) -> Result<Launch> {
        let spare = sandbox.path("clean.ans");
        let answer = match &case.answer {
            Some(answer) => cleaned(answer, spare)?,
            None => std::fs::write(&spare, "")
                .with_context(|| cannot_write(&spare))
                .map(|()| spare)?,
        };
        let input = case.input.clone();
        let files = match self.convention {
            Convention::Testlib => [input, output, answer],
            // The folder's name has to end with a separator.
            Convention::Kattis => [input, answer, sandbox.empty_folder(FEEDBACK)?.join("")],
        };
        Ok(self.helper.launch.with(files).with(&self.flags))
    }

    pub fn ruling(&self, sandbox: &Sandbox, outcome: &Outcome) -> (Verdict, String) {
        let feedback = std::fs::read_to_string(sandbox.path(FEEDBACK).join("judgemessage.txt"))
            .unwrap_or_default();
        let message = format!("{}\n{}", feedback.trim(), self.helper.stderr(outcome))
            .trim()
            .to_owned();
        // Python ends with 1 after an exception, which by testlib's convention would blame the solution.
        let has_raised = outcome
            .stderr
            .lines()
            .any(|line| line.starts_with("  File \""));
        let code = outcome.code().filter(|&code| code != 1 || !has_raised);
        match (self.convention, code) {
            (Convention::Testlib, Some(0)) | (Convention::Kattis, Some(42)) => {
                (Verdict::Accepted, String::new())
            }
            // Wrong, badly presented, extra output, part of the points, ended early.
            (Convention::Testlib, Some(1 | 2 | 4 | 7 | 8)) | (Convention::Kattis, Some(43)) => {
                (Verdict::WrongAnswer, message)
            }
            (convention, code) => {
                let hint = match (convention, code) {
                    (Convention::Testlib, Some(42 | 43)) => {
                        "\nThat is Kattis's status: set `convention = \"kattis\"`."
                    }
                    (Convention::Kattis, Some(0)) => {
                        "\nBy Kattis's convention, 42 accepts and 43 rejects."
                    }
                    _ => "",
                };
                (
                    Verdict::CheckerFailed,
                    format!(
                        "{}{hint}\n{feedback}",
                        self.helper.failure(outcome).trim_end()
                    ),
                )
            }
        }
    }
}
