//! The characteristic polynomial, by way of a similar matrix in Hessenberg form: one with zeros below
//! the line under its diagonal.

use super::value::Matrix;
use crate::modint::ModInt;
use crate::series::elementwise::{add_scaled, dot};

impl<const M: u32> Matrix<M> {
    /// The n + 1 coefficients of `det(x I - self)`, the constant first.
    ///
    /// Panics unless the matrix is square. O(n^3) modulo a prime, and otherwise O(n^3 + n^2 log M).
    ///
    /// ```
    /// let a = library::matrix::Matrix::<101>::new([[1, 2], [3, 4]]);
    /// assert_eq!(a.characteristic_polynomial(), [-2, -5, 1].map(Into::into));
    /// ```
    #[track_caller]
    pub fn characteristic_polynomial(&self) -> Vec<ModInt<M>> {
        let (size, mut similar) = (self.side(), self.clone());
        for pivot in 1..size {
            if let Some(inverse) = similar.find_pivot(pivot) {
                similar.clear_below(pivot, inverse);
            }
        }
        // Polynomial k belongs to the first k rows and columns. Each expands along its last column.
        let mut polynomials = vec![vec![ModInt::one()]];
        for k in 0..size {
            let mut next = [&[ModInt::zero()][..], &polynomials[k]].concat();
            let mut chain = ModInt::one();
            for i in (0..=k).rev() {
                add_scaled(&mut next, &polynomials[i], -chain * similar[i][k]);
                chain *= similar[i][i.saturating_sub(1)];
            }
            polynomials.push(next);
        }
        polynomials.swap_remove(size)
    }

    /// Brings an entry with an inverse to the left of the diagonal in row `pivot`, and gives that inverse.
    /// It uses Euclid's algorithm on the rows below. If it finds none, they are cleared already.
    fn find_pivot(&mut self, pivot: usize) -> Option<ModInt<M>> {
        let column = pivot - 1;
        for i in pivot + 1..self.height {
            while !self[i][column].is_zero() {
                if let Some(inverse) = self[pivot][column].checked_inv() {
                    return Some(inverse);
                }
                let times = self[i][column]
                    .value()
                    .checked_div(self[pivot][column].value());
                let times = ModInt::new(times.unwrap_or(0));
                let [upper, lower] = self.two_rows(pivot, i);
                add_scaled(lower, upper, -times);
                let is_swapped = !lower[column].is_zero();
                if is_swapped {
                    upper.swap_with_slice(lower);
                }
                for row in self.entries.chunks_mut(self.width) {
                    row[pivot] += row[i] * times;
                    if is_swapped {
                        row.swap(pivot, i);
                    }
                }
            }
        }
        None
    }

    /// Subtracts multiples of row `pivot` from the later ones, and undoes that on the columns.
    fn clear_below(&mut self, pivot: usize, inverse: ModInt<M>) {
        let mut factors = vec![ModInt::one()];
        for i in pivot + 1..self.height {
            let [upper, lower] = self.two_rows(pivot, i).map(|row| &mut row[pivot - 1..]);
            let factor = lower[0] * inverse;
            add_scaled(lower, upper, -factor);
            factors.push(factor);
        }
        for row in self.entries.chunks_mut(self.width) {
            row[pivot] = dot(&row[pivot..], &factors);
        }
    }
}
