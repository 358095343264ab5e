//! Runs a solution on one case, and gives the verdict.

use super::causes;
use super::checker::Checker;
use super::conditions::hurried;
use super::helper::Helper;
use super::method::Method;
use super::sandbox::{Dialogue, Exceeded, Finished, Launch, Sandbox, Tested};
use super::solution::Solution;
use super::verdict::{self, Judgement, Ruling, Verdict};
use crate::system::files::{cannot_read, cannot_write};
use crate::system::terminal::harmless;
use crate::system::{Exit, Usage};
use crate::workspace::Case;
use crate::workspace::settings::FileName;
use crate::workspace::task::Task;
use anyhow::{Context, Result, bail};
use std::fs;
use std::io::{ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

/// Where a solution runs, in the sandbox.
const FOLDER: &str = "solution";

pub struct Grader<'a> {
    pub solution: &'a Solution,
    /// Someone else's program, which is judged in the solution's place.
    pub rival: Option<Helper>,
    method: &'a Method,
    input_file: Option<FileName>,
    output_file: Option<FileName>,
    /// A solution that is scored uses all its time.
    is_scored: bool,
    /// Shared by runs in parallel, and held by a run that must be alone.
    machine: RwLock<()>,
}

/// A run that is over, and not yet checked.
struct Run {
    finished: Finished,
    output: PathBuf,
    /// Why there is nothing to check.
    failure: Option<Ruling>,
}

impl<'a> Grader<'a> {
    pub fn new(task: &Task, solution: &'a Solution, method: &'a Method) -> Self {
        Self {
            solution,
            rival: None,
            method,
            input_file: task.settings.input_file.clone(),
            output_file: task.settings.output_file.clone(),
            is_scored: task.settings.scoring.is_some(),
            machine: RwLock::default(),
        }
    }

    /// Runs that share the cores slow each other down, so one that needs over half its time is
    /// stopped and repeated alone: only then can it get `TLE`. The same holds for a quick build,
    /// whose run is repeated with the exact one.
    pub fn grade(
        &self,
        sandbox: &mut Sandbox,
        case: &Case,
        is_among_others: bool,
    ) -> Result<Judgement> {
        let mut is_slow = false;
        if let Some(judgement) = self.quickly(sandbox, case)? {
            if !self.depends_on_build(&judgement) {
                return Ok(judgement);
            }
            is_slow = judgement.ruling.verdict == Verdict::TimeLimit;
            self.alone(|| self.solution.exact())?;
        }
        let mut launch = self.solution.exact()?;
        if let Some(rival) = &self.rival {
            launch.program.clone_from(&rival.launch.program);
            launch.arguments.clone_from(&rival.launch.arguments);
            launch.inherits_env = rival.launch.inherits_env;
        }
        let mut judgement = self.timed(sandbox, case, &launch, is_among_others && !is_slow)?;
        if judgement.has_overflowed_stack
            && judgement.ruling.verdict == Verdict::RuntimeError
            && let Some(probed) =
                self.beside_others(|| causes::with_stack_probe(self.solution, &launch))
        {
            let stderr = self
                .beside_others(|| self.attempt(sandbox, case, probed))?
                .stderr;
            if let Some(explanation) = causes::overflowed_thread(&stderr) {
                judgement.ruling.explanation = explanation;
            }
        }
        Ok(judgement)
    }

    /// Beside other runs if it may be, and alone if it is slow there.
    fn timed(
        &self,
        sandbox: &mut Sandbox,
        case: &Case,
        launch: &Launch,
        may_share: bool,
    ) -> Result<Judgement> {
        if may_share {
            let mut shared = launch.clone();
            if !self.is_scored {
                shared.limits = hurried(shared.limits);
            }
            let judgement = self.beside_others(|| self.attempt(sandbox, case, shared))?;
            if judgement.ruling.verdict != Verdict::TimeLimit {
                return Ok(judgement);
            }
        }
        self.alone(|| self.attempt(sandbox, case, launch.clone()))
    }

