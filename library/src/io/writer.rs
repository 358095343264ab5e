//! Lines into the output buffer.

use super::{integer::*, Io, Writable};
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

    /// [`print`](Self::print) for a slice of integers or residues. With AVX2 it is several times as fast
    /// on runs of values from 0 to 2^32 - 1, for up to 13 KB more in a bundle. Panics if the sink fails.
    /// O(1) a byte.
    ///
    /// ```
    /// let mut output = Vec::new();
    /// library::io::Io::over(std::io::empty(), &mut output).print_integers(&[3, -1, 4]);
    /// assert_eq!(output, b"3 -1 4\n");
    /// ```
    pub fn print_integers<T: Integer>(&mut self, values: &[T]) {
        let (batches, rest) = values.split_at(values.len().saturating_sub(1) / 16 * 16);
        for batch in batches.chunks(BATCH) {
            #[cfg(target_arch = "x86_64")]
            if T::as_words(batch)
                .is_some_and(|words| super::format::append(&words, &mut self.output))
            {
                self.put(b"");
                continue;
            }
            batch.write_to(self);
            self.put(b" ");
        }
        self.print(rest);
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
            self.put(row.as_ref());
            self.put(b"\n");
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
        self.put(b"");
    }

    /// Sends on all that was printed. Panics if the sink fails. O(1) a byte.
    ///
    /// ```
    /// let mut io = library::io::Io::new();
    /// io.print(-1);
    /// io.flush();
    /// std::process::exit(0);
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
        if self.output.len() >= BLOCK {
            self.send_blocks();
        }
    }

    /// `Stdout` would search every byte for a line end, so these go straight to its descriptor, after
    /// what it holds. That is sound because the file is never closed.
    fn send_blocks(&mut self) {
        let blocks = self.output.drain(..self.output.len() / BLOCK * BLOCK);
        let sent = match self.is_stdout {
            #[cfg(unix)]
            true => self.sink.flush().and_then(|()| {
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
