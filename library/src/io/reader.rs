//! Tokens and lines from the input buffer.
//!
//! A panic names the solution's own line, which it could not do from inside a closure.

use super::{Io, Readable};
use std::io::ErrorKind;

impl Io<'_> {
    /// The next number, `String`, `char`, residue, or tuple or array of them.
    ///
    /// Panics if the input ends first, or a token is not of that type. O(1) a byte.
    ///
    /// ```
    /// let mut io = library::io::Io::over("3 0.5 x".as_bytes(), std::io::sink());
    /// let query: (usize, f64, char) = io.read();
    /// assert_eq!(query, (3, 0.5, 'x'));
    /// ```
    #[track_caller]
    pub fn read<T: Readable>(&mut self) -> T {
        T::read(self)
    }

    /// The next `len` values. Panics as [`read`](Self::read) does. O(1) a byte.
    ///
    /// ```
    /// let mut io = library::io::Io::over("1 2\n2 3\n".as_bytes(), std::io::sink());
    /// let edges: Vec<(usize, usize)> = io.read_vec(2);
    /// assert_eq!(edges, [(1, 2), (2, 3)]);
    /// ```
    #[track_caller]
    pub fn read_vec<T: Readable>(&mut self, len: usize) -> Vec<T> {
        let mut values = Vec::with_capacity(len);
        for _ in 0..len {
            values.push(self.read());
        }
        values
    }

    /// [`read_vec`](Self::read_vec) for integers and residues. With AVX2 it is several times as fast
    /// on runs of up to 16 digits without a sign, for up to 9 KB more in a bundle. Panics as
    /// [`read`](Self::read) does. O(1) a byte.
    ///
    /// ```
    /// let mut io = library::io::Io::over("3 -1 4".as_bytes(), std::io::sink());
    /// assert_eq!(io.read_integers::<i32>(3), [3, -1, 4]);
    /// ```
    #[track_caller]
    pub fn read_integers<T: Readable + TryFrom<u64>>(&mut self, len: usize) -> Vec<T> {
        let mut values = crate::memory::reserved(len);
        while values.len() < len {
            values.push(self.read());
            #[cfg(target_arch = "x86_64")]
            if len - values.len() > 8 {
                self.scan_integers(&mut values, len);
            }
        }
        values
    }

    /// The next `rows` vectors of `columns` values. Panics as [`read`](Self::read) does.
    /// O(1) a byte.
    ///
    /// ```
    /// let mut io = library::io::Io::over("1 2\n3 4\n".as_bytes(), std::io::sink());
    /// assert_eq!(io.read_matrix::<i32>(2, 2), [[1, 2], [3, 4]]);
    /// ```
    #[track_caller]
    pub fn read_matrix<T: Readable>(&mut self, rows: usize, columns: usize) -> Vec<Vec<T>> {
        let mut matrix = Vec::with_capacity(rows);
        for _ in 0..rows {
            matrix.push(self.read_vec(columns));
        }
        matrix
    }

    /// The bytes of the next token. Panics if there is none. O(1) a byte.
    ///
    /// ```
    /// let mut io = library::io::Io::over(" abba\n".as_bytes(), std::io::sink());
    /// assert_eq!(io.read_bytes(), b"abba");
    /// ```
    #[track_caller]
    pub fn read_bytes(&mut self) -> Vec<u8> {
        assert!(self.has_token(), "expected a word, found end of input");
        self.token().to_vec()
    }

    /// The bytes of the next `rows` tokens. Panics if there are fewer. O(1) a byte.
    ///
    /// ```
    /// let mut io = library::io::Io::over("#.\n.#\n".as_bytes(), std::io::sink());
    /// assert_eq!(io.read_grid(2), [b"#.", b".#"]);
    /// ```
    #[track_caller]
    pub fn read_grid(&mut self, rows: usize) -> Vec<Vec<u8>> {
        let mut grid = Vec::with_capacity(rows);
        for _ in 0..rows {
            grid.push(self.read_bytes());
        }
        grid
    }

    /// The next line, without its LF, CRLF or CR. After a token, that is the rest of the token's
    /// line, from its next token on, or the following line if it has no more.
    ///
    /// Panics if the input has ended, or the line is not UTF-8. O(1) a byte.
    ///
    /// ```
    /// let mut io = library::io::Io::over("2\r\n to be\r\n\r\n".as_bytes(), std::io::sink());
    /// let lines: Vec<String> = (0..io.read()).map(|_: u32| io.read_line()).collect();
    /// assert_eq!(lines, [" to be", ""]);
    /// ```
    #[track_caller]
    pub fn read_line(&mut self) -> String {
        let ends_line = |byte| byte == b'\n' || byte == b'\r';
        let mut last = self.input[..self.start].last().copied();
        if last.is_some_and(|byte| !ends_line(byte)) {
            while let Some(byte) = self.peek(0).filter(|&byte| byte <= b' ') {
                self.start += 1;
                last = Some(byte);
                if ends_line(byte) {
                    break;
                }
            }
        }
        if last == Some(b'\r') && self.peek(0) == Some(b'\n') {
            self.start += 1;
        }
        assert!(
            self.peek(0).is_some(),
            "expected a line, found end of input"
        );
        let mut len = 0;
        while self.peek(len).is_some_and(|byte| !ends_line(byte)) {
            len += 1;
        }
        let line = self.input[self.start..][..len].to_vec();
        self.start = self.end.min(self.start + len + 1);
        String::from_utf8(line).expect("expected a line of UTF-8")
    }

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
        let mut len = self.has_token() as usize;
        while len > 0 && self.peek(len).is_some_and(|byte| byte > b' ') {
            len += self.input[self.start + len..self.end]
                .iter()
                .take_while(|&&byte| byte > b' ')
                .count();
        }
        self.start += len;
        &self.input[self.start - len..self.start]
    }

    /// The unread byte at `offset`, which may be one past those that are buffered.
    #[inline]
    fn peek(&mut self, offset: usize) -> Option<u8> {
        (self.start + offset < self.end || self.refill()).then(|| self.input[self.start + offset])
    }

    /// Reads once, so that it never waits for more than a pipe or terminal has. Some Windows programs
    /// put a byte order mark first.
    #[cold]
    fn refill(&mut self) -> bool {
        self.flush();
        let first = self.input.is_empty();
        self.input.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        self.input
            .resize(self.input.len().max(self.end + (1 << 16)), 0);
        let count = loop {
            match self.source.read(&mut self.input[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => break read.expect("cannot read the input"),
            }
        };
        self.end += count;
        if first && self.input.starts_with(b"\xEF\xBB\xBF") {
            self.start = 3;
            self.input[2] = b'\n';
            return count > 3 || self.refill();
        }
        count > 0
    }
}
