//! Sums, products and powers of matrices.

use super::{product::add_product, value::Matrix};
use crate::series::elementwise::{add, dot, negate, scale, subtract};
use crate::series::operators::{binary_operator, operator_by_assignment};
use crate::{modint::ModInt, number_theory::large_power};
use std::ops::{AddAssign, MulAssign, Neg, SubAssign};

impl<const M: u32> Matrix<M> {
    /// This matrix to any power. Panics unless it is square. O(n^3 log exponent).
    ///
    /// ```
    /// use library::matrix::Matrix;
    ///
    /// assert_eq!(Matrix::<7>::new([[1, 1], [0, 1]]).pow(5), Matrix::new([[1, 5], [0, 1]]));
    /// ```
    #[track_caller]
    pub fn pow(&self, exponent: u64) -> Self {
        large_power(Self::identity(self.side()), self, exponent, Self::times)
    }

    /// The product with a column. Panics unless it has an entry for each column of the matrix. O(n m).
    ///
    /// ```
    /// let a = library::matrix::Matrix::<101>::new([[1, 2], [3, 4]]);
    /// assert_eq!(a.apply(&[1.into(), 1.into()]), [3.into(), 7.into()]);
    /// ```
    #[track_caller]
    pub fn apply(&self, column: &[ModInt<M>]) -> Vec<ModInt<M>> {
        assert_can_multiply(self.width, column.len());
        self.rows().map(|row| dot(row, column)).collect()
    }

    #[track_caller]
    fn times(&self, other: &Self) -> Self {
        assert_can_multiply(self.width, other.height);
        let mut product = Self::zero(self.height, other.width);
        let (width, entries) = (other.width, &mut product.entries);
        add_product(entries, &self.entries, &other.entries, width, 0..width);
        product
    }

    #[track_caller]
    fn entries_like(&mut self, other: &Self) -> &mut [ModInt<M>] {
        assert_same_size([self.height, self.width], [other.height, other.width]);
        &mut self.entries
    }
}

#[track_caller]
pub fn assert_can_multiply(width: usize, height: usize) {
    assert!(
        width == height,
        "cannot multiply {width} columns by {height} rows"
    );
}

#[track_caller]
pub fn assert_same_size(a: [usize; 2], b: [usize; 2]) {
    assert!(a == b, "the matrices differ in size: {a:?} and {b:?}");
}

impl<const M: u32> AddAssign<&Self> for Matrix<M> {
    #[track_caller]
    fn add_assign(&mut self, other: &Self) {
        add(self.entries_like(other), &other.entries);
    }
}

impl<const M: u32> SubAssign<&Self> for Matrix<M> {
    #[track_caller]
    fn sub_assign(&mut self, other: &Self) {
        subtract(self.entries_like(other), &other.entries);
    }
}

impl<const M: u32> MulAssign<&Self> for Matrix<M> {
    #[track_caller]
    fn mul_assign(&mut self, other: &Self) {
        *self = self.times(other);
    }
}

impl<const M: u32, T: Into<ModInt<M>>> MulAssign<T> for Matrix<M> {
    fn mul_assign(&mut self, factor: T) {
        scale(&mut self.entries, factor.into());
    }
}

impl<const M: u32> Neg for Matrix<M> {
    type Output = Self;
    fn neg(mut self) -> Self {
        negate(&mut self.entries);
        self
    }
}

impl<const M: u32> Neg for &Matrix<M> {
    type Output = Matrix<M>;
    fn neg(self) -> Matrix<M> {
        -self.clone()
    }
}

binary_operator!(Matrix, Add add, AddAssign add_assign);
binary_operator!(Matrix, Sub sub, SubAssign sub_assign);
binary_operator!(Matrix, Mul mul, MulAssign mul_assign);