    /// For a draft, which has only a quick build. `None` unless every build would fail so.
    pub fn certain_failure(&self, sandbox: &mut Sandbox, case: &Case) -> Result<Option<Judgement>> {
        let is_certain =
            |it: &Judgement| it.ruling.verdict.is_failure() && !self.depends_on_build(it);
        Ok(self.quickly(sandbox, case)?.filter(is_certain))
    }

    fn quickly(&self, sandbox: &mut Sandbox, case: &Case) -> Result<Option<Judgement>> {
        self.beside_others(|| {
            let quick = self.solution.quick();
            quick
                .map(|quick| self.attempt(sandbox, case, quick))
                .transpose()
        })
    }

    /// Whether the run may have met a limit, of time, memory or stack.
    fn depends_on_build(&self, judgement: &Judgement) -> bool {
        match judgement.ruling.verdict {
            Verdict::TimeLimit | Verdict::MemoryLimit => true,
            // Where reserving fails, a thread that cannot start is a panic.
            Verdict::RuntimeError => {
                judgement.has_crashed || self.solution.limits.writable.is_some()
            }
            _ => false,
        }
    }

    /// For work that must wait while a run is alone.
    pub fn beside_others<T>(&self, work: impl FnOnce() -> T) -> T {
        let _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    /// Has the solution write the answer to `input`. It may take ten times its time.
    pub fn answer(&self, sandbox: &mut Sandbox, input: &Path, answer: &Path) -> Result<()> {
        let mut launch = self.solution.exact()?;
        launch.limits.cpu *= 10;
        launch.limits.wall *= 10;
        let input = sandbox.cleaned(input, "clean.in")?;
        let Run {
            finished,
            output,
            failure,
        } = self.beside_others(|| self.run(sandbox, &input, launch))?;
        match failure {
            None => fs::rename(&output, answer).with_context(|| cannot_read(&output)),
            Some(ruling) => {
                let stderr = harmless(&self.solution.tidy(&finished.stderr));
                bail!(
                    "your own solution failed: {}\n{}",
                    ruling.explanation,
                    stderr.trim()
                )
            }
        }
    }

    fn attempt(&self, sandbox: &mut Sandbox, case: &Case, launch: Launch) -> Result<Judgement> {
        let case = Case {
            name: case.name.clone(),
            input: sandbox.cleaned(&case.input, "clean.in")?,
            answer: case.answer.clone(),
        };
        if let Some(interactor) = &self.method.interactor {
            return self.converse(sandbox, &case, launch, interactor);
        }
        let program = launch.program.clone();
        let Run {
            finished,
            output,
            failure,
        } = self.run(sandbox, &case.input, launch)?;
        let mut ruling = match failure {
            None => self.method.check(sandbox, &case, &output)?,
            Some(ruling) => ruling,
        };
        if ruling.verdict == Verdict::WrongAnswer
            && let Some(hint) = causes::mixed_printing(&program)
        {
            ruling.add_hint(hint);
        }
        if ruling.verdict.is_failure() && output.is_file() {
            ensure_room(&output)?;
        }
        Ok(self.judgement(&finished, ruling))
    }

    /// The file that the last run in `sandbox` wrote.
    pub fn output_in(&self, sandbox: &Sandbox) -> PathBuf {
        match &self.output_file {
            Some(name) if !self.method.is_interactive() => sandbox.path(FOLDER).join(&name.0),
            _ => sandbox.path("stdout"),
        }
    }

    fn run(&self, sandbox: &mut Sandbox, input: &Path, mut launch: Launch) -> Result<Run> {
        launch.folder = sandbox.empty_folder(FOLDER)?;
        let mut stdin = Some(input.to_owned());
        if let Some(name) = &self.input_file {
            let copy = launch.folder.join(&name.0);
            fs::copy(input, &copy).with_context(|| cannot_write(&copy))?;
            stdin = None;
        }
        let (output, limits) = (self.output_in(sandbox), launch.limits);
        let mut finished = sandbox.run(launch, stdin, sandbox.path("stdout"))?;
        if output
            .metadata()
            .is_ok_and(|file| file.len() > limits.output)
        {
            finished.exceeded = Some(Exceeded::Output);
        }
        let failure = match (
            verdict::of_failed_run(&finished, &limits, false),
            &self.output_file,
        ) {
            (Some(mut failure), _) => {
                if failure.verdict == Verdict::RuntimeError && self.input_file.is_some() {
                    failure.explanation += "; stdin is empty, as this problem has an `input-file`";
                }
                Some(failure)
            }
            (None, Some(name)) if !output.is_file() => {
                let explanation = format!("the solution did not write {}", name.0);
                Some(Ruling::new(Verdict::WrongAnswer, explanation))
            }
            (None, _) => None,
        };
        Ok(Run {
            finished,
            output,
            failure,
        })
    }

    fn converse(
        &self,
        sandbox: &mut Sandbox,
        case: &Case,
        mut launch: Launch,
        interactor: &Checker,
    ) -> Result<Judgement> {
        launch.folder = sandbox.empty_folder(FOLDER)?;
        let (output, limits) = (sandbox.file("stdout", b"")?, launch.limits);
        let dialogue = match interactor.as_tester() {
            None => sandbox.converse(launch, interactor.as_interactor(sandbox, case, &output)?)?,
            Some(tester) => {
                match sandbox.test(launch, tester, case.input.clone(), output.clone())? {
                    Tested {
                        tester,
                        run: Some(run),
                    } => Dialogue {
                        solution: run.solution,
                        interactor: tester,
                        interactor_ended_first: run.tester_gave_up,
                        transcript: run.transcript,
                    },
                    Tested { tester, run: None } => return Ok(unused_by(&tester)),
                }
            }
        };
        let ruling = interactor.ruling(sandbox, &dialogue.interactor);
        // Once the interactor has given up, the solution's crash or wait is only a consequence.
        let is_settled = dialogue.interactor_ended_first
            && ruling.verdict != Verdict::Accepted
            && dialogue.solution.exceeded != Some(Exceeded::Output);
        let ruling = match verdict::of_failed_run(&dialogue.solution, &limits, true) {
            Some(failure) if !is_settled => failure,
            _ => self.method.review(sandbox, case, &output, ruling)?,
        };
        Ok(Judgement {
            transcript: dialogue.transcript,
            ..self.judgement(&dialogue.solution, ruling)
        })
    }

    fn judgement(&self, finished: &Finished, ruling: Ruling) -> Judgement {
        Judgement {
            ruling,
            usage: finished.usage,
            has_crashed: matches!(finished.exit, Exit::Crash(_)),
            has_overflowed_stack: verdict::overflow_message(finished).is_some(),
            stderr: match &self.rival {
                Some(rival) => rival.stderr(finished),
                None => self.solution.tidy(&finished.stderr),
            },
            transcript: String::new(),
        }
    }
}

/// For a tester that did not see the solution through.
fn unused_by(tester: &Finished) -> Judgement {
    let (ending, said) = (tester.ending(), harmless(&tester.stderr));
    let explanation = format!("the tester did not run the solution to its end: {ending}\n{said}");
    Judgement {
        ruling: Ruling::new(Verdict::CheckerFailed, explanation),
        usage: Usage::default(),
        has_crashed: false,
        has_overflowed_stack: false,
        stderr: String::new(),
        transcript: String::new(),
    }
}

/// A solution whose output could not grow has not failed: the disk has.
fn ensure_room(output: &Path) -> Result<()> {
    let file = fs::File::options().write(true).open(output);
    let grow = |mut file: fs::File| {
        let length = file.seek(SeekFrom::End(0))?;
        file.write_all(b"\n")?;
        file.set_len(length)
    };
    match file.and_then(grow) {
        Err(error) if error.kind() != ErrorKind::PermissionDenied => {
            Err(error).with_context(|| cannot_write(output))
        }
        _ => Ok(()),
    }
}
