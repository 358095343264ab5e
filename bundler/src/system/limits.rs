//! What a program may use, what it used, and how it ended.

use serde::{Deserialize, Serialize};
use std::time::Duration;

pub const MIB: u64 = 1 << 20;

/// Sizes are in bytes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    /// Where allocations start to fail, touched or not. macOS has no such limit.
    pub reservable: Option<u64>,
    /// The same for writable memory outside the main stack. Only Linux has this limit.
    pub writable: Option<u64>,
    pub stack: u64,
    pub output: u64,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    /// Resident bytes; the peak, once the process has ended.
    pub memory: u64,
    /// Time spent waiting for a core, where the system tells.
    pub starved: Duration,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    /// The name of a signal or an exception.
    Crash(String),
}

impl std::fmt::Display for Exit {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Code(code) => write!(formatter, "exit status {code}"),
            Self::Crash(name) => write!(formatter, "killed by {name}"),
        }
    }
}
