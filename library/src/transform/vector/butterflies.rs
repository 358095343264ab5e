//! The butterflies of NTT and FFT alike, and the loops that apply them to a level.
//!
//! Block `k` of any level holds a polynomial modulo `x^len - root(k)^2`. It splits into blocks `2k`
//! and `2k + 1`, modulo `x^(len/2) - root(k)` and `x^(len/2) + root(k)`: the butterfly makes
//! `(x + root * y, x - root * y)`. Joining makes `(x + y, (x - y) / root)`, which undoes a split but
//! doubles the values.

use super::arithmetic::spread;
use super::padded::Padded;
use crate::memory::{cast, cast_mut, prefetch, Plain};
use crate::simd::vectors::Lanes;

/// A block whose quarters have this many bytes is probably not in the cache.
#[cfg(feature = "tuning")]
const LONG_QUARTER: usize = 1 << 20;

/// A root as two numbers, each in all the lanes of a vector.
pub type Root<V> = [V; 2];

/// Neighbouring blocks of one level.
#[derive(Clone, Copy)]
pub struct Blocks {
    pub first: usize,
    /// Each has two to this power coefficients.
    pub log: u32,
}

impl Blocks {
    /// How many vectors each has.
    #[inline(always)]
    pub fn len<V: Lanes>(self) -> usize {
        1 << (self.log - V::LANES.ilog2())
    }
}

/// The butterflies of one direction: those that split blocks, or those that join them.
pub trait Butterflies<V: Lanes>: Copy {
    /// As many coefficients as a vector has lanes.
    type Item: Plain;

    /// The root of each block, in the form that the butterflies take.
    fn roots(&self) -> &[[V::Lane; 2]];
    /// One level, on an item of each half of a block.
    fn pair(self, pair: [Self::Item; 2], root: Root<V>) -> [Self::Item; 2];
    /// Two levels, on an item of each quarter, with the roots of the block and of its halves.
    /// At the origin, which is block 0, the first two roots are 1.
    fn quad(self, quad: [Self::Item; 4], roots: [Root<V>; 3], is_origin: bool) -> [Self::Item; 4];
}

/// Butterflies that split, and so start from an operand.
pub trait Splitting<V: Lanes>: Butterflies<V> {
    /// The item at `start` of a top block of `len` coefficients.
    fn item(self, operand: Padded, block: usize, start: usize, len: usize) -> Self::Item;

    /// [`Butterflies::quad`] on the items at `start` in each quarter of a top block.
    #[inline(always)]
    fn first_quad(
        self,
        operand: Padded,
        block: usize,
        start: usize,
        len: usize,
        roots: [Root<V>; 3],
    ) -> [Self::Item; 4] {
        let quad = [
            self.item(operand, block, start, len),
            self.item(operand, block, start + len / 4, len),
            self.item(operand, block, start + len / 4 * 2, len),
            self.item(operand, block, start + len / 4 * 3, len),
        ];
        self.quad(quad, roots, block == 0)
    }
}

/// Applies one level to each block.
pub fn pairs<V: Lanes, B: Butterflies<V>>(butterflies: B, data: &mut [B::Item], blocks: Blocks) {
    V::compiled(
        #[inline(always)]
        move || {
            let (len, roots) = (blocks.len::<V>(), &butterflies.roots()[blocks.first..]);
            for (block, root) in data.chunks_exact_mut(len).zip(roots) {
                let ((low, high), root) = (block.split_at_mut(len / 2), spread(root));
                for (x, y) in low.iter_mut().zip(high) {
                    [*x, *y] = butterflies.pair([*x, *y], root);
                }
            }
        },
    )
}

/// Applies two levels to each block.
pub fn quads<V: Lanes, B: Butterflies<V>>(butterflies: B, data: &mut [B::Item], blocks: Blocks) {
    V::compiled(
        #[inline(always)]
        move || {
            let roots = quad_roots::<V>(butterflies.roots(), blocks.first);
            let mut pending = data.chunks_exact_mut(blocks.len::<V>()).zip(roots);
            #[cfg(feature = "tuning")]
            if blocks.first == 0 {
                block_quads(butterflies, pending.next().unwrap(), true);
            }
            for block in &mut pending {
                block_quads(butterflies, block, false);
            }
        },
    )
}

