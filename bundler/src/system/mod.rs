//! Everything that differs between operating systems. Each implementation has the same items.

pub mod files;
#[cfg(test)]
pub mod fuzzing;
mod handover;
mod heap;
mod limits;
pub mod parallel;
pub mod terminal;

#[cfg(unix)]
#[path = "unix.rs"]
mod implementation;
#[cfg(windows)]
#[path = "windows.rs"]
mod implementation;

pub use handover::feed;
pub use heap::grow_heap_in_large_steps;
pub use implementation::{
    END_OF_INPUT, PYTHON, Process, TERMINAL, adopt_orphans, copy_to_desktop, detach, exit_of,
    kill_orphans, limit_memory, linker_stack_flag,
};
pub use limits::{Exit, Limits, MIB, Usage};
