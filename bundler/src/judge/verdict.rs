//! What the judge says about a case.

use crate::judge::sandbox::{Exceeded, Outcome};
use crate::system::{Limits, MIB, Usage};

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

pub struct Judgement {
    pub verdict: Verdict,
    pub usage: Usage,
    /// One line, then any detail.
    pub explanation: String,
    pub stderr: String,
    pub transcript: String,
}

/// The verdict and its reason, unless the program ended well.
pub fn of_failed_run(
    outcome: &Outcome,
    limits: &Limits,
    is_interactive: bool,
) -> Option<(Verdict, String)> {
    if outcome.code() == Some(0) {
        return None;
    }
    // Rust's runtime says why it aborts. A panic or an exit is never taken for that.
    let aborted_with = |words| {
        matches!(outcome.exit, crate::system::Exit::Crash(_))
            && outcome
                .stderr
                .lines()
                .rev()
                .take(64)
                .any(|line| line.contains(words))
    };
    Some(match outcome.exceeded {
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
        _ if aborted_with("has overflowed its stack") => (
            Verdict::RuntimeError,
            format!(
                "stack overflow; the main thread has {} MB",
                limits.stack / MIB
            ),
        ),
        Some(Exceeded::Memory) => (
            Verdict::MemoryLimit,
            format!("over {} MB", limits.memory / MIB),
        ),
        None if aborted_with("memory allocation of ") => {
            (Verdict::MemoryLimit, "an allocation failed".to_owned())
        }
        None => (Verdict::RuntimeError, outcome.ending()),
    })
}
