//! Tells the user what a long wait is for.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_millis(700);

/// The lines of work in progress. Threads that wait for the same thing share one.
static SHOWN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// Prints a status line only if `work` turns out to be slow.
pub fn announced<T>(verb: &str, subject: &str, work: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        let (_working, finished) = channel::<()>();
        scope.spawn(move || {
            let is_slow = finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout);
            if is_slow && SHOWN.lock().is_ok_and(|mut it| it.insert(subject.into())) {
                log::info!(target: verb, "{subject}");
                finished.recv().ok();
                SHOWN.lock().map(|mut it| it.remove(subject)).ok();
            }
        });
        work()
    })
}
