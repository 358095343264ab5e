//! Determinants and inverses, to any modulus.

use super::value::Matrix;
use crate::{modint::ModInt, number_theory::is_prime};

impl<const M: u32> Matrix<M> {
    /// The determinant, which is 1 for an empty matrix.
    ///
    /// Panics unless the matrix is square. O(n^3) modulo a prime, and otherwise O(n^3 + n^2 log M).
    ///
    /// ```
    /// assert_eq!(library::matrix::Matrix::<100>::new([[4, 2], [6, 8]]).determinant().value(), 20);
    /// ```
    #[track_caller]
    pub fn determinant(&self) -> ModInt<M> {
        let size = self.side();
        if !is_field::<M>() {
            return self.clone().triangulate();
        }
        let (pivots, mut determinant) = self.clone().eliminate();
        let Some(mut order) = pivots.into_iter().collect::<Option<Vec<_>>>() else {
            return ModInt::zero();
        };
        for i in 0..size {
            while order[i] != i {
                let place = order[i];
                order.swap(i, place);
                determinant = -determinant;
            }
        }
        determinant
    }

    /// The inverse, or `None` if the determinant has none. Modulo a prime, that means that it is 0.
    ///
    /// It panics and costs as [`determinant`](Self::determinant) does.
    ///
    /// ```
    /// use library::matrix::Matrix;
    ///
    /// let a = Matrix::<10>::new([[2, 5], [5, 2]]);
    /// assert_eq!(a.inverse().unwrap() * a, Matrix::identity(2));
    /// assert_eq!(Matrix::<7>::new([[1, 2], [2, 4]]).inverse(), None);
    /// ```
    #[track_caller]
    pub fn inverse(&self) -> Option<Self> {
        let size = self.side();
        if ModInt::<M>::modulus() == 1 {
            return Some(self.clone());
        }
        let mut joined = Self::zero(size, 2 * size);
        for i in 0..size {
            joined[i][..size].copy_from_slice(&self[i]);
            joined[i][size + i] = ModInt::one();
        }
        if !is_field::<M>() {
            // Then every pivot is on the diagonal, and has an inverse.
            joined.triangulate().checked_inv()?;
        }
        let mut inverse = Self::zero(size, size);
        for (i, pivot) in joined.eliminate().0.into_iter().enumerate() {
            inverse[pivot.filter(|&column| column < size)?].copy_from_slice(&joined[i][size..]);
        }
        Some(inverse)
    }
}

fn is_field<const M: u32>() -> bool {
    is_prime(ModInt::<M>::modulus().into())
}
