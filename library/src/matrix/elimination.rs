//! Gauss and Jordan's elimination by halves, so that nearly all its work is matrix products.

use super::{product::add_product, value::Matrix};
use crate::modint::ModInt;
use crate::series::elementwise::{add_scaled, scale};
use crate::series::terms::{order, trimmed};

/// For each row, the column of its leading 1, or `None` for a row of zeros.
pub type Pivots = Vec<Option<usize>>;

impl<const M: u32> Matrix<M> {
    /// Brings the matrix to reduced echelon form, but keeps the order of its rows. It also gives the product
    /// of what they were divided by. Each row's leading entry must have an inverse when its turn comes.
    pub(super) fn eliminate(&mut self) -> (Pivots, ModInt<M>) {
        let mut pivots = vec![None; self.height];
        if self.entries.is_empty() {
            return (pivots, ModInt::one());
        }
        let divisor = by_halves(&mut self.entries, self.width, &mut pivots);
        (pivots, divisor)
    }

    /// Clears the leftmost square below its diagonal, and gives its determinant. It never divides, so it
    /// takes any modulus: two rows take turns to reduce each other, as in Euclid's algorithm. A pivot
    /// only gets smaller, so a column needs O(n + log M) turns.
    pub(super) fn triangulate(&mut self) -> ModInt<M> {
        let mut determinant = ModInt::one();
        for column in 0..self.height {
            for i in column + 1..self.height {
                let [pivot, row] = self.two_rows(column, i).map(|row| &mut row[column..]);
                while !row[0].is_zero() {
                    if let Some(times) = row[0].value().checked_div(pivot[0].value()) {
                        add_scaled(row, pivot, -ModInt::new(times));
                    }
                    if !row[0].is_zero() {
                        pivot.swap_with_slice(row);
                        determinant = -determinant;
                    }
                }
            }
            determinant *= self[column][column];
        }
        determinant
    }
}

fn by_halves<const M: u32>(
    rows: &mut [ModInt<M>],
    width: usize,
    pivots: &mut [Option<usize>],
) -> ModInt<M> {
    if let [pivot] = pivots {
        *pivot = order(rows);
        let leading = pivot.map_or(ModInt::one(), |column| rows[column]);
        scale(rows, leading.inv());
        return leading;
    }
    let (upper_pivots, lower_pivots) = pivots.split_at_mut(pivots.len() / 2);
    let (upper, lower) = rows.split_at_mut(upper_pivots.len() * width);
    let divisor = by_halves(upper, width, upper_pivots);
    clear_columns(lower, upper, width, upper_pivots);
    let divisor = divisor * by_halves(lower, width, lower_pivots);
    clear_columns(upper, lower, width, lower_pivots);
    divisor
}

/// Subtracts multiples of the `reduced` rows, to leave zeros in the columns of their pivots.
fn clear_columns<const M: u32>(
    rows: &mut [ModInt<M>],
    reduced: &[ModInt<M>],
    width: usize,
    pivots: &[Option<usize>],
) {
    let mut columns: Vec<usize> = pivots.iter().flatten().copied().collect();
    columns.sort_unstable();
    let Some(&first) = columns.first() else {
        return;
    };
    // The first run of pivots needs no product, nor do the zeros before it and at the rows' ends.
    let run = (first..).zip(&columns).take_while(|pair| pair.0 == *pair.1);
    let start = first + run.count();
    let end = reduced
        .chunks(width)
        .fold(start, |end, row| end + trimmed(&row[end..]).len());
    let mut factors = Vec::with_capacity(rows.len() / width * columns.len());
    for row in rows.chunks_mut(width) {
        factors.extend(pivots.iter().flatten().map(|&column| -row[column]));
        row[first..start].fill(ModInt::zero());
    }
    if columns.len() == pivots.len() {
        return add_product(rows, &factors, reduced, width, start..end);
    }
    // Without the rows of zeros, a tall matrix costs no more than its rank asks for.
    let nonzero = reduced
        .chunks(width)
        .zip(pivots)
        .filter(|(_, pivot)| pivot.is_some());
    let nonzero: Vec<_> = nonzero.flat_map(|(row, _)| row).copied().collect();
    add_product(rows, &factors, &nonzero, width, start..end);
}
