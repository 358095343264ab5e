//! The order of butterflies, for NTT and FFT alike: radix 4, depth first, with no bit reversal.
//!
//! Block `k` of any level holds a polynomial modulo `x^len - root(k)^2`. It splits into blocks `2k`
//! and `2k + 1`, modulo `x^(len/2) - root(k)` and `x^(len/2) + root(k)`. Splitting stops at leaves
//! of one vector, which are multiplied directly. Joining undoes a split, but doubles the values.

use super::modular::spread;
use super::padded::Padded;
use crate::memory::Plain;
use crate::simd::Lanes;
use std::ops::Range;

/// How many vectors go through their last levels together, in the first-level cache.
pub const CHUNK: usize = 64;

/// A root as two numbers, each in all the lanes of a vector.
pub type Root<V> = [V; 2];

/// Arithmetic on vectors `V`, and the transforms made of it.
pub trait Butterflies<V: Lanes>: Copy {
    type Item: Plain;

    /// The root of each block.
    fn split_roots(&self) -> &[[V::Lane; 2]];
    /// What the joining butterflies need of each block's root.
    fn join_roots(&self) -> &[[V::Lane; 2]];
    /// `(x + root * y, x - root * y)`.
    fn split_pair(self, pair: [Self::Item; 2], root: Root<V>) -> [Self::Item; 2];
    /// `(x + y, (x - y) / root)`.
    fn join_pair(self, pair: [Self::Item; 2], root: Root<V>) -> [Self::Item; 2];
    /// Two levels, on one item of each quarter of a block, with the roots of the block and its halves.
    fn split_quad(self, quad: [Self::Item; 4], roots: [Root<V>; 3]) -> [Self::Item; 4];
    fn join_quad(self, quad: [Self::Item; 4], roots: [Root<V>; 3]) -> [Self::Item; 4];
    /// The item at lane `start` of a top block of `len` lanes, straight from an operand.
    fn item(self, operand: Padded, block: usize, start: usize, len: usize) -> Self::Item;
    /// Multiplies up to a chunk of leaves, from block `first` on, by as many `factors`.
    fn multiply_leaves(self, leaves: &mut [Self::Item], first: usize, factors: &[Self::Item]);

    /// Writes the leaves of an operand's top block.
    fn forward(self, data: &mut [Self::Item], block: usize, operand: &[u32]) {
        let parts = self.fill(data, block, operand);
        self.split_all(data, parts);
    }

    /// Joins the leaves of a top block.
    fn inverse(self, data: &mut [Self::Item], block: usize) {
        self.join_all(data, Blocks::one(block, data.len()));
    }

    /// Writes a top block of the product of `operand` and the polynomial whose leaves are `factors`.
    /// With no operand, that polynomial is squared. Each chunk is split, multiplied and joined while
    /// it is in the cache.
    fn product(
        self,
        data: &mut [Self::Item],
        block: usize,
        operand: Option<&[u32]>,
        factors: &[Self::Item],
    ) {
        let whole = Blocks::one(block, data.len());
        let parts = operand.map_or(whole, |operand| self.fill(data, block, operand));
        self.multiply_all(data, parts, factors, operand.is_none());
        if parts.len < whole.len {
            self.join_quads(data, whole);
        }
    }

    /// Writes an operand's top block, already split into quarters if it has any, which saves a pass.
    fn fill(self, data: &mut [Self::Item], block: usize, operand: &[u32]) -> Blocks {
        V::compiled(
            #[inline(always)]
            move || {
                let mut tail = Default::default();
                let operand = Padded::new(operand, &mut tail);
                let (whole, len) = (Blocks::one(block, data.len()), data.len() * V::LANES);
                if whole.len < 4 {
                    for (index, item) in data.iter_mut().enumerate() {
                        *item = self.item(operand, block, index * V::LANES, len);
                    }
                    return whole;
                }
                let roots = quad_roots(self.split_roots(), block);
                let [a, b, c, d] = quarters(data);
                for index in 0..a.len() {
                    let start = index * V::LANES;
                    let quad = [
                        self.item(operand, block, start, len),
                        self.item(operand, block, start + len / 4, len),
                        self.item(operand, block, start + len / 4 * 2, len),
                        self.item(operand, block, start + len / 4 * 3, len),
                    ];
                    [a[index], b[index], c[index], d[index]] = self.split_quad(quad, roots);
                }
                whole.divided(4)
            },
        )
    }

    fn split_all(self, data: &mut [Self::Item], blocks: Blocks) {
        for (range, group) in blocks.groups(data.len()) {
            if group.len > 1 {
                let data = &mut data[range];
                self.split_level(data, group);
                self.split_all(data, group.parts());
            }
        }
    }

    fn join_all(self, data: &mut [Self::Item], blocks: Blocks) {
        for (range, group) in blocks.groups(data.len()) {
            if group.len > 1 {
                let data = &mut data[range];
                self.join_all(data, group.parts());
                self.join_level(data, group);
            }
        }
    }

    fn multiply_all(
        self,
        data: &mut [Self::Item],
        blocks: Blocks,
        factors: &[Self::Item],
        is_square: bool,
    ) {
        for (range, group) in blocks.groups(data.len()) {
            let (data, factors) = (&mut data[range.clone()], &factors[range]);
            if group.len == 1 {
                if is_square {
                    data.copy_from_slice(factors);
                }
                self.multiply_leaves(data, group.first, factors);
                continue;
            }
            if !is_square {
                self.split_level(data, group);
            }
            self.multiply_all(data, group.parts(), factors, is_square);
            self.join_level(data, group);
        }
    }

