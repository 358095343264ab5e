//! The order of butterflies, for NTT and FFT alike: radix 2, depth first, with no bit reversal.
//!
//! Block `k` of any level holds a polynomial modulo `x^len - root(k)^2`. It splits into blocks `2k`
//! and `2k + 1`, modulo `x^(len/2) - root(k)` and `x^(len/2) + root(k)`.

use crate::simd::vectorized;

/// How many items go through their last levels together, in the first-level cache.
const CHUNK: usize = 512;

/// Splits a block into single items. The butterfly must be `#[inline(always)]`.
pub fn split<T, Root: Copy>(
    data: &mut [T],
    block: usize,
    roots: &[Root],
    butterfly: impl Fn(&mut T, &mut T, Root) + Copy,
) {
    if data.len() > CHUNK {
        level(data, data.len(), &roots[block..], butterfly);
        for (half, block) in data.chunks_mut(data.len() / 2).zip(2 * block..) {
            split(half, block, roots, butterfly);
        }
    } else {
        for depth in 0..data.len().ilog2() {
            level(
                data,
                data.len() >> depth,
                &roots[block << depth..],
                butterfly,
            );
        }
    }
}

/// Joins single items into their block. The butterfly must be `#[inline(always)]`.
pub fn join<T, Root: Copy>(
    data: &mut [T],
    block: usize,
    roots: &[Root],
    butterfly: impl Fn(&mut T, &mut T, Root) + Copy,
) {
    if data.len() > CHUNK {
        for (half, block) in data.chunks_mut(data.len() / 2).zip(2 * block..) {
            join(half, block, roots, butterfly);
        }
        level(data, data.len(), &roots[block..], butterfly);
    } else {
        for depth in (0..data.len().ilog2()).rev() {
            level(
                data,
                data.len() >> depth,
                &roots[block << depth..],
                butterfly,
            );
        }
    }
}

fn level<T, Root: Copy>(
    data: &mut [T],
    len: usize,
    roots: &[Root],
    butterfly: impl Fn(&mut T, &mut T, Root),
) {
    vectorized(
        #[inline(always)]
        move || {
            for (block, &root) in data.chunks_exact_mut(len).zip(roots) {
                let (low, high) = block.split_at_mut(len / 2);
                for (x, y) in low.iter_mut().zip(high) {
                    butterfly(x, y, root);
                    // Otherwise the compiler vectorizes across items, and not within each.
                    std::hint::black_box(());
                }
            }
        },
    )
}
