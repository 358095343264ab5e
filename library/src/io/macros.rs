//! `print!` and `println!` into the buffer of [`Io::new`](super::Io::new).
//!
//! They are exported under other names, or `use library::*` would clash with std's.

use super::stream::{Io, STANDARD};
use super::writer::{Text, BLOCK, QUEUE};
use std::{fmt, sync::Once};

/// As std's `print!`, into the buffer of [`Io::new`](crate::io::Io::new). So it keeps its order
/// with `Io`, and makes no system call for each line. O(1) a byte.
///
/// ```
/// use library::io::{print, Io};
///
/// print!("Case #{}: ", 1);
/// Io::new().print([2, 3]); // Case #1: 2 3
/// ```
#[doc(inline)]
pub use crate::__print as print;

/// [`print!`] and a line end.
///
/// ```
/// use library::io::println;
///
/// println!("{:.1}", 2.5);
/// ```
#[doc(inline)]
pub use crate::__println as println;

#[doc(hidden)]
#[macro_export]
macro_rules! __print {
    ($($text:tt)*) => {
        $crate::io::print_fmt(::std::format_args!($($text)*), b"")
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __println {
    () => {
        $crate::__println!("")
    };
    ($($text:tt)*) => {
        $crate::io::print_fmt(::std::format_args!($($text)*), b"\n")
    };
}

/// What the macros call. Their text goes to the queue at once, so it keeps its order among threads.
#[doc(hidden)]
pub fn print_fmt(text: fmt::Arguments, end: &[u8]) {
    static FIRST: Once = Once::new();
    FIRST.call_once(flush_at_exit);
    let print = |io: &Io| {
        fmt::write(&mut Text(io), text).expect("cannot format");
        io.put(end);
        let (mut buffers, mut queue) = (io.buffers(), QUEUE.lock().unwrap());
        queue.append(&mut buffers.output);
        if queue.len() >= BLOCK {
            drop(queue);
            buffers.send(1);
        }
    };
    STANDARD
        .try_with(print)
        .unwrap_or_else(|_| print(&Io::new()));
}

/// The thread that exits may never have printed, and then has no `Io` to drop. C's `atexit` is called
/// by name, as no `extern` block compiles both on Rust 1.75 and in edition 2024.
fn flush_at_exit() {
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    {
        extern "C" fn flush() {
            super::stream::standard();
        }
        // SAFETY: it is a plain call to C.
        unsafe { std::arch::asm!("call atexit", in("rdi") flush, clobber_abi("C")) }
    }
}
