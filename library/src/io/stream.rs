//! The source, the sink and their buffers.

use std::io::{Read, Write};

/// Buffered input and output. Reading and printing cost O(1) a byte.
///
/// Tokens are separated by any bytes up to the space, and a leading byte order mark is skipped.
/// Missing or malformed input panics with what was expected. Output is flushed before waiting for
/// input, so interactive problems need no more care, and on drop. Call [`flush`](Self::flush) before
/// `println!` or `std::process::exit`.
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
pub struct Io<'a> {
    pub(super) source: Box<dyn Read + 'a>,
    pub(super) sink: Box<dyn Write + 'a>,
    /// `input[start..end]` is unread.
    pub(super) input: Vec<u8>,
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) output: Vec<u8>,
    pub(super) is_stdout: bool,
}

impl<'a> Io<'a> {
    /// Standard input and output. Make only one: it reads ahead. O(1).
    ///
    /// ```
    /// library::io::Io::new().print("YES");
    /// ```
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        let mut io = Self::over(std::io::stdin(), std::io::stdout());
        io.is_stdout = true;
        io
    }

    /// Any source and sink, such as files. O(1).
    ///
    /// ```
    /// let mut io = library::io::Io::over("42".as_bytes(), std::io::sink());
    /// assert_eq!(io.read::<u8>(), 42);
    /// ```
    pub fn over(source: impl Read + 'a, sink: impl Write + 'a) -> Self {
        Self {
            source: Box::new(source),
            sink: Box::new(sink),
            input: Vec::new(),
            start: 0,
            end: 0,
            output: Vec::new(),
            is_stdout: false,
        }
    }
}
