//! Transforms and pointwise products modulo one prime.
//!
//! The halves of a plane, modulo `x^(size/2) - 1` and `x^(size/2) + 1`, are transformed apart. They
//! meet only when the coefficients are read.

use super::arithmetic::{scale, shrink, spread};
use super::leaves::{self, BATCH};
use super::order::Transform;
use crate::memory::Buffer;
use crate::simd::vectors::IntLanes;
use crate::transform::field::Field;
use crate::transform::modular::factor;

/// Writes the leaves of both halves.
pub fn forward<V: IntLanes>(field: &Field, plane: &mut Buffer, values: &[u32]) {
    for (half, data) in halves::<V>(plane) {
        Transform::<V>::forward(field, data, half, values);
    }
}

/// Joins the leaves of each half.
pub fn inverse<V: IntLanes>(field: &Field, plane: &mut Buffer) {
    for (half, data) in halves::<V>(plane) {
        Transform::<V>::inverse(field, data, half);
    }
}

/// Writes the joined halves of the product of `values` and the polynomial whose leaves are `factors`.
pub fn product<V: IntLanes>(field: &Field, plane: &mut Buffer, values: &[u32], factors: &Buffer) {
    for (half, data) in halves::<V>(plane) {
        let factors = &factors.view()[half * data.len()..][..data.len()];
        Transform::<V>::product(field, data, half, Some(values), factors);
    }
}

pub fn set_product<V: IntLanes>(field: &Field, plane: &mut Buffer, [a, b]: [&Buffer; 2]) {
    let operands = a.view::<V>().chunks(BATCH).zip(b.view().chunks(BATCH));
    for (index, (chunk, (a, b))) in plane.view_mut().chunks_mut(BATCH).zip(operands).enumerate() {
        chunk.copy_from_slice(a);
        leaves::multiply(field, chunk, index * BATCH, b);
    }
}

pub fn add_product<V: IntLanes>(field: &Field, plane: &mut Buffer, [a, b]: [&Buffer; 2]) {
    let mut scratch = Buffer::new(plane.len().min(BATCH * V::LANES));
    let (terms, twice) = (scratch.view_mut::<V>(), 2 * field.prime);
    let operands = a.view().chunks(BATCH).zip(b.view().chunks(BATCH));
    for (index, (sums, (a, b))) in plane.view_mut().chunks_mut(BATCH).zip(operands).enumerate() {
        terms.copy_from_slice(a);
        leaves::multiply(field, terms, index * BATCH, b);
        update(
            sums,
            terms,
            #[inline(always)]
            move |sum, term| shrink(sum + term, V::splat(twice)),
        );
    }
}

/// Writes the even or odd coefficients of `p(x) q(-x)`, whose planes have twice the size.
pub fn set_reflected_product<V: IntLanes>(
    field: &Field,
    plane: &mut Buffer,
    [p, q]: [&Buffer; 2],
    parity: usize,
) {
    let operands = p.view::<V>().chunks(BATCH).zip(q.view().chunks(BATCH));
    let chunks = plane.view_mut().chunks_mut(BATCH / 2);
    for (index, (chunk, (p, q))) in chunks.zip(operands).enumerate() {
        leaves::multiply_reflected(field, chunk, index * BATCH, [p, q], parity);
    }
}

/// Writes a product's leaves as the first half, times the 2^32 that Montgomery's reduction took.
pub fn set_first_half<V: IntLanes>(field: &Field, plane: &mut Buffer, product: &Buffer) {
    let prime = field.prime;
    let radix = factor((1 << 32) % prime as u64, prime);
    update::<V>(
        plane.view_mut(),
        product.view(),
        #[inline(always)]
        move |_, leaf| scale(leaf, spread(&radix), V::splat(prime)),
    );
}

pub fn forward_second_half<V: IntLanes>(field: &Field, plane: &mut Buffer, values: &[u32]) {
    let [_, (half, data)] = halves::<V>(plane);
    Transform::<V>::forward(field, data, half, values);
}

fn halves<V: IntLanes>(plane: &mut Buffer) -> [(usize, &mut [V]); 2] {
    let leaves = plane.view_mut();
    let (first, second) = leaves.split_at_mut(leaves.len() / 2);
    [(0, first), (1, second)]
}

/// Replaces each vector by what `combine` makes of it and the other slice's.
fn update<V: IntLanes>(vectors: &mut [V], others: &[V], combine: impl Fn(V, V) -> V) {
    V::compiled(
        #[inline(always)]
        move || {
            for (vector, &other) in vectors.iter_mut().zip(others) {
                *vector = combine(*vector, other);
            }
        },
    )
}
