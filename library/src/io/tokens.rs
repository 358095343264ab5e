//! Tokens from the input buffer, and how that is refilled.

use super::stream::Io;
use std::io::ErrorKind;

/// How many bytes are asked for at once.
const CHUNK: usize = 1 << 16;
/// Some Windows programs put this first.
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

impl Io<'_> {
    /// Skips whitespace, and tells whether a token follows. It waits for input. O(1) a byte.
    ///
    /// ```
    /// let mut io = library::io::Io::over("1 2 3\n".as_bytes(), std::io::sink());
    /// let mut sum = 0;
    /// while io.has_token() {
    ///     sum += io.read::<i32>();
    /// }
    /// assert_eq!(sum, 6);
    /// ```
    #[inline]
    pub fn has_token(&mut self) -> bool {
        while self.peek(0).is_some_and(|byte| byte <= b' ') {
            self.start += 1;
        }
        self.start < self.end
    }

    /// The next token, which is empty at the end of the input.
    #[inline]
    pub(super) fn token(&mut self) -> &[u8] {
        let mut len = 0;
        if self.has_token() {
            while self.peek(len).is_some_and(|byte| byte > b' ') {
                let buffered = &self.input[self.start + len..self.end];
                len += buffered.iter().take_while(|&&byte| byte > b' ').count();
            }
        }
        self.start += len;
        &self.input[self.start - len..self.start]
    }

    /// The unread byte at `offset`, which may be one past those that are buffered.
    #[inline]
    pub(super) fn peek(&mut self, offset: usize) -> Option<u8> {
        (self.start + offset < self.end || self.refill()).then(|| self.input[self.start + offset])
    }

    /// Reads once, so that it never waits for more than a pipe or terminal has. It tells whether
    /// there is more input.
    #[cold]
    fn refill(&mut self) -> bool {
        self.flush();
        let first = self.input.is_empty();
        self.input.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        let room = self.input.len().max(self.end + CHUNK);
        self.input.resize(room, 0);
        let count = loop {
            match self.source.read(&mut self.input[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => break read.expect("cannot read the input"),
            }
        };
        self.end += count;
        if first && self.input.starts_with(BYTE_ORDER_MARK) {
            self.start = 3;
            // `read_line` looks at the byte before, to learn whether a line has begun.
            self.input[2] = b'\n';
            return count > 3 || self.refill();
        }
        count > 0
    }
}
