//! Tells the user what a long wait is for.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_millis(700);

/// The lines of work in progress. Threads that wait for the same thing share one.
static SHOWN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// Prints a status line only if `work` turns out to be slow.
pub fn announced<T>(verb: &str, subject: &str, work: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        let (_working, finished) = channel::<()>();
        // The work goes on even if no thread can be had for the line.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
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

/// With `-v`, shows how long a stage took.
pub fn timed<T>(stage: &str, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = work();
    log::debug!("{stage} took {} ms", started.elapsed().as_millis());
    result
}
