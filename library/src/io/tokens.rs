//! Tokens from the input buffer, and how that is refilled.

use super::stream::{Buffers, Input, Io, RELEASED};

/// How many bytes are asked for at once.
const CHUNK: usize = 1 << 16;
/// Some Windows programs put this first. It is skipped, and `read_line` takes it for a line end.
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
    pub fn has_token(&mut self) -> bool {
        let mut buffers = self.buffers();
        buffers.skip_blanks();
        !buffers.input.unread().is_empty()
    }
}

impl Buffers<'_> {
    fn skip_blanks(&mut self) {
        while self.peek(0).is_some_and(|byte| byte <= b' ') {
            self.input.start += 1;
        }
    }

    /// The next token, which is empty at the end of the input.
    #[inline]
    pub fn token(&mut self) -> &[u8] {
        self.skip_blanks();
        let mut len = 0;
        while self.peek(len).is_some_and(|byte| byte > b' ') {
            let rest = &self.input.unread()[len..];
            len += rest.iter().take_while(|&&byte| byte > b' ').count();
        }
        self.input.start += len;
        &self.input.bytes[self.input.start - len..][..len]
    }

    /// The same, for a token that may be long. It is searched in vectors, with more code.
    #[inline]
    pub fn long_token(&mut self) -> &[u8] {
        let is_solid = |block: &&[u8]| block.iter().fold(true, |all, &byte| all & (byte > b' '));
        self.skip_blanks();
        let (mut len, mut has_more) = (0, true);
        while has_more {
            let unread = self.input.unread();
            len += 32 * unread[len..].chunks_exact(32).take_while(is_solid).count();
            len += unread[len..]
                .iter()
                .take_while(|&&byte| byte > b' ')
                .count();
            has_more = len == unread.len() && self.refill();
        }
        self.input.start += len;
        &self.input.bytes[self.input.start - len..][..len]
    }

    /// The unread byte at `offset`, which may be one past those that are buffered.
    #[inline]
    pub fn peek(&mut self, offset: usize) -> Option<u8> {
        (self.input.start + offset < self.input.end || self.refill())
            .then(|| self.input.unread()[offset])
    }

    /// Reads once, so that it never waits for more than a pipe or terminal has. It tells whether
    /// there is more input.
    #[cold]
    fn refill(&mut self) -> bool {
        if self.is_standard && self.input.bytes.is_empty() {
            let input = RELEASED.lock().unwrap().take();
            self.input = input.expect("another thread has the input: drop its `Io`");
            if self.input.start < self.input.end {
                return true;
            }
        }
        self.send(1);
        let Input { bytes, start, end } = &mut self.input;
        let is_first = bytes.is_empty();
        bytes.copy_within(*start..*end, 0);
        *end -= std::mem::take(start);
        bytes.resize(bytes.len().max(*end + CHUNK), 0);
        let count = loop {
            match self.source.read(&mut bytes[*end..]) {
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
                read => break read.expect("cannot read the input"),
            }
        };
        *end += count;
        if is_first && bytes.starts_with(BYTE_ORDER_MARK) {
            (*start, bytes[2]) = (3, b'\n');
            return count > 3 || self.refill();
        }
        count > 0
    }
}
