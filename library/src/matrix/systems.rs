//! Ranks and systems of linear equations, modulo a prime.

use super::value::Matrix;
use crate::{modint::ModInt, series::constraints::assert_prime};

/// All solutions of a linear system: `particular` plus any combination of the vectors in `kernel`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solutions<T> {
    /// The solution whose free unknowns are 0.
    pub particular: Vec<T>,
    /// A basis of the solutions for a right side of zeros: one vector for each free unknown.
    pub kernel: Vec<Vec<T>>,
}

impl<T: From<bool>> Solutions<T> {
    /// Reads them from a reduced system, whose last column is the right side.
    pub(super) fn of_reduced(
        pivots: &[Option<usize>],
        unknowns: usize,
        entry: impl Fn(usize, usize) -> T,
        negate: impl Fn(T) -> T,
    ) -> Option<Self> {
        let mut rows = vec![None; unknowns];
        for (row, pivot) in pivots.iter().enumerate() {
            if let Some(column) = *pivot {
                // A pivot on the right side says that 0 = 1.
                *rows.get_mut(column)? = Some(row);
            }
        }
        let column = |j| {
            Vec::from_iter(
                rows.iter()
                    .map(|row| row.map_or(false.into(), |i| entry(i, j))),
            )
        };
        let kernel = (0..unknowns).filter(|&j| rows[j].is_none()).map(|free| {
            let mut vector: Vec<T> = column(free).into_iter().map(&negate).collect();
            vector[free] = true.into();
            vector
        });
        Some(Self {
            particular: column(unknowns),
            kernel: kernel.collect(),
        })
    }
}

#[track_caller]
pub fn assert_one_for_each_row(height: usize, len: usize) {
    assert!(
        height == len,
        "expected {height} values on the right side, found {len}"
    );
}

impl<const M: u32> Matrix<M> {
    /// The most rows that are linearly independent. Panics unless the modulus is prime. O(n m min(n, m)).
    ///
    /// ```
    /// assert_eq!(library::matrix::Matrix::<7>::new([[1, 2], [2, 4]]).rank(), 1);
    /// ```
    #[track_caller]
    pub fn rank(&self) -> usize {
        assert_prime::<M>("rank");
        self.clone().eliminate().0.iter().flatten().count()
    }

    /// The vectors `x` with `self.apply(x) == right`, or `None` if there is none.
    ///
    /// Panics unless the modulus is prime, and `right` has a value for each row.
    /// O(n m min(n, m)), and O(m) for each vector of the kernel.
    ///
    /// ```
    /// use library::{matrix::Matrix, modint::ModInt};
    ///
    /// // x + 2 y = 5
    /// let solutions = Matrix::<7>::new([[1, 2]]).solve(&[5.into()]).unwrap();
    /// assert_eq!(solutions.particular, [5, 0].map(ModInt::from));
    /// assert_eq!(solutions.kernel, [[-2, 1].map(ModInt::from)]);
    /// ```
    #[track_caller]
    pub fn solve(&self, right: &[ModInt<M>]) -> Option<Solutions<ModInt<M>>> {
        assert_prime::<M>("solve");
        assert_one_for_each_row(self.height, right.len());
        let mut system = Self::new(
            self.rows()
                .zip(right)
                .map(|(row, value)| row.iter().chain([value])),
        );
        let (pivots, _) = system.eliminate();
        Solutions::of_reduced(&pivots, self.width, |i, j| system[i][j], |x| -x)
    }
}