#[inline(always)]
fn block_quads<V: Lanes, B: Butterflies<V>>(
    butterflies: B,
    (block, roots): (&mut [B::Item], QuadRoots<V::Lane>),
    is_origin: bool,
) {
    let ([a, b, c, d], roots) = (quarters(block), spread_all(roots));
    for i in 0..a.len() {
        #[cfg(feature = "tuning")]
        prefetch_if_long([a, b, c, d], i);
        [a[i], b[i], c[i], d[i]] = butterflies.quad([a[i], b[i], c[i], d[i]], roots, is_origin);
    }
}

/// [`quads`] for blocks of four items. They are the most, so they get a loop with nothing else to do.
pub fn shortest_quads<V: Lanes, B: Butterflies<V>>(
    butterflies: B,
    data: &mut [B::Item],
    first: usize,
) {
    V::compiled(
        #[inline(always)]
        move || {
            let roots = quad_roots::<V>(butterflies.roots(), first);
            for (quad, roots) in cast_mut(data).iter_mut().zip(roots) {
                prefetch(roots.1);
                *quad = butterflies.quad(*quad, spread_all(roots), false);
            }
        },
    )
}

/// [`quads`] for a top block that is still to be read from its operand, which saves a pass.
pub fn first_quads<V: Lanes, S: Splitting<V>>(
    split: S,
    data: &mut [S::Item],
    block: usize,
    operand: Padded,
) {
    V::compiled(
        #[inline(always)]
        move || {
            let (roots, len) = (block_roots(split.roots(), block), data.len() * V::LANES);
            let [a, b, c, d] = quarters(data);
            for i in 0..a.len() {
                #[cfg(feature = "tuning")]
                prefetch_if_long([a, b, c, d], i);
                [a[i], b[i], c[i], d[i]] =
                    split.first_quad(operand, block, i * V::LANES, len, roots);
            }
        },
    )
}

/// Writes a top block straight from its operand.
pub fn read_items<V: Lanes, S: Splitting<V>>(
    split: S,
    data: &mut [S::Item],
    block: usize,
    operand: Padded,
) {
    V::compiled(
        #[inline(always)]
        move || {
            let len = data.len() * V::LANES;
            for (i, item) in data.iter_mut().enumerate() {
                *item = split.item(operand, block, i * V::LANES, len);
            }
        },
    )
}

/// The root of a block, and those of its halves.
type QuadRoots<'a, Lane> = (&'a [Lane; 2], &'a [[Lane; 2]; 2]);

#[inline(always)]
fn quad_roots<V: Lanes>(
    table: &[[V::Lane; 2]],
    first: usize,
) -> impl Iterator<Item = QuadRoots<'_, V::Lane>> {
    table[first..].iter().zip(&cast(table)[first..])
}

/// The roots for the quads of one block.
#[inline(always)]
pub fn block_roots<V: Lanes>(table: &[[V::Lane; 2]], block: usize) -> [Root<V>; 3] {
    spread_all(quad_roots::<V>(table, block).next().unwrap())
}

#[inline(always)]
fn spread_all<V: Lanes>((root, [left, right]): QuadRoots<V::Lane>) -> [Root<V>; 3] {
    [spread(root), spread(left), spread(right)]
}

#[cfg(feature = "tuning")]
#[inline(always)]
pub fn prefetch_if_long<T>(quarters: [&[T]; 4], index: usize) {
    if std::mem::size_of_val(quarters[0]) >= LONG_QUARTER {
        for quarter in quarters {
            prefetch(&quarter[index]);
        }
    }
}

#[inline(always)]
pub fn quarters<T>(block: &mut [T]) -> [&mut [T]; 4] {
    let len = block.len() / 4;
    let (a, rest) = block.split_at_mut(len);
    let (b, rest) = rest.split_at_mut(len);
    let (c, rest) = rest.split_at_mut(len);
    [a, b, c, &mut rest[..len]]
}
