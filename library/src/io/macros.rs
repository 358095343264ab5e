//! What [`print!`](super::print) and [`println!`](super::println) do.

use super::stream::{Io, STANDARD};
use super::writer::{Text, BLOCK, QUEUE};
use std::{fmt, sync::Once};

/// The text goes to the queue at once, so it keeps its order among threads.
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
/// by name, as in `stream`. On Windows it serves only a return from `main`.
fn flush_at_exit() {
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    // SAFETY: it is a plain call to C.
    unsafe {
        std::arch::asm!("call atexit", in("rdi") super::stream::at_exit, clobber_abi("C"));
    }
    #[cfg(all(windows, target_arch = "x86_64"))]
    // SAFETY: it is a plain call to C.
    unsafe {
        std::arch::asm!("sub rsp, 32; call atexit; add rsp, 32", in("rcx") super::stream::at_exit, clobber_abi("C"));
    }
}
