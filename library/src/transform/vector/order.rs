//! The order of a transform's levels: radix 4, depth first, with no bit reversal. Splitting stops at
//! leaves of one vector, which are multiplied directly.

use super::butterflies::{first_quads, pairs, quads, read_items, shortest_quads};
use super::butterflies::{Blocks, Butterflies, Splitting};
use super::padded::Padded;
use crate::memory::{cast_mut, Plain};
use crate::simd::vectors::Lanes;
use std::mem::size_of;
use std::ops::Range;

/// How many bytes go through their last levels together, in the first-level cache.
const CHUNK: usize = 16 << 10;
/// A top block of at most this many vectors has no quarters to split in bulk.
const SHORT: usize = 8;

/// NTT or FFT, with leaves of one `V`.
pub trait Transform<V: Lanes>: Copy {
    type Item: Plain;
    /// The vector for all but the shortest blocks.
    type Bulk: Lanes;
    type Split: Splitting<V, Item = Self::Item> + Splitting<Self::Bulk>;
    type Join: Butterflies<V, Item = Self::Item> + Butterflies<Self::Bulk>;

    fn butterflies(self) -> (Self::Split, Self::Join);
    /// Multiplies up to a chunk of leaves, from leaf `first` on, by as many `factors`.
    fn multiply_leaves(self, leaves: &mut [Self::Item], first: usize, factors: &[Self::Item]);

    /// Writes the leaves of an operand's top block.
    fn forward(self, data: &mut [Self::Item], block: usize, operand: &[u32]) {
        let parts = self.start(data, block, operand);
        self.split_all(data, parts);
    }

    /// Joins the leaves of a top block.
    fn inverse(self, data: &mut [Self::Item], block: usize) {
        self.join_all(data, top_parts::<V, _>(data, block));
        self.finish(data, block);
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
        let parts = match operand {
            Some(operand) => self.start(data, block, operand),
            None => top_parts::<V, _>(data, block),
        };
        self.multiply_all(data, parts, factors, operand.is_none());
        self.finish(data, block);
    }

    /// Writes an operand's top block, split into its [`top_parts`].
    fn start(self, data: &mut [Self::Item], block: usize, operand: &[u32]) -> Blocks {
        let mut tail = Default::default();
        let (operand, (split, _)) = (Padded::new(operand, &mut tail), self.butterflies());
        match data.len() > SHORT {
            true => first_quads::<Self::Bulk, _>(split, cast_mut(data), block, operand),
            false => read_items::<V, _>(split, data, block, operand),
        }
        top_parts::<V, _>(data, block)
    }

    /// Joins a top block's [`top_parts`].
    fn finish(self, data: &mut [Self::Item], block: usize) {
        if data.len() > SHORT {
            let top = top::<V, _>(data, block);
            quads::<Self::Bulk, _>(self.butterflies().1, cast_mut(data), top);
        }
    }

    fn split_all(self, data: &mut [Self::Item], blocks: Blocks) {
        for (range, group) in groups::<V, Self::Item>(blocks, data.len()) {
            let data = &mut data[range];
            level::<V, Self::Bulk, _>(self.butterflies().0, data, group);
            if group.len::<V>() > 4 {
                self.split_all(data, parts::<V, _>(data, group));
            }
        }
    }

    fn join_all(self, data: &mut [Self::Item], blocks: Blocks) {
        for (range, group) in groups::<V, Self::Item>(blocks, data.len()) {
            let data = &mut data[range];
            if group.len::<V>() > 4 {
                self.join_all(data, parts::<V, _>(data, group));
            }
            level::<V, Self::Bulk, _>(self.butterflies().1, data, group);
        }
    }

    fn multiply_all(
        self,
        data: &mut [Self::Item],
        blocks: Blocks,
        factors: &[Self::Item],
        is_square: bool,
    ) {
        let (split, join) = self.butterflies();
        for (range, group) in groups::<V, Self::Item>(blocks, data.len()) {
            let (data, factors) = (&mut data[range.clone()], &factors[range]);
            if !is_square {
                level::<V, Self::Bulk, _>(split, data, group);
            }
            if group.len::<V>() > 4 {
                self.multiply_all(data, parts::<V, _>(data, group), factors, is_square);
            } else {
                if is_square {
                    data.copy_from_slice(factors);
                }
                self.multiply_leaves(data, parts::<V, _>(data, group).first, factors);
            }
            level::<V, Self::Bulk, _>(join, data, group);
        }
    }
}

/// Splits the blocks into their [`parts`], or joins them from those.
fn level<V: Lanes, Bulk: Lanes, B>(
    butterflies: B,
    data: &mut [<B as Butterflies<V>>::Item],
    blocks: Blocks,
) where
    B: Butterflies<V> + Butterflies<Bulk>,
{
    match (
        blocks.len::<V>(),
        blocks.log - parts::<V, _>(data, blocks).log,
    ) {
        (2, _) => pairs::<V, _>(butterflies, data, blocks),
        (4, _) => shortest_quads::<V, _>(butterflies, data, blocks.first),
        (_, 1) => pairs::<Bulk, _>(butterflies, cast_mut(data), blocks),
        _ => quads::<Bulk, _>(butterflies, cast_mut(data), blocks),
    }
}

fn top<V: Lanes, T>(data: &[T], first: usize) -> Blocks {
    let log = (data.len() * V::LANES).ilog2();
    Blocks { first, log }
}

/// What a top block is split into while it is read.
pub fn top_parts<V: Lanes, T>(data: &[T], block: usize) -> Blocks {
    let levels = if data.len() > SHORT { 2 } else { 0 };
    divided(top::<V, T>(data, block), levels)
}

/// Quarters, but for one level of halves, which is left until the blocks are in the cache.
fn parts<V: Lanes, T>(_: &[T], blocks: Blocks) -> Blocks {
    let len = blocks.len::<V>();
    let is_halved = len <= CHUNK / size_of::<T>() && len.ilog2() % 2 == 1;
    divided(blocks, if is_halved { 1 } else { 2 })
}

fn divided(blocks: Blocks, levels: u32) -> Blocks {
    Blocks {
        first: blocks.first << levels,
        log: blocks.log - levels,
    }
}

/// Cuts `total` items into what is finished together: one block, or a chunk of short ones.
fn groups<V: Lanes, T>(
    blocks: Blocks,
    total: usize,
) -> impl Iterator<Item = (Range<usize>, Blocks)> {
    let len = blocks.len::<V>();
    let step = len.max(CHUNK / size_of::<T>()).min(total);
    (0..total >> step.ilog2()).map(move |index| {
        let start = index * step;
        let first = blocks.first + start / len;
        (start..start + step, Blocks { first, ..blocks })
    })
}