    fn split_level(self, data: &mut [Self::Item], blocks: Blocks) {
        match blocks.radix() {
            2 => self.split_pairs(data, blocks),
            _ => self.split_quads(data, blocks),
        }
    }

    fn join_level(self, data: &mut [Self::Item], blocks: Blocks) {
        match blocks.radix() {
            2 => self.join_pairs(data, blocks),
            _ => self.join_quads(data, blocks),
        }
    }

    fn split_pairs(self, data: &mut [Self::Item], blocks: Blocks) {
        map_pairs(
            data,
            blocks,
            self.split_roots(),
            #[inline(always)]
            move |pair, root| self.split_pair(pair, root),
        );
    }

    fn join_pairs(self, data: &mut [Self::Item], blocks: Blocks) {
        map_pairs(
            data,
            blocks,
            self.join_roots(),
            #[inline(always)]
            move |pair, root| self.join_pair(pair, root),
        );
    }

    fn split_quads(self, data: &mut [Self::Item], blocks: Blocks) {
        map_quads(
            data,
            blocks,
            self.split_roots(),
            #[inline(always)]
            move |quad, roots| self.split_quad(quad, roots),
        );
    }

    fn join_quads(self, data: &mut [Self::Item], blocks: Blocks) {
        map_quads(
            data,
            blocks,
            self.join_roots(),
            #[inline(always)]
            move |quad, roots| self.join_quad(quad, roots),
        );
    }
}

/// Neighbouring blocks of one level.
#[derive(Clone, Copy)]
pub struct Blocks {
    first: usize,
    /// The items in each: a power of two.
    len: usize,
}

impl Blocks {
    fn one(first: usize, len: usize) -> Self {
        Self { first, len }
    }

    /// Four, but for one level of two, which is left until the blocks are in the cache.
    fn radix(self) -> usize {
        if self.len <= CHUNK && self.len.ilog2() % 2 == 1 {
            2
        } else {
            4
        }
    }

    fn divided(self, radix: usize) -> Self {
        Self::one(self.first * radix, self.len >> radix.ilog2())
    }

    /// The blocks of the next level.
    fn parts(self) -> Self {
        self.divided(self.radix())
    }

    /// Cuts `total` items into what is finished together: one block, or a chunk of short ones.
    fn groups(self, total: usize) -> impl Iterator<Item = (Range<usize>, Self)> {
        let step = self.len.max(CHUNK).min(total);
        (0..total >> step.ilog2()).map(move |index| {
            let start = index * step;
            let first = self.first + (start >> self.len.ilog2());
            (start..start + step, Self::one(first, self.len))
        })
    }
}

/// Applies a butterfly to the halves of each block.
fn map_pairs<V: Lanes, T: Copy>(
    data: &mut [T],
    blocks: Blocks,
    table: &[[V::Lane; 2]],
    butterfly: impl Fn([T; 2], Root<V>) -> [T; 2],
) {
    V::compiled(
        #[inline(always)]
        move || {
            for index in 0..data.len() >> blocks.len.ilog2() {
                let root = spread(&table[blocks.first + index]);
                let block = &mut data[index * blocks.len..][..blocks.len];
                let (low, high) = block.split_at_mut(blocks.len / 2);
                for (x, y) in low.iter_mut().zip(high) {
                    [*x, *y] = butterfly([*x, *y], root);
                }
            }
        },
    )
}

/// Applies a butterfly to the quarters of each block.
fn map_quads<V: Lanes, T: Plain>(
    data: &mut [T],
    blocks: Blocks,
    table: &[[V::Lane; 2]],
    butterfly: impl Fn([T; 4], [Root<V>; 3]) -> [T; 4],
) {
    V::compiled(
        #[inline(always)]
        move || {
            // The shortest blocks are the most, so they get a loop with nothing else to do.
            if blocks.len == 4 {
                let children = table[2 * blocks.first..].chunks_exact(2);
                let roots = table[blocks.first..].iter().zip(children);
                for (quad, (root, children)) in crate::memory::cast_mut(data).iter_mut().zip(roots)
                {
                    let roots = [spread(root), spread(&children[0]), spread(&children[1])];
                    *quad = butterfly(*quad, roots);
                }
                return;
            }
            for index in 0..data.len() >> blocks.len.ilog2() {
                let roots = quad_roots(table, blocks.first + index);
                let [a, b, c, d] = quarters(&mut data[index * blocks.len..][..blocks.len]);
                for i in 0..a.len() {
                    [a[i], b[i], c[i], d[i]] = butterfly([a[i], b[i], c[i], d[i]], roots);
                }
            }
        },
    )
}

#[inline(always)]
fn quad_roots<V: Lanes>(table: &[[V::Lane; 2]], block: usize) -> [Root<V>; 3] {
    [
        spread(&table[block]),
        spread(&table[2 * block]),
        spread(&table[2 * block + 1]),
    ]
}

#[inline(always)]
fn quarters<T>(block: &mut [T]) -> [&mut [T]; 4] {
    let len = block.len() / 4;
    let (a, rest) = block.split_at_mut(len);
    let (b, rest) = rest.split_at_mut(len);
    let (c, rest) = rest.split_at_mut(len);
    [a, b, c, &mut rest[..len]]
}
