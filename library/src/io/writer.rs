//! The ways to print, and how the output buffer is sent on.

use super::integer::Integer;
use super::stream::{Buffers, Io};
use super::writable::{write_spaced, Writable};
use std::{fmt, io::Write, sync::Mutex};

/// Files take whole blocks of this size in half the time of ragged ones.
pub const BLOCK: usize = 1 << 17;

/// What the macros of any thread have printed. Its lock is held while standard output is written.
pub static QUEUE: Mutex<Vec<u8>> = Mutex::new(Vec::new());

impl Io<'_> {
    /// Prints a value and a line end. The parts of a tuple, slice, vector, deque or set are
    /// separated by spaces. Panics if the sink fails. O(1) a byte.
    ///
    /// ```
    /// let mut output = Vec::new();
    /// library::io::Io::over(std::io::empty(), &mut output).print(("?", [1, 2]));
    /// assert_eq!(output, b"? 1 2\n");
    /// ```
    pub fn print(&mut self, value: impl Writable) {
        value.write_to(self);
        self.put(b"\n");
    }

    /// Prints the values of an iterator on one line, as [`print`](Self::print) does for a slice.
    /// Panics if the sink fails. O(1) a byte.
    ///
    /// ```
    /// let mut output = Vec::new();
    /// library::io::Io::over(std::io::empty(), &mut output).print_all((1..4).map(|i| i * i));
    /// assert_eq!(output, b"1 4 9\n");
    /// ```
    pub fn print_all(&mut self, values: impl IntoIterator<Item = impl Writable>) {
        write_spaced(values, self);
        self.put(b"\n");
    }

    /// [`print`](Self::print) for a slice of integers or residues, by vector instructions, for a
    /// larger bundle. With AVX2 it is about three times as fast on values from 0 to 2^32 - 1.
    /// Panics if the sink fails. O(1) a byte.
    ///
    /// ```
    /// let mut output = Vec::new();
    /// library::io::Io::over(std::io::empty(), &mut output).print_integers(&[3, -1, 4]);
    /// assert_eq!(output, b"3 -1 4\n");
    /// ```
    pub fn print_integers<T: Integer>(&mut self, values: &[T]) {
        #[cfg(all(target_arch = "x86_64", feature = "vector-io"))]
        let values = super::format::print_most(self, values);
        self.print(values);
    }

    /// Prints bytes as a line of text, where [`print`](Self::print) would show their numbers.
    /// Panics if the sink fails. O(1) a byte.
    ///
    /// ```
    /// let mut output = Vec::new();
    /// library::io::Io::over(std::io::empty(), &mut output).print_bytes(b"abba");
    /// assert_eq!(output, b"abba\n");
    /// ```
    pub fn print_bytes(&mut self, text: impl AsRef<[u8]>) {
        self.put(text.as_ref());
        self.put(b"\n");
    }

    /// Prints each value on its own line, such as a matrix's rows. Panics if the sink fails.
    /// O(1) a byte.
    ///
    /// ```
    /// let mut output = Vec::new();
    /// library::io::Io::over(std::io::empty(), &mut output).print_lines([[1, 2], [3, 4]]);
    /// assert_eq!(output, b"1 2\n3 4\n");
    /// ```
    pub fn print_lines(&mut self, values: impl IntoIterator<Item = impl Writable>) {
        for value in values {
            self.print(value);
        }
    }

    /// Prints each row of bytes as a line of text. Panics if the sink fails. O(1) a byte.
    ///
    /// ```
    /// let mut output = Vec::new();
    /// library::io::Io::over(std::io::empty(), &mut output).print_grid([b"#.", b".#"]);
    /// assert_eq!(output, b"#.\n.#\n");
    /// ```
    pub fn print_grid(&mut self, rows: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        for row in rows {
            self.print_bytes(row);
        }
    }

    /// Lets `write!` and `writeln!` print here, with no import and no `unwrap`. Panics if the sink
    /// fails. O(1) a byte.
    ///
    /// ```
    /// let mut output = Vec::new();
    /// writeln!(library::io::Io::over(std::io::empty(), &mut output), "{:.2}", 0.5);
    /// assert_eq!(output, b"0.50\n");
    /// ```
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        fmt::write(&mut Text(self), text).expect("cannot format");
    }

    /// Sends on all that was printed. Panics if the sink fails. O(1) a byte.
    ///
    /// ```
    /// let mut io = library::io::Io::new();
    /// io.print(-1);
    /// io.flush();
    /// std::println!("after the -1");
    /// ```
    pub fn flush(&mut self) {
        self.buffers().send(1);
    }

    #[inline]
    pub(crate) fn put(&self, bytes: &[u8]) {
        let mut buffers = self.buffers();
        buffers.output.extend_from_slice(bytes);
        if buffers.output.len() >= BLOCK {
            buffers.take_turn();
        }
    }
}

/// It borrows the buffers for one piece at a time, as a `Display` may itself print.
pub struct Text<'i, 'a>(pub &'i Io<'a>);

impl fmt::Write for Text<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.put(text.as_bytes());
        Ok(())
    }
}

impl Buffers<'_> {
    /// ladder looks for this symbol, to learn whether a program prints with the library.
    #[cold]
    #[inline(never)]
    fn take_turn(&mut self) {
        self.send(BLOCK);
    }

    /// Sends what std's macros have left, then the queue, and then the output in whole `unit`s.
    /// It names the trait of `flush`, so that a bundle need not keep [`Io::flush`].
    pub fn send(&mut self, unit: usize) {
        let mut queue = None;
        if self.is_standard {
            let _ = Write::flush(&mut std::io::stdout());
            let queue = queue.insert(QUEUE.lock().unwrap());
            self.output.splice(..0, queue.drain(..));
        }
        let bytes = self.output.drain(..self.output.len() / unit * unit);
        let sent = self.sink.write_all(bytes.as_slice());
        drop(queue);
        if !std::thread::panicking() {
            sent.and(Write::flush(&mut self.sink))
                .expect("cannot print");
        }
    }
}
