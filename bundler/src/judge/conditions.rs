//! How a solution is built and limited.

use crate::system::{Limits, MIB};
use crate::workspace::settings::{Memory, Settings, Stack};
use crate::workspace::task::Task;
use std::time::Duration;

const DEFAULT_TIME: Duration = Duration::from_secs(2);
const DEFAULT_MEMORY: u64 = 1024 * MIB;
/// Enough to start a program.
const SMALLEST_STACK: u64 = MIB / 8;
const OUTPUT: u64 = 128 * MIB;

/// How a solution is built and run.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub limits: Limits,
    pub debug: bool,
    /// Without the judge's marker.
    pub local: bool,
    /// The limits of a quick build, if one will do.
    pub quick: Option<Limits>,
}

impl Conditions {
    /// The exact build, with the problem's limits.
    pub fn of(task: &Task) -> Self {
        Self {
            limits: Self::limits(task),
            debug: task.settings.debug,
            local: false,
            quick: None,
        }
    }

    fn limits(task: &Task) -> Limits {
        let Settings {
            time_limit,
            memory_limit,
            ..
        } = task.settings;
        let cpu = time_limit.map_or(DEFAULT_TIME, |limit| limit.0);
        let memory = memory_limit.map_or(DEFAULT_MEMORY, |limit| limit.bytes);
        let stack = match task.profile.stack {
            Some(Stack::Limited(size)) => size.bytes,
            // The memory limit is met first.
            Some(Stack::Unlimited) => 2 * memory + 64 * MIB,
            None => memory,
        };
        let wall = cpu + cpu.max(Duration::from_secs(1));
        let (reservable, writable) = match task.profile.memory {
            // A program may reserve far more than it touches, as for a thread's stack.
            Memory::Resident => (memory + stack + 4096 * MIB, None),
            // As DMOJ does it, with room for code and libraries.
            Memory::Reserved => (memory + 64 * MIB, Some(memory)),
        };
        Limits {
            cpu,
            wall,
            memory,
            reservable: Some(reservable),
            writable,
            stack,
            output: OUTPUT,
        }
    }

    /// A quick build inlines a little differently, so its verdict stands only far within the limits.
    pub fn with_quick_verdicts(self) -> Self {
        let limits = self.limits;
        let cautious = Limits {
            memory: limits.memory / 4 * 3,
            writable: limits.writable.map(|bytes| bytes / 4 * 3),
            // Inlining can make each frame of a recursion many times as large.
            stack: (limits.stack / 256)
                .max(SMALLEST_STACK)
                .min(limits.stack / 4),
            ..hurried(limits)
        };
        Self {
            quick: Some(cautious),
            ..self
        }
    }
}

/// Stops a run once it needs over half its time.
pub fn hurried(limits: Limits) -> Limits {
    Limits {
        cpu: limits.cpu / 2,
        wall: limits.wall / 4,
        ..limits
    }
}
