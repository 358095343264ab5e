//! How a solution is built and limited.

use crate::system::{Limits, MIB};
use crate::workspace::settings::{Megabytes, Memory, Seconds, Stack};
use crate::workspace::task::Task;
use std::time::Duration;

const DEFAULT_TIME: Duration = Duration::from_secs(2);
const DEFAULT_MEMORY: u64 = 1024 * MIB;
const OUTPUT: u64 = 128 * MIB;

/// What the command line has decided about a solution.
#[derive(Clone, Copy)]
pub struct Plan {
    pub limits: Limits,
    pub debug: bool,
    /// Without the judge's marker.
    pub local: bool,
    /// The limits of a quick build, if one will do.
    pub quick: Option<Limits>,
}

/// The flags that choose a build, where any will do.
#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct BuildOptions {
    /// Build without the judge's marker, so that local debugging code runs
    #[arg(long)]
    pub local: bool,
    /// Always use the judge's exact build, never a quick one
    #[arg(long)]
    pub exact: bool,
}

#[derive(Default, clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunOptions {
    /// CPU time for one case [default: the problem's, else 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,
    /// Peak memory for one case [default: the problem's, else 1024]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<Megabytes>,
    /// Add overflow checks, debug assertions and a backtrace
    #[arg(long)]
    pub debug: bool,
}

impl RunOptions {
    /// With the problem's own limits.
    pub fn with_debug(debug: bool) -> Self {
        Self {
            debug,
            ..Self::default()
        }
    }

    /// For the judge's exact build.
    pub fn plan(&self, task: &Task) -> Plan {
        Plan {
            limits: self.limits(task),
            debug: self.debug,
            local: false,
            quick: None,
        }
    }

    fn limits(&self, task: &Task) -> Limits {
        let cpu = self
            .time_limit
            .or(task.settings.time_limit)
            .map_or(DEFAULT_TIME, |limit| limit.0);
        let memory = self
            .memory_limit
            .or(task.settings.memory_limit)
            .map_or(DEFAULT_MEMORY, |limit| limit.bytes);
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
}

impl Plan {
    /// A quick build inlines a little differently, so its verdict stands only far within the limits.
    pub fn with_quick_verdicts(self) -> Self {
        let limits = self.limits;
        let cautious = Limits {
            memory: limits.memory / 4 * 3,
            writable: limits.writable.map(|bytes| bytes / 4 * 3),
            stack: limits.stack / 4,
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
