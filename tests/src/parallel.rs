//! Spreads one test's independent checks over the cores.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::{fmt, thread};

/// Runs every check, even after one has panicked, and then names all that did.
pub fn check_all<T: fmt::Debug + Sync>(subjects: &[T], check: impl Fn(&T) + Sync) {
    let pending = Mutex::new(subjects.iter());
    let failed = Mutex::new(Vec::new());
    let next = || pending.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(subject) = next() {
                    if catch_unwind(AssertUnwindSafe(|| check(subject))).is_err() {
                        failed.lock().unwrap().push(subject);
                    }
                }
            });
        }
    });
    let failed = failed.into_inner().unwrap();
    assert!(failed.is_empty(), "these failed: {failed:#?}");
}
