//! One child, watched until it ends or exceeds a limit.

use super::capture::Capture;
use super::{Exceeded, Launch, Outcome};
use crate::system::{Limits, MIB, Process, Usage};
use anyhow::{Context, Result};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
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
    outcome: Outcome,
    stderr: Capture,
}

impl Limited {
    pub fn start(launch: &Launch, stdin: Stdio, stdout: Stdio) -> Result<Self> {
        let mut command = Command::new(&launch.program);
        command
            .args(&launch.arguments)
            .envs(launch.env.iter().cloned())
            .current_dir(&launch.folder);
        command.stdin(stdin).stdout(stdout).stderr(Stdio::piped());
        let (process, mut child) = Process::spawn(&mut command, launch.limits)
            .with_context(|| format!("cannot run `{}`", launch.program.display()))?;
        let stderr = Capture::drain(child.stderr.take().context("stderr is piped")?);
        Ok(Self {
            child,
            process,
            limits: launch.limits,
            started: Instant::now(),
            stderr,
        })
    }

    /// `output` is the file whose size is limited. `excused` tells how much of the wall time so far was our doing.
    pub fn wait(
        self,
        output: Option<&Path>,
        excused: impl Fn() -> Duration + Send,
    ) -> Result<Ended> {
        let (running, ended) = mpsc::channel();
        let (process, limits, started) = (&self.process, self.limits, self.started);
        let elapsed = move || started.elapsed().saturating_sub(excused());
        let stopped_for = std::thread::scope(|scope| {
            let watcher = scope.spawn(move || watch(process, limits, elapsed, output, &ended));
            let waited = process.wait();
            drop(running);
            waited.map(|()| watcher.join().unwrap_or_default())
        })?;
        let (exit, usage) = self.process.finish()?;
        let exceeded = stopped_for.or_else(|| exceeded(&limits, &usage, output));
        let outcome = Outcome {
            exit,
            exceeded,
            usage,
            stderr: String::new(),
        };
        Ok(Ended {
            outcome,
            stderr: self.stderr,
        })
    }
}

impl Ended {
    pub fn outcome(self) -> Outcome {
        Outcome {
            stderr: self.stderr.finish(),
            ..self.outcome
        }
    }
}

fn watch(
    process: &Process,
    mut limits: Limits,
    elapsed: impl Fn() -> Duration,
    output: Option<&Path>,
    ended: &Receiver<()>,
) -> Option<Exceeded> {
    limits.memory += MEMORY_GRACE;
    while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
        let usage = process.usage();
        let is_late = elapsed() > limits.wall + usage.starved || ABANDONED.load(Ordering::Relaxed);
        if let Some(limit) = exceeded(&limits, &usage, output).or(is_late.then_some(Exceeded::Wall))
        {
            process.kill();
            return Some(limit);
        }
    }
    None
}

fn exceeded(limits: &Limits, usage: &Usage, output: Option<&Path>) -> Option<Exceeded> {
    if output.is_some_and(|path| path.metadata().is_ok_and(|file| file.len() > limits.output)) {
        Some(Exceeded::Output)
    } else if usage.memory > limits.memory {
        Some(Exceeded::Memory)
    } else {
        (usage.cpu > limits.cpu).then_some(Exceeded::Cpu)
    }
}
