//! The source, the sink and their buffers.
//!
//! A lock for each value would triple the time of printing. So each thread has buffers of its own,
//! which all its `Io`s share. Threads take a lock only to send output, and to hand the input over.
//!
//! A thread's `STANDARD` is dropped, and so flushed, when the thread ends or calls `process::exit`.
//! Windows does not promise that at an exit, and wine does not do it. So there it is also flushed by the
//! callback of a fiber-local slot. The system is called by name, as no `extern` block compiles both on
//! Rust 1.75 and in edition 2024.

use std::cell::{RefCell, RefMut};
use std::{io::Read, io::Write, mem, rc::Rc, sync::Mutex};

/// Buffered input and output. Reading and printing cost O(1) a byte.
///
/// Tokens are separated by any bytes up to the space, and a leading byte order mark is skipped.
/// Missing or malformed input panics with what was expected. Output is sent before waiting for
/// input, so interactive problems need no more care. It is also sent on drop, and at
/// `std::process::exit`. Beside it, use the library's [`println!`](super::println), not std's.
///
/// ```
/// use library::io::Io;
///
/// let mut output = Vec::new();
/// let mut io = Io::over("2 abc\r\n10 -20".as_bytes(), &mut output);
/// let (n, word): (usize, String) = io.read();
/// let values: Vec<i64> = io.read_vec(n);
/// io.print((word, values));
/// drop(io);
/// assert_eq!(output, b"abc 10 -20\n");
/// ```
pub struct Io<'a>(Rc<RefCell<Buffers<'a>>>);

pub struct Buffers<'a> {
    pub source: Box<dyn Read + 'a>,
    pub sink: Box<dyn Write + 'a>,
    pub input: Input,
    pub output: Vec<u8>,
    pub is_standard: bool,
}

/// `bytes[start..end]` is unread.
#[derive(Default)]
pub struct Input {
    pub bytes: Vec<u8>,
    pub start: usize,
    pub end: usize,
}

impl Input {
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }
}

/// Standard input's buffer, or `None` while a thread has it.
pub static RELEASED: Mutex<Option<Input>> = Mutex::new(Some(Input {
    bytes: Vec::new(),
    start: 0,
    end: 0,
}));

thread_local!(pub static STANDARD: Io<'static> = {
    #[cfg(all(windows, target_arch = "x86_64"))]
    // SAFETY: two plain calls.
    unsafe {
        std::arch::asm!(
            "sub rsp, 32; call FlsAlloc; mov ecx, eax; mov edx, 1; call FlsSetValue; add rsp, 32",
            in("rcx") at_exit,
            clobber_abi("C"),
        );
    }
    standard()
});

/// Dropping an `Io` sends what is buffered.
#[allow(dead_code)]
pub extern "C" fn at_exit() {
    Io::new();
}

/// `Stdout` would cut blocks at line ends, so on Unix they go straight to its descriptor.
fn standard<'a>() -> Io<'a> {
    #[cfg(unix)]
    // SAFETY: it is never closed.
    let sink: &mut std::fs::File =
        Box::leak(Box::new(unsafe { std::os::fd::FromRawFd::from_raw_fd(1) }));
    #[cfg(not(unix))]
    let sink = std::io::stdout();
    let io = Io::over(std::io::stdin(), sink);
    io.buffers().is_standard = true;
    io
}

impl<'a> Io<'a> {
    /// Standard input and output. Make as many as you like: they share their buffers. O(1).
    ///
    /// ```
    /// library::io::Io::new().print("YES");
    /// ```
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        // SAFETY: no source or sink is replaced.
        let share = |io: &Io| unsafe { mem::transmute::<Io, Self>(Io(io.0.clone())) };
        STANDARD.try_with(share).unwrap_or_else(|_| standard())
    }

    /// Any source and sink, such as files. O(1).
    ///
    /// ```
    /// let mut io = library::io::Io::over("42".as_bytes(), std::io::sink());
    /// assert_eq!(io.read::<u8>(), 42);
    /// ```
    pub fn over(source: impl Read + 'a, sink: impl Write + 'a) -> Self {
        Self(Rc::new(RefCell::new(Buffers {
            source: Box::new(source),
            sink: Box::new(sink),
            input: Input::default(),
            output: Vec::new(),
            is_standard: false,
        })))
    }

    /// No code of the user's may run while they are borrowed, as it may print.
    #[inline]
    pub(crate) fn buffers(&self) -> RefMut<'_, Buffers<'a>> {
        self.0.borrow_mut()
    }
}

/// The last `Io` of a thread, beside its `STANDARD`, leaves the input to other threads.
impl Drop for Io<'_> {
    fn drop(&mut self) {
        let buffers = &mut *self.buffers();
        if buffers.is_standard && !buffers.input.bytes.is_empty() && Rc::strong_count(&self.0) < 3 {
            *RELEASED.lock().unwrap() = Some(mem::take(&mut buffers.input));
        }
        buffers.send(1);
    }
}
