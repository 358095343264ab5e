//! Subset convolution, by Björklund, Husfeldt, Kaski and Koivisto's ranked transform.
//!
//! An entry's *rank* is the number of bits in its index. The sums over subsets are kept apart by rank,
//! and multiplied as polynomials in it. Two sets are disjoint just when their ranks add up to that of
//! their union.
//!
//! All ranks of all entries would fill 170 MB at 2^20. So the indices are cut into blocks, which are
//! finished one at a time in the cache. Sums over the bits that number the blocks are taken directly.

use super::bitwise::padded_len;
use crate::series::elementwise::{add, dot_columns, subtract};
use crate::series::terms::{resized, suffix, zeros};
use crate::transform::{inverse_subset_sums, subset_sums};
use crate::{memory::Buffer, modint::ModInt, simd::vectorized};

/// With more blocks than this, their direct sums would cost more than the cache saves.
const MAX_BLOCKS: usize = 1 << 8;
const MIN_BLOCK_LEN: usize = 1 << 10;
/// So many entries are multiplied together. Their ranks differ little, so most pairs are skipped.
const TILE: usize = 32;

/// `c[s]` is the sum of `a[t] * b[s ^ t]` over the subsets `t` of `s`.
///
/// It takes any modulus and any lengths. The result's length is the least power of two that holds both
/// operands, or 0 if either is empty. O(n log^2 n) time, and little memory beside the result.
///
/// ```
/// use library::{convolution::convolve_subset, modint::ModInt};
///
/// let a = [1, 2, 3, 4].map(ModInt::<101>::from);
/// assert_eq!(convolve_subset(&a, &a), [1, 4, 6, 20].map(ModInt::from));
/// ```
pub fn convolve_subset<const M: u32>(a: &[ModInt<M>], b: &[ModInt<M>]) -> Vec<ModInt<M>> {
    let len = padded_len(a, b);
    // Zeros that are read before they are written would lose their huge pages.
    let mut product = resized(&[], len);
    if len == 0 {
        return product;
    }
    let block_len = (len / MAX_BLOCKS).max(MIN_BLOCK_LEN).min(len);
    let blocks = len / block_len;
    let [mut left, mut right, mut joint] = [(); 3].map(|()| Ranks::new(block_len, rank(len - 1)));
    // Where each index has its own rank.
    let places: Vec<usize> = (0..block_len).map(|i| rank(i) * joint.stride + i).collect();
    let mut spare = zeros(block_len);
    for block in 0..blocks {
        left.set_sums(a, block, &places, &mut spare);
        right.set_sums(b, block, &places, &mut spare);
        joint.set_product(&left, &right, rank(block));
        for outer_rank in rank(block)..=rank(blocks - 1) {
            let sums = joint.starting_at(outer_rank);
            for (value, &place) in spare.iter_mut().zip(&places) {
                *value = sums[place];
            }
            let apply = [add, subtract][(outer_rank - rank(block)) % 2];
            let is_superset = |&it: &usize| it & block == block && rank(it) == outer_rank;
            for superset in (block..blocks).filter(is_superset) {
                apply(&mut product[superset * block_len..], &spare);
            }
        }
    }
    product
}

fn rank(set: usize) -> usize {
    set.count_ones() as usize
}

/// For each rank, a row of sums: one for each index of a block. Rows are aligned for vectors, and lie a
/// little apart, so that they do not crowd into the same sets of the cache.
struct Ranks<const M: u32> {
    sums: Vec<ModInt<M>>,
    skipped: usize,
    len: usize,
    stride: usize,
    highest: usize,
}

impl<const M: u32> Ranks<M> {
    fn new(len: usize, highest: usize) -> Self {
        let stride = len.max(TILE) + Buffer::ALIGNMENT;
        let sums = zeros((highest + 1) * stride);
        let skipped = Buffer::skipped_in(ModInt::as_values(&sums));
        Self {
            sums,
            skipped,
            len,
            stride,
            highest,
        }
    }

    fn starting_at(&self, rank: usize) -> &[ModInt<M>] {
        &self.sums[self.skipped + rank * self.stride..]
    }

    fn row(&mut self, rank: usize) -> &mut [ModInt<M>] {
        &mut self.sums[self.skipped + rank * self.stride..][..self.len]
    }

    /// Sums the values over the subsets of each index in the block.
    fn set_sums(
        &mut self,
        values: &[ModInt<M>],
        block: usize,
        places: &[usize],
        spare: &mut [ModInt<M>],
    ) {
        let ranks = 0..=rank(block) + rank(self.len - 1);
        ranks
            .clone()
            .for_each(|it| self.row(it).fill(ModInt::zero()));
        for outer_rank in 0..=rank(block) {
            spare.fill(ModInt::zero());
            for subset in (0..=block).filter(|&it| it & block == it && rank(it) == outer_rank) {
                add(spare, suffix(values, subset * self.len));
            }
            let sums = &mut self.sums[self.skipped + outer_rank * self.stride..];
            for (&value, &place) in spare.iter().zip(places) {
                sums[place] = value;
            }
        }
        ranks.for_each(|it| subset_sums(self.row(it)));
    }

    /// Multiplies, and undoes the sums within the block. An index of rank r has no sums above rank r, and
    /// nothing needs its product below rank r.
    fn set_product(&mut self, a: &Self, b: &Self, outer_rank: usize) {
        let (ranks, inner_ranks) = (outer_rank..self.highest + 1, rank(self.len.min(TILE) - 1));
        vectorized(
            #[inline(always)]
            || {
                for start in (0..self.len).step_by(TILE) {
                    let least = outer_rank + rank(start);
                    let most = least + inner_ranks;
                    for total in ranks.clone() {
                        let first = total.saturating_sub(most);
                        let end = (total.min(most) + 1) * usize::from(total >= least);
                        let pair = |i| [a.tile(i, start), b.tile(total - i, start)];
                        let tile = dot_columns((first..end).map(pair));
                        let place = self.skipped + total * self.stride + start;
                        self.sums[place..][..TILE].copy_from_slice(&tile);
                    }
                }
            },
        );
        ranks.for_each(|it| inverse_subset_sums(self.row(it)));
    }

    #[inline(always)]
    fn tile(&self, rank: usize, start: usize) -> &[ModInt<M>; TILE] {
        let sums = &self.starting_at(rank)[start..start + TILE];
        sums.try_into().unwrap()
    }
}
