//! The type of matrices, and the ways to make one and look into it.

use crate::io::{Io, Writable};
use crate::{modint::ModInt, series::terms::zeros};
use std::ops::{Index, IndexMut};

/// A matrix of residues. `a[i]` is a row, as a slice, so `a[i][j]` is an entry.
///
/// `+ - *` take a matrix, owned or borrowed, on either side, and panic unless the sizes suit. The right
/// side of `*` may also be a residue or any integer. They take any modulus. A product costs O(n m k).
///
/// ```
/// use library::matrix::Matrix;
///
/// let step = Matrix::<998_244_353>::new([[1, 1], [1, 0]]);
/// assert_eq!(step.pow(10)[0][1].value(), 55);
/// assert_eq!(&step * &step, &step + Matrix::identity(2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Matrix<const M: u32> {
    pub(super) height: usize,
    pub(super) width: usize,
    /// Row after row.
    pub(super) entries: Vec<ModInt<M>>,
}

impl<const M: u32> Matrix<M> {
    /// The matrix with these rows of integers or residues. Panics if their lengths differ. O(n m).
    #[track_caller]
    pub fn new(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<ModInt<M>>>>,
    ) -> Self {
        let mut matrix = Self::zero(0, 0);
        for row in rows {
            matrix.entries.extend(row.into_iter().map(Into::into));
            let len = matrix.entries.len() - matrix.height * matrix.width;
            assert!(
                matrix.height == 0 || len == matrix.width,
                "the rows differ in length"
            );
            (matrix.height, matrix.width) = (matrix.height + 1, len);
        }
        matrix
    }

    /// The matrix with these entries, row after row. Panics unless there are `height * width`. O(1).
    ///
    /// ```
    /// let mut io = library::io::Io::over("1 2\n3 4\n".as_bytes(), std::io::sink());
    /// let a = library::matrix::Matrix::<7>::from_entries(2, 2, io.read_vec(4));
    /// assert_eq!(a[1][0].value(), 3);
    /// ```
    #[track_caller]
    pub fn from_entries(height: usize, width: usize, entries: Vec<ModInt<M>>) -> Self {
        let len = entries.len();
        assert!(
            height.checked_mul(width) == Some(len),
            "expected {height} by {width} entries, found {len}"
        );
        Self {
            height,
            width,
            entries,
        }
    }

    /// The matrix with `entry(i, j)` in row `i` and column `j`. O(n m).
    ///
    /// ```
    /// let a = library::matrix::Matrix::<7>::from_fn(2, 3, |i, j| i + j);
    /// assert_eq!(a[1][2].value(), 3);
    /// ```
    pub fn from_fn<T: Into<ModInt<M>>>(
        height: usize,
        width: usize,
        mut entry: impl FnMut(usize, usize) -> T,
    ) -> Self {
        let mut matrix = Self::zero(height, width);
        for i in 0..height {
            for (j, place) in matrix[i].iter_mut().enumerate() {
                *place = entry(i, j).into();
            }
        }
        matrix
    }

    /// A matrix of zeros. O(n m).
    pub fn zero(height: usize, width: usize) -> Self {
        Self::from_entries(height, width, zeros(height.saturating_mul(width)))
    }

    /// The square matrix with ones on its diagonal. O(n^2).
    pub fn identity(size: usize) -> Self {
        let mut matrix = Self::zero(size, size);
        for i in 0..size {
            matrix[i][i] = ModInt::one();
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

    /// The rows, from the top. O(1) each.
    pub fn rows(&self) -> impl Iterator<Item = &[ModInt<M>]> {
        (0..self.height).map(|i| &self[i])
    }

    /// The matrix whose rows are this one's columns. O(n m).
    ///
    /// ```
    /// use library::matrix::Matrix;
    ///
    /// assert_eq!(Matrix::<7>::new([[1, 2]]).transpose(), Matrix::new([[1], [2]]));
    /// ```
    pub fn transpose(&self) -> Self {
        Self::from_fn(self.width, self.height, |i, j| self[j][i])
    }

    /// The size of a square matrix.
    #[track_caller]
    pub(super) fn side(&self) -> usize {
        square_side(self.height, self.width)
    }

    /// Two different rows.
    pub(super) fn two_rows(&mut self, i: usize, j: usize) -> [&mut [ModInt<M>]; 2] {
        let (upper, lower) = self.entries.split_at_mut(i.max(j) * self.width);
        let mut rows = [
            &mut upper[i.min(j) * self.width..][..self.width],
            &mut lower[..self.width],
        ];
        rows.rotate_left(usize::from(i > j));
        rows
    }
}

#[track_caller]
pub fn square_side(height: usize, width: usize) -> usize {
    assert!(
        height == width,
        "expected a square matrix, found {height} by {width}"
    );
    width
}

impl<const M: u32> Index<usize> for Matrix<M> {
    type Output = [ModInt<M>];

    #[track_caller]
    fn index(&self, row: usize) -> &[ModInt<M>] {
        &self.entries[row * self.width..][..self.width]
    }
}

impl<const M: u32> IndexMut<usize> for Matrix<M> {
    #[track_caller]
    fn index_mut(&mut self, row: usize) -> &mut [ModInt<M>] {
        &mut self.entries[row * self.width..][..self.width]
    }
}

/// Each row has a line.
impl<const M: u32> Writable for Matrix<M> {
    fn write_to(&self, io: &mut Io) {
        for (i, row) in self.rows().enumerate() {
            io.put(if i > 0 { b"\n" } else { b"" });
            row.write_to(io);
        }
    }
}
