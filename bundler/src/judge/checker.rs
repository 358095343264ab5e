//! Calls checkers and interactors by testlib's or Kattis's convention.

use super::helper::{Helper, Role};
use super::marks::{Points, Scale, score_in};
use super::sandbox::{Finished, Launch, Sandbox};
use super::verdict::{Ruling, Verdict};
use crate::system::terminal::harmless;
use crate::workspace::Case;
use crate::workspace::results::Score;
use crate::workspace::settings::{Convention, Settings};
use crate::workspace::task::Task;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

const ANSWER: &str = "clean.ans";
const FEEDBACK: &str = "feedback";

pub struct Checker {
    helper: Helper,
    convention: Convention,
    flags: Vec<String>,
    scale: Scale,
    /// Has to give a score.
    pub is_scorer: bool,
    pub needs_answer: bool,
}

impl Checker {
    pub fn new(helper: Helper, task: &Task) -> Self {
        let settings = &task.settings;
        Self {
            convention: match helper.role {
                Role::Tester => Convention::Testlib,
                _ => settings.convention,
            },
            helper,
            flags: settings.checker_flags.clone(),
            scale: match (settings.full_marks, task.profile.full_marks) {
                (Some(marks), _) => Scale::OfProblem(marks.0),
                (None, Some(marks)) => Scale::OfJudge(marks.0),
                (None, None) => Scale::Unknown,
            },
            is_scorer: settings.scoring.is_some(),
            needs_answer: settings.needs_answer(),
        }
    }

    pub fn check(&self, sandbox: &mut Sandbox, case: &Case, output: &Path) -> Result<Ruling> {
        let files = self.files(sandbox, case, output)?;
        if !self.is_scorer || self.convention == Convention::Kattis {
            return self.run(sandbox, &files, output);
        }
        // A heuristic contest's scorer refuses a third file, and a testlib checker insists on one.
        let (likely, other) = match case.answer {
            Some(_) => (&files[..], &files[..2]),
            None => (&files[..2], &files[..]),
        };
        let first = self.run(sandbox, likely, output)?;
        if first.verdict != Verdict::CheckerFailed {
            return Ok(first);
        }
        let second = self.run(sandbox, other, output)?;
        Ok(if second.verdict == Verdict::CheckerFailed {
            first
        } else {
            second
        })
    }

    fn run(&self, sandbox: &mut Sandbox, files: &[PathBuf], output: &Path) -> Result<Ruling> {
        let stdin = (self.convention == Convention::Kattis).then(|| output.to_owned());
        let stdout = sandbox.path("checker.out");
        let mut finished = sandbox.run(self.launch(files), stdin, stdout.clone())?;
        finished.stderr = [finished.stderr.trim_end(), &said_in(&stdout)].join("\n");
        Ok(self.ruling(sandbox, &finished))
    }

    /// `output` is the file that the interactor may write.
    pub fn as_interactor(&self, sandbox: &Sandbox, case: &Case, output: &Path) -> Result<Launch> {
        Ok(self.launch(&self.files(sandbox, case, output)?))
    }

    /// A tester gets no files.
    pub fn as_tester(&self) -> Option<Launch> {
        (self.helper.role == Role::Tester).then(|| self.helper.launch.clone())
    }

    fn launch(&self, files: &[PathBuf]) -> Launch {
        self.helper.launch.with(files).with(&self.flags)
    }

    fn files(&self, sandbox: &Sandbox, case: &Case, output: &Path) -> Result<[PathBuf; 3]> {
        let answer = match &case.answer {
            Some(answer) => sandbox.cleaned(answer, ANSWER)?,
            None => sandbox.file(ANSWER, b"")?,
        };
        let input = case.input.clone();
        Ok(match self.convention {
            Convention::Testlib => [input, output.to_owned(), answer],
            // The folder's name has to end with a separator.
            Convention::Kattis => [input, answer, sandbox.empty_folder(FEEDBACK)?.join("")],
        })
    }

    pub fn ruling(&self, sandbox: &Sandbox, finished: &Finished) -> Ruling {
        let feedback = harmless(&said_in(&sandbox.path(FEEDBACK).join("judgemessage.txt")));
        let message = format!("{feedback}\n{}", self.helper.stderr(finished));
        let message = message.trim();
        // Python ends with 1 after an exception, which by testlib's convention would blame the solution.
        let has_raised = finished
            .stderr
            .lines()
            .any(|line| line.starts_with("  File \""));
        let code = finished.code().filter(|&code| code != 1 || !has_raised);
        let failure = |hint| {
            let failure = self.helper.failure(finished);
            let explanation = [failure.trim_end(), hint, &feedback].join("\n");
            Ruling::new(Verdict::CheckerFailed, explanation)
        };
        if self.convention == Convention::Testlib
            && let Some(points) = code.and_then(|code| Points::read(code, &finished.stderr))
        {
            return self.by_points(&points, message);
        }
        match (self.convention, code) {
            (Convention::Testlib, Some(0)) | (Convention::Kattis, Some(42)) => {
                self.accepted(message)
            }
            // Wrong, badly presented, extra output, points without a number, ended early.
            (Convention::Testlib, Some(1 | 2 | 4 | 7 | 8)) | (Convention::Kattis, Some(43)) => {
                Ruling::new(Verdict::WrongAnswer, message)
            }
            (Convention::Testlib, Some(42 | 43)) => {
                failure("That is Kattis's status: set `convention = \"kattis\"`.")
            }
            (Convention::Kattis, Some(0)) => {
                failure("By Kattis's convention, 42 accepts and 43 rejects.")
            }
            _ => failure(""),
        }
    }

    fn by_points(&self, points: &Points, message: &str) -> Ruling {
        let ruling = match points.are_full(self.scale) {
            Some(true) => self.accepted(message),
            Some(false) => Ruling::new(Verdict::WrongAnswer, message),
            None => {
                let (given, file) = (points.given, Settings::FILE);
                let hint = format!("If {given} is full marks, set `full-marks` in {file}.");
                Ruling::new(Verdict::WrongAnswer, format!("{message}\n{hint}"))
            }
        };
        Ruling {
            points: Some(points.given),
            ..ruling
        }
    }

    fn accepted(&self, message: &str) -> Ruling {
        let reads_score = self.is_scorer || self.helper.role == Role::Tester;
        let Some(score) = message
            .lines()
            .rev()
            .find_map(score_in)
            .filter(|_| reads_score)
        else {
            if !self.is_scorer {
                return Ruling::new(Verdict::Accepted, "");
            }
            let role = self.helper.role.name();
            let fault = format!("`scoring` is set, but the {role} printed no `Score = N` line");
            return Ruling::new(Verdict::CheckerFailed, format!("{fault}\n{message}"));
        };
        // A scorer gives 0 to an invalid output, and says why.
        let is_reason = |line: &&str| score == Score::ZERO && score_in(line).is_none();
        let reason: Vec<_> = message.lines().filter(is_reason).collect();
        let verdict = match reason.is_empty() {
            true => Verdict::Accepted,
            false => Verdict::WrongAnswer,
        };
        Ruling {
            score: Some(score),
            ..Ruling::new(verdict, reason.join("\n"))
        }
    }
}

/// A message that a program may have left.
fn said_in(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default())
        .trim()
        .to_owned()
}
