//! How a command ended.

use crate::system::terminal;
use anyhow::Result;

/// The exit status. The worst of several is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    Failed = 1,
    Broken = 2,
}

impl Status {
    /// Prints an error, so that the other problems can go on.
    pub fn of(outcome: Result<Self>) -> Self {
        outcome.unwrap_or_else(|error| {
            terminal::error(&error);
            Self::Broken
        })
    }
}
