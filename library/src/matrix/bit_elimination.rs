//! Elimination modulo 2. A group of rows is reduced by itself, and then cleared from all others at once.

use super::bits::{add_row, tabulate, BitMatrix, GROUP};
use super::elimination::Pivots;
use super::systems::{assert_one_for_each_row, Solutions};
use super::value::square_side;
use crate::simd::vectorized;

impl BitMatrix {
    /// The most rows that are linearly independent. O(n m min(n, m) / 64).
    ///
    /// ```
    /// assert_eq!(library::matrix::BitMatrix::from_digits(["110", "011", "101"]).rank(), 2);
    /// ```
    pub fn rank(&self) -> usize {
        self.clone().eliminate(false).iter().flatten().count()
    }

    /// Whether the determinant is 1, as it is for an empty matrix. Panics unless the matrix is square.
    /// O(n^3 / 64). [`BitMatrix`] has an example.
    #[track_caller]
    pub fn determinant(&self) -> bool {
        square_side(self.height, self.width) == self.rank()
    }

    /// The inverse, or `None` if the determinant is 0. Panics unless the matrix is square. O(n^3 / 64).
    ///
    /// ```
    /// use library::matrix::BitMatrix;
    ///
    /// let a = BitMatrix::from_digits(["01", "11"]);
    /// assert_eq!(a.inverse(), Some(BitMatrix::from_digits(["11", "10"])));
    /// ```
    #[track_caller]
    pub fn inverse(&self) -> Option<Self> {
        let (size, half) = (square_side(self.height, self.width), self.stride);
        let mut joined = self.widened(128 * half);
        (0..size).for_each(|i| joined.set(i, 64 * half + i, true));
        let mut inverse = Self::zero(size, size);
        for (pivot, row) in joined
            .eliminate(true)
            .into_iter()
            .zip(joined.words.chunks(2 * half))
        {
            let place = pivot.filter(|&column| column < size)?;
            inverse.words[place * half..][..half].copy_from_slice(&row[half..]);
        }
        Some(inverse)
    }

    /// The sets of columns that add up to `right`, or `None` if there is none.
    ///
    /// Panics unless `right` has a value for each row. O(n m min(n, m) / 64), and O(m) for each vector
    /// of the kernel.
    ///
    /// ```
    /// let solutions = library::matrix::BitMatrix::from_digits(["11"]).solve(&[true]).unwrap();
    /// assert_eq!(solutions.particular, [true, false]);
    /// assert_eq!(solutions.kernel, [[true, true]]);
    /// ```
    #[track_caller]
    pub fn solve(&self, right: &[bool]) -> Option<Solutions<bool>> {
        assert_one_for_each_row(self.height, right.len());
        let mut system = self.widened(self.width + 1);
        for (i, &value) in right.iter().enumerate() {
            system.set(i, self.width, value);
        }
        let pivots = system.eliminate(true);
        Solutions::of_reduced(&pivots, self.width, |i, j| system.get(i, j), |bit| bit)
    }

    fn widened(&self, width: usize) -> Self {
        let mut wide = Self::zero(self.height, width);
        for (to, row) in wide
            .words
            .chunks_mut(wide.stride)
            .zip(self.words.chunks(self.stride))
        {
            add_row(to, row);
        }
        wide
    }

    /// Clears each pivot's column below it, and if `fully` then above it too. Rows keep their order.
    fn eliminate(&mut self, fully: bool) -> Pivots {
        let (len, mut pivots, mut table) = (self.stride, Pivots::new(), Vec::new());
        for first in (0..self.height).step_by(GROUP) {
            let (above, rest) = self.words.split_at_mut(first * len);
            let (group, below) = rest.split_at_mut(rest.len().min(GROUP * len));
            pivots.extend((0..group.len() / len).map(|i| take_pivot(group, len, i)));
            let columns: Vec<usize> = pivots[first..].iter().flatten().copied().collect();
            let Some(start) = columns.iter().min().map(|column| column / 64) else {
                continue;
            };
            let nonzero = group
                .chunks(len)
                .zip(&pivots[first..])
                .filter(|(_, it)| it.is_some());
            let above = if fully { above } else { &mut [] };
            vectorized(
                #[inline(always)]
                || {
                    tabulate(
                        &mut table,
                        nonzero.map(|(row, _)| &row[start..]),
                        len - start,
                    );
                    for rows in [above, below] {
                        for row in rows.chunks_exact_mut(len) {
                            let subset = columns.iter().rfold(0, |set, &j| 2 * set + bit(row, j));
                            add_row(&mut row[start..], &table[subset * (len - start)..]);
                        }
                    }
                },
            );
        }
        pivots
    }
}

#[inline(always)]
fn bit(row: &[u64], column: usize) -> usize {
    (row[column / 64] >> (column % 64) & 1) as usize
}

/// The first column in which a row of the group has a 1. It is cleared from the other rows.
fn take_pivot(group: &mut [u64], len: usize, index: usize) -> Option<usize> {
    let (before, rest) = group.split_at_mut(index * len);
    let (row, after) = rest.split_at_mut(len);
    let word = row.iter().position(|&word| word != 0)?;
    let column = 64 * word + row[word].trailing_zeros() as usize;
    for other in before.chunks_mut(len).chain(after.chunks_mut(len)) {
        if bit(other, column) == 1 {
            add_row(other, row);
        }
    }
    Some(column)
}
