//! Notices a program that prints through two buffers, so that its lines can change places.

use std::path::Path;

/// Parts of two functions' symbols. The linker keeps each only in a program that prints that way.
const STD_PRINT: &[u8] = b"2io5stdio6_print";
const BUFFERED_PRINT: &[u8] = b"6Output9take_turn";

/// A hint for a wrong answer.
pub fn mixed_printing(executable: &Path) -> Option<&'static str> {
    let bytes = std::fs::read(executable).ok()?;
    let has = |symbol| memchr::memmem::find(&bytes, symbol).is_some();
    (has(STD_PRINT) && has(BUFFERED_PRINT)).then_some(
        "std's `println!` is mixed with `Io`, so lines may be out of order. Import `io::{print, println}` from the library, as the template does.",
    )
}
