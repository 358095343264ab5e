//! The ways to print, and how the output buffer is sent on.

use super::{integer::Integer, stream::Io, writable::Writable};
use std::io::Write;

/// Files take whole blocks of this size in half the time of ragged ones.
const BLOCK: usize = 1 << 17;

impl Io<'_> {
    /// Prints a value and a line end. The parts of a tuple, slice or vector are separated by
    /// spaces. Panics if the sink fails. O(1) a byte.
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
    pub fn write_fmt(&mut self, text: std::fmt::Arguments) {
        self.output.write_fmt(text).expect("cannot format");
        self.send_if_full();
    }

    /// Sends on all that was printed. Panics if the sink fails. O(1) a byte.
    ///
    /// ```
    /// let mut io = library::io::Io::new();
    /// io.print(-1);
    /// io.flush();
    /// println!("after the -1");
    /// ```
    pub fn flush(&mut self) {
        let written = self.sink.write_all(&self.output);
        self.output.clear();
        if !std::thread::panicking() {
            written.and(self.sink.flush()).expect("cannot print");
        }
    }

    #[inline]
    pub(super) fn put(&mut self, bytes: &[u8]) {
        self.output.extend_from_slice(bytes);
        self.send_if_full();
    }

    #[inline]
    pub(super) fn send_if_full(&mut self) {
        if self.output.len() >= BLOCK {
            self.send_blocks();
        }
    }

    /// `Stdout` would search every byte for a line end, so its blocks go straight to its
    /// descriptor, after what it holds.
    #[cold]
    fn send_blocks(&mut self) {
        let blocks = self.output.drain(..self.output.len() / BLOCK * BLOCK);
        let sent = match self.is_stdout {
            #[cfg(unix)]
            true => self.sink.flush().and_then(|()| {
                // SAFETY: descriptor 1 stays open, as the file is never dropped.
                let file: std::fs::File = unsafe { std::os::fd::FromRawFd::from_raw_fd(1) };
                std::mem::ManuallyDrop::new(file).write_all(blocks.as_slice())
            }),
            _ => self.sink.write_all(blocks.as_slice()),
        };
        sent.expect("cannot print");
    }
}

impl Drop for Io<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
