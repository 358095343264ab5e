//! Tells the user what a long wait is for.

use crate::system::terminal;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_millis(700);

/// Prints a status line only if `work` turns out to be slow.
pub fn announced<T>(verb: &str, subject: &str, work: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        let (_working, finished) = channel::<()>();
        scope.spawn(move || {
            if finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                terminal::status(verb, subject);
            }
        });
        work()
    })
}
