//! Notices a program that prints through two buffers, so that its lines can change places.

use memchr::memmem;
use std::path::Path;

/// The parts of two functions' symbols. The linker keeps each only in a program that prints that way.
const STD_PRINT: [&str; 2] = ["2io5stdio6", "_print"];
const BUFFERED_PRINT: [&str; 2] = ["Buffers", "9take_turn"];

/// A hint for a wrong answer.
pub fn mixed_printing(executable: &Path) -> Option<&'static str> {
    let bytes = std::fs::read(executable).ok()?;
    let has = |[owner, function]: [&str; 2]| {
        memmem::find_iter(&bytes, function).any(|at| {
            let start = memchr::memrchr(0, &bytes[..at]).unwrap_or(0);
            memmem::find(&bytes[start..at], owner.as_bytes()).is_some()
        })
    };
    (has(STD_PRINT) && has(BUFFERED_PRINT)).then_some(
        "std's `println!` is mixed with `Io`, so lines may be out of order. Import `io::{print, println}` from the library, as the template does.",
    )
}
