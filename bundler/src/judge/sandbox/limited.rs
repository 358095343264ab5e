//! One child, watched until it ends or exceeds a limit.

use super::capture::Capture;
use super::job::{Exceeded, Finished, Launch};
use crate::system::{Limits, MIB, Process, Usage};
use anyhow::{Context, Result};
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Set when nobody waits for results any more.
pub static ABANDONED: AtomicBool = AtomicBool::new(false);

const POLL: Duration = Duration::from_millis(5);

/// Lets a program whose stack is as large as its memory limit live to report a stack overflow.
const MEMORY_GRACE: u64 = 16 * MIB;

pub struct Limited {
    pub child: Child,
    process: Process,
    limits: Limits,
    started: Instant,
    stderr: Capture,
}

/// A child that has ended, though an orphan of its may still hold its stderr open.
pub struct Ended {
    finished: Finished,
    stderr: Capture,
}

impl Limited {
    pub fn start(launch: &Launch, stdin: Stdio, stdout: Stdio) -> Result<Self> {
        let mut command = launch.command();
        command.stdin(stdin).stdout(stdout).stderr(Stdio::piped());
        let (process, mut child) = Process::spawn(&mut command, launch.limits)
            .with_context(|| format!("cannot run `{}`", launch.program.display()))?;
        let stderr = Capture::new(child.stderr.take().context("stderr is piped")?);
        Ok(Self {
            child,
            process,
            limits: launch.limits,
            started: Instant::now(),
            stderr,
        })
    }

    /// `printed` tells how many bytes it has printed, and `excused` how much of the wall time so far was our doing.
    pub fn wait(self, printed: impl Fn() -> u64, excused: impl Fn() -> Duration) -> Result<Ended> {
        self.wait_then(printed, excused, || ())
    }

    /// If it ends by itself, `linger` runs before what it has started is killed.
    pub fn wait_then(
        mut self,
        printed: impl Fn() -> u64,
        excused: impl Fn() -> Duration,
        linger: impl FnOnce(),
    ) -> Result<Ended> {
        let limits = self.limits;
        let lenient = Limits {
            memory: limits.memory + MEMORY_GRACE,
            ..limits
        };
        let mut stopped_for = None;
        let mut peak = 0;
        while stopped_for.is_none() && !self.process.wait(POLL)? {
            self.stderr.keep_draining();
            let usage = self.process.usage();
            peak = usage.memory.max(peak);
            let is_late = self.started.elapsed() > limits.wall + usage.starved + excused()
                || ABANDONED.load(Ordering::Relaxed);
            stopped_for =
                exceeded(&lenient, &usage, printed()).or(is_late.then_some(Exceeded::Wall));
        }
        if stopped_for.is_none() {
            linger();
        }
        let (exit, mut usage) = self.process.finish()?;
        // Wine forgets the memory of a process that has ended.
        usage.memory = usage.memory.max(peak);
        let exceeded = stopped_for.or_else(|| exceeded(&limits, &usage, printed()));
        let finished = Finished {
            exit,
            exceeded,
            usage,
            stderr: String::new(),
        };
        Ok(Ended {
            finished,
            stderr: self.stderr,
        })
    }
}

impl Ended {
    pub fn finished(self) -> Finished {
        Finished {
            stderr: self.stderr.finish(),
            ..self.finished
        }
    }
}

fn exceeded(limits: &Limits, usage: &Usage, printed: u64) -> Option<Exceeded> {
    if printed > limits.output {
        Some(Exceeded::Output)
    } else if usage.memory > limits.memory {
        Some(Exceeded::Memory)
    } else {
        (usage.cpu > limits.cpu).then_some(Exceeded::Cpu)
    }
}
