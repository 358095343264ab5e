//! The order of butterflies, for NTT and FFT alike: radix 4, depth first, with no bit reversal.
//!
//! Block `k` of any level holds a polynomial modulo `x^len - root(k)^2`. It splits into blocks `2k`
//! and `2k + 1`, modulo `x^(len/2) - root(k)` and `x^(len/2) + root(k)`.

use crate::simd::Alu;

/// How many items go through their last levels together, in the first-level cache.
const CHUNK: usize = 512;

/// Splits a block into single items. The butterfly must be `#[inline(always)]`.
pub fn split<T: Copy, Root: Copy>(
    data: &mut [T],
    block: usize,
    roots: &[Root],
    butterfly: impl Fn(Alu, [T; 2], Root) -> [T; 2] + Copy,
) {
    let levels = own_levels(data.len());
    if levels % 2 == 1 {
        pairs(data, roots[block], butterfly);
    }
    for depth in (levels % 2..levels).step_by(2) {
        quads(
            data,
            block,
            depth,
            roots,
            #[inline(always)]
            move |alu, [a, b, c, d], [root, left, right]| {
                let [b, d] = butterfly(alu, [b, d], root);
                let [a, c] = butterfly(alu, [a, c], root);
                [butterfly(alu, [a, b], left), butterfly(alu, [c, d], right)]
            },
        );
    }
    if data.len() > CHUNK {
        for (quarter, block) in data.chunks_mut(data.len() / 4).zip(4 * block..) {
            split(quarter, block, roots, butterfly);
        }
    }
}

/// Joins single items into their block. The butterfly must be `#[inline(always)]`.
pub fn join<T: Copy, Root: Copy>(
    data: &mut [T],
    block: usize,
    roots: &[Root],
    butterfly: impl Fn(Alu, [T; 2], Root) -> [T; 2] + Copy,
) {
    if data.len() > CHUNK {
        for (quarter, block) in data.chunks_mut(data.len() / 4).zip(4 * block..) {
            join(quarter, block, roots, butterfly);
        }
    }
    let levels = own_levels(data.len());
    for depth in (levels % 2..levels).step_by(2).rev() {
        quads(
            data,
            block,
            depth,
            roots,
            #[inline(always)]
            move |alu, [a, b, c, d], [root, left, right]| {
                let [a, b] = butterfly(alu, [a, b], left);
                let [c, d] = butterfly(alu, [c, d], right);
                let [a, c] = butterfly(alu, [a, c], root);
                let [b, d] = butterfly(alu, [b, d], root);
                [[a, b], [c, d]]
            },
        );
    }
    if levels % 2 == 1 {
        pairs(data, roots[block], butterfly);
    }
}

/// A long block leaves all but two levels to its quarters.
fn own_levels(len: usize) -> u32 {
    if len > CHUNK {
        2
    } else {
        len.ilog2()
    }
}

fn pairs<T: Copy, Root: Copy>(
    data: &mut [T],
    root: Root,
    butterfly: impl Fn(Alu, [T; 2], Root) -> [T; 2],
) {
    let (low, high) = data.split_at_mut(data.len() / 2);
    Alu::run(
        #[inline(always)]
        move |alu| {
            for (x, y) in low.iter_mut().zip(high) {
                [*x, *y] = butterfly(alu, [*x, *y], root);
            }
        },
    )
}

/// Applies two levels to each part that `block` has at `depth`.
fn quads<T: Copy, Root: Copy>(
    data: &mut [T],
    block: usize,
    depth: u32,
    roots: &[Root],
    butterflies: impl Fn(Alu, [T; 4], [Root; 3]) -> [[T; 2]; 2],
) {
    let len = data.len() >> depth >> 2;
    Alu::run(
        #[inline(always)]
        move |alu| {
            for (part, k) in data.chunks_exact_mut(4 * len).zip(block << depth..) {
                let roots = [roots[k], roots[2 * k], roots[2 * k + 1]];
                let (low, high) = part.split_at_mut(2 * len);
                let ((a, b), (c, d)) = (low.split_at_mut(len), high.split_at_mut(len));
                for (((a, b), c), d) in a.iter_mut().zip(b).zip(c).zip(d) {
                    [[*a, *b], [*c, *d]] = butterflies(alu, [*a, *b, *c, *d], roots);
                }
            }
        },
    )
}
