//! Matrices modulo 2, with 64 entries in a word.

use super::operators::{assert_can_multiply, assert_same_size};
use super::value::square_side;
use crate::io::{Io, Writable};
use crate::{number_theory::large_power, simd::vectorized};
use std::ops::{Add, AddAssign, Mul, MulAssign};

/// So many rows are added at once, from a table of all their sums: the method of the four Russians.
pub const GROUP: usize = 8;

/// A matrix of bits. `+` is XOR, and `*` is the product modulo 2, in O(n m k / 64). Both take a matrix,
/// owned or borrowed, on either side, and panic unless the sizes suit. It prints as rows of 0 and 1.
///
/// ```
/// use library::matrix::BitMatrix;
///
/// let a = BitMatrix::from_digits(["11", "01"]);
/// assert!(a.get(0, 1) && a.determinant());
/// assert_eq!(&a * &a, BitMatrix::identity(2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BitMatrix {
    pub(super) height: usize,
    pub(super) width: usize,
    /// The words of a row: at least one. Its first column is the lowest bit, and spare bits are 0.
    pub(super) stride: usize,
    pub(super) words: Vec<u64>,
}

impl BitMatrix {
    /// A matrix of zeros. O(n m / 64).
    pub fn zero(height: usize, width: usize) -> Self {
        let stride = width.div_ceil(64).max(1);
        let words = vec![0; height.saturating_mul(stride)];
        Self {
            height,
            width,
            stride,
            words,
        }
    }

    /// The square matrix with ones on its diagonal. O(n^2 / 64).
    pub fn identity(size: usize) -> Self {
        let mut matrix = Self::zero(size, size);
        (0..size).for_each(|i| matrix.set(i, i, true));
        matrix
    }

    /// The matrix with `entry(i, j)` in row `i` and column `j`. O(n m).
    pub fn from_fn(
        height: usize,
        width: usize,
        mut entry: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut matrix = Self::zero(height, width);
        for i in 0..height {
            (0..width).for_each(|j| matrix.set(i, j, entry(i, j)));
        }
        matrix
    }

    /// The matrix whose rows are these words of `0` and `1`, as [`Io::read_grid`] gives them.
    /// Panics at any other character, or if their lengths differ. O(n m).
    #[track_caller]
    pub fn from_digits(rows: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut matrix = Self::zero(0, 0);
        for row in rows {
            let row = row.as_ref();
            if matrix.height == 0 {
                matrix = Self::zero(0, row.len());
            }
            assert!(row.len() == matrix.width, "the rows differ in length");
            let strays = row.iter().fold(0, |bits, digit| bits | (digit ^ b'0'));
            assert!(strays <= 1, "expected only the digits 0 and 1");
            let blocks = row.chunks_exact(64);
            let rest = blocks
                .remainder()
                .iter()
                .rfold(0, |word, &digit| word << 1 | (digit as u64 & 1));
            matrix
                .words
                .extend(blocks.map(packed).chain([rest]).take(matrix.stride));
            matrix.height += 1;
        }
        matrix
    }

    /// The number of rows. O(1).
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns. O(1).
    pub fn width(&self) -> usize {
        self.width
    }

    /// The entry in row `i` and column `j`. Panics if there is none. O(1).
    #[track_caller]
    pub fn get(&self, i: usize, j: usize) -> bool {
        self.words[self.word_of(i, j)] >> (j % 64) & 1 == 1
    }

    /// Changes the entry in row `i` and column `j`. Panics if there is none. O(1).
    #[track_caller]
    pub fn set(&mut self, i: usize, j: usize, value: bool) {
        let index = self.word_of(i, j);
        self.words[index] = self.words[index] & !(1 << (j % 64)) | u64::from(value) << (j % 64);
    }

    /// The matrix whose rows are this one's columns. O(n m).
    pub fn transpose(&self) -> Self {
        Self::from_fn(self.width, self.height, |i, j| self.get(j, i))
    }

