//! What the judge says about a case.

use super::sandbox::{Exceeded, Finished};
use crate::system::{Exit, Limits, MIB, Usage};
use crate::workspace::results::Score;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    CompileError,
    NoAnswer,
    CheckerFailed,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::CompileError => "CE",
            Self::NoAnswer => "NA",
            Self::CheckerFailed => "FAIL",
        }
    }

    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::NoAnswer)
    }
}

/// A verdict and its grounds.
pub struct Ruling {
    pub verdict: Verdict,
    /// One line, then any detail.
    pub explanation: String,
    /// What a testlib checker gave.
    pub points: Option<Score>,
    /// What a scorer gave.
    pub score: Option<Score>,
}

impl Ruling {
    pub fn new(verdict: Verdict, explanation: impl Into<String>) -> Self {
        Self {
            verdict,
            explanation: explanation.into(),
            points: None,
            score: None,
        }
    }

    pub fn add_hint(&mut self, hint: &str) {
        self.explanation = format!("{}\n{hint}", self.explanation.trim_end());
    }
}

pub struct Judgement {
    pub ruling: Ruling,
    pub usage: Usage,
    /// It was ended by a signal or an exception, not by a panic or an exit.
    pub has_crashed: bool,
    pub has_overflowed_stack: bool,
    pub stderr: String,
    pub transcript: String,
}

/// The verdict and its reason, unless the program ended well.
pub fn of_failed_run(finished: &Finished, limits: &Limits, is_interactive: bool) -> Option<Ruling> {
    if finished.code() == Some(0) {
        return None;
    }
    let overflow = overflow_message(finished);
    let reserving = match limits.writable {
        Some(bytes) => format!(
            "; this judge limits reserved memory, threads' stacks included, to {} MB",
            bytes / MIB
        ),
        None => String::new(),
    };
    // A thread whose stack cannot be reserved fails with this error.
    let was_refused = finished.stderr.contains("kind: WouldBlock")
        || finished.stderr.contains("kind: OutOfMemory");
    let (verdict, explanation) = match finished.exceeded {
        Some(Exceeded::Output) => (
            Verdict::OutputLimit,
            format!("printed over {} MiB", limits.output / MIB),
        ),
        Some(Exceeded::Cpu) => (
            Verdict::TimeLimit,
            format!("over {} s of CPU time", limits.cpu.as_secs_f64()),
        ),
        Some(Exceeded::Wall) => {
            let hint = if is_interactive {
                ": is each query flushed?"
            } else {
                ""
            };
            (
                Verdict::TimeLimit,
                format!("still waiting after {} s{hint}", limits.wall.as_secs_f64()),
            )
        }
        _ if overflow.is_some() => {
            let size = match overflow.is_some_and(|line| line.contains("thread 'main'")) {
                true => format!("the main thread has {} MB", limits.stack / MIB),
                false => "a spawned thread has 2 MB, unless `stack_size` gives it more".to_owned(),
            };
            (Verdict::RuntimeError, format!("stack overflow; {size}"))
        }
        Some(Exceeded::Memory) => (
            Verdict::MemoryLimit,
            format!("over {} MB", limits.memory / MIB),
        ),
        None if abort_message(finished, "memory allocation of ").is_some() => (
            Verdict::MemoryLimit,
            format!("an allocation failed{reserving}"),
        ),
        None if was_refused => (Verdict::RuntimeError, finished.ending() + &reserving),
        None => (Verdict::RuntimeError, finished.ending()),
    };
    Some(Ruling::new(verdict, explanation))
}

pub fn overflow_message(finished: &Finished) -> Option<&str> {
    abort_message(finished, "has overflowed its stack")
}

/// Rust's runtime says why it aborts. A panic or an exit is never taken for that.
fn abort_message<'a>(finished: &'a Finished, words: &str) -> Option<&'a str> {
    let mut last_lines = finished.stderr.lines().rev().take(64);
    let message = last_lines.find(|line| line.contains(words));
    message.filter(|_| matches!(finished.exit, Exit::Crash(_)))
}
