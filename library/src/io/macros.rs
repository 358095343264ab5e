//! What [`print!`](super::print) and [`println!`](super::println) do.

use super::stream::{Io, STANDARD};
use super::writer::{BLOCK, QUEUE};
use std::{fmt, sync::Once};

/// The text goes to the queue at once, so it keeps its order among threads.
#[doc(hidden)]
pub fn print_fmt(text: fmt::Arguments, end: &[u8]) {
    static FIRST: Once = Once::new();
    FIRST.call_once(flush_at_exit);
    let print = |mut io: &Io| {
        fmt::write(&mut io, text).expect("cannot format");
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
