//! The ways to read values, words and lines.
//!
//! They use loops, not closures, so that a panic names the solution's own line.

use super::{
    readable::Readable,
    stream::{Buffers, Io},
};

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

    /// [`read_vec`](Self::read_vec) by vector instructions, for a larger bundle. With AVX2 it is
    /// about three times as fast on integers of up to 64 bits and residues, without a sign. Other
    /// types are read by their own [`Readable::read`]. Panics as [`read`](Self::read) does.
    /// O(1) a byte.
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
            #[cfg(all(target_arch = "x86_64", feature = "vector-io"))]
            if T::READS_AS_TRY_FROM_U64 && len - values.len() > 8 {
                super::scan::extend(self, &mut values, len);
            }
        }
        values
    }

    /// The next number less one: an index that the input counts from 1.
    ///
    /// Panics if it is 0, or as [`read`](Self::read) does. O(1) a byte.
    ///
    /// ```
    /// let mut io = library::io::Io::over("3".as_bytes(), std::io::sink());
    /// assert_eq!(io.read_one_based(), 2);
    /// ```
    #[track_caller]
    pub fn read_one_based(&mut self) -> usize {
        let index = self.read::<usize>().checked_sub(1);
        index.expect("expected an index from 1, found 0")
    }

    /// The next `len` indices, as [`read_one_based`](Self::read_one_based) reads them.
    ///
    /// ```
    /// let mut io = library::io::Io::over("2 3 1".as_bytes(), std::io::sink());
    /// assert_eq!(io.read_one_based_vec(3), [1, 2, 0]);
    /// ```
    #[track_caller]
    pub fn read_one_based_vec(&mut self, len: usize) -> Vec<usize> {
        let mut indices = Vec::with_capacity(len);
        for _ in 0..len {
            indices.push(self.read_one_based());
        }
        indices
    }

    /// The next `len` pairs of indices, such as a graph's edges, as
    /// [`read_one_based`](Self::read_one_based) reads them.
    ///
    /// ```
    /// let mut io = library::io::Io::over("1 2\n2 3\n".as_bytes(), std::io::sink());
    /// assert_eq!(io.read_one_based_pairs(2), [(0, 1), (1, 2)]);
    /// ```
    #[track_caller]
    pub fn read_one_based_pairs(&mut self, len: usize) -> Vec<(usize, usize)> {
        let mut pairs = Vec::with_capacity(len);
        for _ in 0..len {
            pairs.push((self.read_one_based(), self.read_one_based()));
        }
        pairs
    }

    /// The next `len` weighted edges: two indices, as [`read_one_based`](Self::read_one_based) reads
    /// them, and a value.
    ///
    /// ```
    /// let mut io = library::io::Io::over("1 2 -5\n2 3 7\n".as_bytes(), std::io::sink());
    /// assert_eq!(io.read_one_based_edges::<i64>(2), [(0, 1, -5), (1, 2, 7)]);
    /// ```
    #[track_caller]
    pub fn read_one_based_edges<W: Readable>(&mut self, len: usize) -> Vec<(usize, usize, W)> {
        let mut edges = Vec::with_capacity(len);
        for _ in 0..len {
            edges.push((self.read_one_based(), self.read_one_based(), self.read()));
        }
        edges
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
        let word = self.buffers().long_token().to_vec();
        assert!(!word.is_empty(), "expected a word, found end of input");
        word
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
        let line = self.buffers().line();
        let line = line.expect("expected a line, found end of input");
        String::from_utf8(line).expect("expected a line of UTF-8")
    }
}

impl Buffers<'_> {
    fn line(&mut self) -> Option<Vec<u8>> {
        self.skip_to_line();
        self.peek(0)?;
        let mut len = 0;
        while self.peek(len).is_some_and(|byte| !ends_line(byte)) {
            len += 1;
        }
        let line = self.input.bytes[self.input.start..][..len].to_vec();
        self.input.start = self.input.end.min(self.input.start + len + 1);
        Some(line)
    }

    /// Skips the blanks after a token, up to the end of its line, and the LF of a CRLF.
    fn skip_to_line(&mut self) {
        if self.input.bytes.is_empty() {
            // An earlier `Io` may have stopped within a line.
            self.peek(0);
        }
        let mut last = self.input.bytes[..self.input.start].last().copied();
        while last.is_some_and(|byte| !ends_line(byte)) {
            last = self.peek(0).filter(|&byte| byte <= b' ');
            self.input.start += usize::from(last.is_some());
        }
        if last == Some(b'\r') && self.peek(0) == Some(b'\n') {
            self.input.start += 1;
        }
    }
}

fn ends_line(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}
