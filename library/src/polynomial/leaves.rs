//! The leaves of a [product tree](super::tree), which are too small for transforms.
//!
//! All leaves take each schoolbook step together, so that it is one long loop of vector instructions.
//! For that, their numbers are stored as rows: row k holds the k-th number of every leaf.

use crate::modint::ModInt;
use crate::series::elementwise::{add, add_product, horner_step, multiply, negate};
use crate::series::terms::{resized, zeros};

/// A power of two, at which a schoolbook level costs about as much as a level of transforms.
const MAX_DEGREE: usize = 64;

pub struct Leaves<const M: u32> {
    /// How many leaves there are, which is the length of a row.
    count: usize,
    /// How many points each has.
    pub degree: usize,
    /// In the caller's order, with zeros to fill the last rows. A zero point changes no product.
    points: Vec<ModInt<M>>,
    /// Each leaf's product of `1 - point x`, in `degree + 1` rows.
    products: Vec<ModInt<M>>,
}

impl<const M: u32> Leaves<M> {
    /// There must be a point.
    pub fn new(points: &[ModInt<M>]) -> Self {
        let degree = points.len().min(MAX_DEGREE);
        let count = points.len().div_ceil(degree);
        let points = resized(points, degree * count);
        let mut negated = points.clone();
        negate(&mut negated);
        let mut products = zeros((degree + 1) * count);
        products[..count].fill(ModInt::from(1));
        for (taken, row) in negated.chunks(count).enumerate() {
            for power in (0..=taken).rev() {
                let (lower, higher) = products[power * count..].split_at_mut(count);
                add_product(higher, lower, row);
            }
        }
        Self {
            count,
            degree,
            points,
            products,
        }
    }

    /// The `degree + 1` coefficients of each leaf's product, leaf after leaf.
    pub fn products(&self) -> Vec<ModInt<M>> {
        transposed(&self.products, self.count)
    }

    /// The value at each point, from each leaf's power sums, leaf after leaf.
    pub fn values(&self, sums: &[ModInt<M>]) -> Vec<ModInt<M>> {
        let remainders = self.numerators(transposed(sums, self.degree));
        let mut values = zeros(self.points.len());
        let rows = values.chunks_mut(self.count);
        for (values, points) in rows.zip(self.points.chunks(self.count)) {
            for terms in remainders.chunks(self.count) {
                horner_step(values, points, terms.iter().copied());
            }
        }
        values
    }

    /// For each leaf in turn, the numerator of the sum of `weight / (1 - point x)`.
    pub fn fractions(&self, weights: &[ModInt<M>]) -> Vec<ModInt<M>> {
        let mut terms = resized(weights, self.points.len());
        let mut sums = zeros(self.points.len());
        let rows = terms.chunks_mut(self.count);
        for (terms, points) in rows.zip(self.points.chunks(self.count)) {
            for sums in sums.chunks_mut(self.count) {
                add(sums, terms);
                multiply(terms, points);
            }
        }
        transposed(&self.numerators(sums), self.count)
    }

    /// Multiplies each leaf's power sums by its product, to `degree` terms.
    fn numerators(&self, mut sums: Vec<ModInt<M>>) -> Vec<ModInt<M>> {
        for power in (1..self.degree).rev() {
            let (lower, row) = sums.split_at_mut(power * self.count);
            let factors = self.products[self.count..].chunks(self.count);
            for (terms, factors) in lower.rchunks(self.count).zip(factors) {
                add_product(row, terms, factors);
            }
        }
        sums
    }
}

/// The columns of a table whose rows have this `width`.
fn transposed<const M: u32>(table: &[ModInt<M>], width: usize) -> Vec<ModInt<M>> {
    let mut columns = zeros(table.len());
    for (index, column) in columns.chunks_mut(table.len() / width).enumerate() {
        for (item, row) in column.iter_mut().zip(table.chunks_exact(width)) {
            *item = row[index];
        }
    }
    columns
}