    /// This matrix to any power. Panics unless it is square. O(n^3 / 64 log exponent).
    #[track_caller]
    pub fn pow(&self, exponent: u64) -> Self {
        let one = Self::identity(square_side(self.height, self.width));
        large_power(one, self, exponent, |a, b| a * b)
    }

    #[inline]
    #[track_caller]
    fn word_of(&self, i: usize, j: usize) -> usize {
        assert!(
            i < self.height && j < self.width,
            "the matrix has no entry ({i}, {j})"
        );
        i * self.stride + j / 64
    }
}

/// 64 digits as a word. The product gathers the lowest bits of eight bytes in the highest byte.
fn packed(digits: &[u8]) -> u64 {
    digits.chunks_exact(8).rfold(0, |word, eight| {
        let bits = u64::from_le_bytes(eight.try_into().unwrap()) & 0x0101_0101_0101_0101;
        word << 8 | bits.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

#[inline(always)]
pub fn add_row(sums: &mut [u64], row: &[u64]) {
    sums.iter_mut()
        .zip(row)
        .for_each(|(sum, word)| *sum ^= word);
}

/// Fills `table` with the sum of each subset of the rows, which have `len` words.
#[inline(always)]
pub fn tabulate<'a>(table: &mut Vec<u64>, rows: impl Iterator<Item = &'a [u64]>, len: usize) {
    table.clear();
    table.resize(len, 0);
    for row in rows {
        let known = table.len();
        table.extend_from_within(..);
        for sum in table[known..].chunks_exact_mut(len) {
            add_row(sum, row);
        }
    }
}

impl AddAssign<&Self> for BitMatrix {
    #[track_caller]
    fn add_assign(&mut self, other: &Self) {
        assert_same_size([self.height, self.width], [other.height, other.width]);
        add_row(&mut self.words, &other.words);
    }
}

impl MulAssign<&Self> for BitMatrix {
    #[track_caller]
    fn mul_assign(&mut self, other: &Self) {
        assert_can_multiply(self.width, other.height);
        let (mut product, len, mut table) = (
            Self::zero(self.height, other.width),
            other.stride,
            Vec::new(),
        );
        vectorized(
            #[inline(always)]
            || {
                for (group, first) in other.words.chunks(GROUP * len).zip((0..).step_by(GROUP)) {
                    tabulate(&mut table, group.chunks(len), len);
                    for (sums, row) in product
                        .words
                        .chunks_mut(len)
                        .zip(self.words.chunks(self.stride))
                    {
                        let subset = (row[first / 64] >> (first % 64)) as usize % (1 << GROUP);
                        add_row(sums, &table[subset * len..]);
                    }
                }
            },
        );
        *self = product;
    }
}

macro_rules! operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident) => {
        impl $Assign for BitMatrix {
            #[track_caller]
            fn $assign(&mut self, other: Self) {
                self.$assign(&other);
            }
        }

        impl<T: std::borrow::Borrow<Self>> $Op<T> for BitMatrix {
            type Output = Self;

            #[track_caller]
            fn $op(mut self, other: T) -> Self {
                self.$assign(other.borrow());
                self
            }
        }

        impl<T: std::borrow::Borrow<BitMatrix>> $Op<T> for &BitMatrix {
            type Output = BitMatrix;

            #[track_caller]
            fn $op(self, other: T) -> BitMatrix {
                self.clone().$op(other)
            }
        }
    };
}
operator!(Add add, AddAssign add_assign);
operator!(Mul mul, MulAssign mul_assign);

impl Writable for BitMatrix {
    fn write_to(&self, io: &mut Io) {
        for i in 0..self.height {
            io.put(if i > 0 { b"\n" } else { b"" });
            io.put(&Vec::from_iter(
                (0..self.width).map(|j| b'0' + u8::from(self.get(i, j))),
            ));
        }
    }
}
