//! Transforms and pointwise products modulo one prime. Values stay below four times the prime while
//! blocks are split, and below twice the prime while they are joined.

use super::leaves::{cross, multiply, scale, shrink};
use super::levels::{join, split};
use crate::memory::{cast, cast_mut, Buffer};
use crate::simd::Octet;
use crate::transform::field::Field;
use crate::transform::modular::{self, factor};

/// Writes the leaves. The values must be below four times the prime.
pub fn forward(field: &Field, plane: &mut Buffer, values: &[u32]) {
    // Both halves of a short operand are the operand itself, which saves a level.
    let (prime, half) = (field.prime, plane.len() / 2);
    let len = if values.len() <= half { half } else { 2 * half };
    for (block, words) in plane.view_mut().chunks_mut(len).enumerate() {
        words[..values.len()].copy_from_slice(values);
        words[values.len()..].fill(0);
        split(
            cast_mut(words),
            block,
            &field.roots,
            #[inline(always)]
            move |alu, [x, y], root| {
                let turned = scale(alu, y, root, prime);
                cross(alu, shrink(alu, x, 2 * prime), turned, prime)
            },
        );
    }
}

/// Joins the leaves, which multiplies by their number.
pub fn inverse(field: &Field, plane: &mut Buffer) {
    let prime = field.prime;
    join(
        plane.view_mut(),
        0,
        &field.inverse_roots,
        #[inline(always)]
        move |alu, [x, y], root| {
            let [sum, difference] = cross(alu, x, y, prime);
            [
                shrink(alu, sum, 2 * prime),
                scale(alu, difference, root, prime),
            ]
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
        *sum = modular::shrink(*sum + term, 2 * field.prime);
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
    use super::arithmetic::scale;

    let (prime, mut whole) = (field.prime, q.view::<Octet>().to_vec());
    for [_, odd] in cast_mut::<_, [u32; 2]>(&mut whole) {
        *odd = 4 * prime - *odd;
    }
    multiply(field, &mut whole, p.view());
    let half = factor(prime as u64 / 2 + 1, prime);
    let pairs = cast::<_, [u32; 16]>(&whole)
        .iter()
        .zip(&field.inverse_roots);
    for (leaf, (pair, &root)) in plane.view_mut::<[u32; 8]>().iter_mut().zip(pairs) {
        for i in 0..4 {
            let (left, right) = (pair[2 * i + parity], pair[8 + 2 * i + parity]);
            leaf[i] = scale(left + right, half, prime);
            leaf[i + 4] = scale(scale(left + 2 * prime - right, root, prime), half, prime);
        }
    }
}
