//! Everything that differs between operating systems. Each implementation has the same items.

pub mod files;
#[cfg(test)]
pub mod fuzzing;
pub mod parallel;
pub mod terminal;

#[cfg(unix)]
#[path = "unix.rs"]
mod implementation;
#[cfg(windows)]
#[path = "windows.rs"]
mod implementation;

pub use implementation::{
    PYTHON, Process, TERMINAL, adopt_orphans, copy_to_desktop, detach, kill_orphans, stack_flags,
};

use serde::{Deserialize, Serialize};
use std::io::{self, Write};
use std::process::{Command, Stdio};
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

/// Runs a program on `text`, and tells whether it took all of it and succeeded.
pub fn feed(command: &mut Command, text: &str) -> io::Result<bool> {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let stdin = child.stdin.take();
    let written = stdin.is_some_and(|mut stdin| stdin.write_all(text.as_bytes()).is_ok());
    Ok(child.wait()?.success() && written)
}

#[cfg(any(windows, target_os = "macos"))]
fn copy_natively(text: &str) -> anyhow::Result<()> {
    Ok(arboard::Clipboard::new()?.set_text(text)?)
}
