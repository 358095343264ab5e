//! Transforms and pointwise products modulo one prime. Values stay below four times the prime while
//! blocks are split, and below twice the prime while they are joined.

use super::arithmetic::{scale, shrink};
use super::levels::{join, split};
use crate::memory::Buffer;
use crate::simd::vectorized;
use crate::transform::field::Field;
use crate::transform::modular::factor;
use std::array::from_fn;

/// A polynomial modulo `x^8 - w`. Leaves `2k` and `2k + 1` have `w = root(k)` and `w = -root(k)`.
type Leaf = [u32; 8];

/// Writes the leaves. The values must be below four times the prime.
pub fn forward(field: &Field, plane: &mut Buffer, values: &[u32]) {
    let (prime, words) = (field.prime, plane.view_mut());
    words[..values.len()].copy_from_slice(values);
    words[values.len()..].fill(0);
    split::<Leaf, _>(
        plane.view_mut(),
        0,
        &field.roots,
        #[inline(always)]
        move |x, y, root| {
            let low = x.map(|x| shrink(x, 2 * prime));
            let high = y.map(|y| scale(y, root, prime));
            *x = from_fn(|i| low[i] + high[i]);
            *y = from_fn(|i| low[i] + 2 * prime - high[i]);
        },
    );
}

/// Joins the leaves, which multiplies by their number.
pub fn inverse(field: &Field, plane: &mut Buffer) {
    let prime = field.prime;
    join::<Leaf, _>(
        plane.view_mut(),
        0,
        &field.inverse_roots,
        #[inline(always)]
        move |x, y, root| {
            let (low, high) = (*x, *y);
            *x = from_fn(|i| shrink(low[i] + high[i], 2 * prime));
            *y = from_fn(|i| scale(low[i] + 2 * prime - high[i], root, prime));
        },
    );
}

/// Writes the joined product of `values` and the polynomial whose leaves are `factors`.
pub fn product(field: &Field, plane: &mut Buffer, values: &[u32], factors: &Buffer) {
    forward(field, plane, values);
    multiply(field, plane.view_mut(), factors.view());
    inverse(field, plane);
}

pub fn set_product(field: &Field, plane: &mut Buffer, [a, b]: [&Buffer; 2]) {
    plane.view_mut::<u32>().copy_from_slice(a.view());
    multiply(field, plane.view_mut(), b.view());
}

pub fn add_product(field: &Field, plane: &mut Buffer, operands: [&Buffer; 2]) {
    let mut terms = Buffer::new(plane.len());
    set_product(field, &mut terms, operands);
    for (sum, term) in plane.view_mut::<u32>().iter_mut().zip(terms.view::<u32>()) {
        *sum = shrink(*sum + term, 2 * field.prime);
    }
}

/// Writes the even or odd coefficients of `p(x) q(-x)`, whose planes have twice the size. Each pair
/// of leaves gives the halves of one, which are then joined.
pub fn set_reflected_product(
    field: &Field,
    plane: &mut Buffer,
    [p, q]: [&Buffer; 2],
    parity: usize,
) {
    let (prime, mut whole) = (field.prime, q.view::<Leaf>().to_vec());
    for leaf in &mut whole {
        *leaf = from_fn(|i| [leaf[i], 4 * prime - leaf[i]][i % 2]);
    }
    multiply(field, &mut whole, p.view());
    let half = factor(prime as u64 / 2 + 1, prime);
    let pairs = whole.chunks_exact(2).zip(&field.inverse_roots);
    for (leaf, (pair, &root)) in plane.view_mut::<Leaf>().iter_mut().zip(pairs) {
        for i in 0..4 {
            let (left, right) = (pair[0][2 * i + parity], pair[1][2 * i + parity]);
            leaf[i] = scale(left + right, half, prime);
            leaf[i + 4] = scale(scale(left + 2 * prime - right, root, prime), half, prime);
        }
    }
}

/// Each product comes out divided by 2^32, from Montgomery's reduction, and below twice the prime.
fn multiply(field: &Field, leaves: &mut [Leaf], factors: &[Leaf]) {
    let (prime, inverse) = (field.prime, field.inverse);
    vectorized(
        #[inline(always)]
        move || {
            for (index, (leaf, factor)) in leaves.iter_mut().zip(factors).enumerate() {
                // Every rotation of the leaf is a slice of `(w * leaf, leaf)`.
                let mut window = [0; 16];
                for (i, &x) in leaf.iter().enumerate() {
                    let turned = scale(x, field.roots[index / 2], prime);
                    window[i] = [turned, 2 * prime - turned][index % 2] as u64;
                    window[i + 8] = shrink(x, 2 * prime) as u64;
                }
                // They reach `16 * prime^2`, so their high halves are below four primes.
                let mut sums = [0; 8];
                for (power, &factor) in factor.iter().enumerate() {
                    let factor = shrink(shrink(factor, 2 * prime), prime) as u64;
                    for (sum, term) in sums.iter_mut().zip(&window[8 - power..]) {
                        *sum += factor * term;
                    }
                }
                for (x, sum) in leaf.iter_mut().zip(sums) {
                    let multiple = (sum as u32).wrapping_mul(inverse) as u64 * prime as u64;
                    let high = shrink((sum >> 32) as u32, 2 * prime);
                    *x = shrink(high + prime - (multiple >> 32) as u32, 2 * prime);
                }
            }
        },
    )
}
