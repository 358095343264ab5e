//! Subset convolution, by Björklund, Husfeldt, Kaski and Koivisto's ranked transform.
//!
//! An entry's *rank* is the number of bits in its index. The sums over subsets are kept apart by rank,
//! and multiplied as polynomials in it. Two sets are disjoint just when their ranks add up to that of
//! their union.
//!
//! All ranks of all entries would fill 170 MB at 2^20. So the indices are cut into blocks, which are
//! finished one at a time in the cache. Sums over the bits that number the blocks are taken directly.

use super::bitwise::padded_len;
use crate::modint::ModInt;
use crate::series::elementwise::{add, add_product, subtract};
use crate::series::terms::{suffix, zeros};
use crate::transform::{inverse_subset_sums, subset_sums};

/// With more blocks than this, their direct sums would cost more than the cache saves.
const MAX_BLOCKS: usize = 1 << 8;
const MIN_BLOCK_LEN: usize = 1 << 10;
/// So many entries are multiplied together. Their ranks differ little, so most pairs are skipped.
const TILE: usize = 1 << 8;

type Ranks<const M: u32> = Vec<Vec<ModInt<M>>>;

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
    let mut product = zeros(len);
    if len == 0 {
        return product;
    }
    let block_len = (len / MAX_BLOCKS).max(MIN_BLOCK_LEN).min(len);
    let blocks = len / block_len;
    let ranks = || vec![zeros(block_len); rank(len - 1) + 1];
    let [mut left, mut right, mut joint] = [ranks(), ranks(), ranks()];
    let mut spare = zeros(block_len);
    let own_ranks: Vec<u8> = (0..block_len).map(|i| rank(i) as u8).collect();
    for block in 0..blocks {
        for (operand, sums) in [(a, &mut left), (b, &mut right)] {
            ranked_sums(operand, block, &own_ranks, &mut spare, sums);
        }
        multiply_ranks(&left, &right, rank(block), &mut joint);
        for sums in &mut joint[rank(block)..] {
            inverse_subset_sums(sums);
        }
        for outer_rank in rank(block)..=rank(blocks - 1) {
            let sums = &joint[outer_rank..];
            for (i, (value, &own)) in spare.iter_mut().zip(&own_ranks).enumerate() {
                *value = sums[own as usize][i];
            }
            let apply = [add, subtract][(outer_rank - rank(block)) % 2];
            for superset in
                (block..blocks).filter(|&it| it & block == block && rank(it) == outer_rank)
            {
                apply(&mut product[superset * block_len..], &spare);
            }
        }
    }
    product
}

fn rank(set: usize) -> usize {
    set.count_ones() as usize
}

/// For each index in the block, and each rank, the sum of the values at its subsets of that rank.
fn ranked_sums<const M: u32>(
    values: &[ModInt<M>],
    block: usize,
    own_ranks: &[u8],
    spare: &mut [ModInt<M>],
    sums: &mut Ranks<M>,
) {
    let len = spare.len();
    let sums = &mut sums[..=rank(block) + rank(len - 1)];
    sums.iter_mut().for_each(|it| it.fill(ModInt::zero()));
    for outer_rank in 0..=rank(block) {
        spare.fill(ModInt::zero());
        for subset in (0..=block).filter(|&it| it & block == it && rank(it) == outer_rank) {
            add(spare, suffix(values, subset * len));
        }
        let sums = &mut sums[outer_rank..];
        for (i, (&value, &own)) in spare.iter().zip(own_ranks).enumerate() {
            sums[own as usize][i] = value;
        }
    }
    sums.iter_mut().for_each(|it| subset_sums(it));
}

/// An index of rank r has no sums above rank r, and no later step needs its product below rank r.
fn multiply_ranks<const M: u32>(
    a: &Ranks<M>,
    b: &Ranks<M>,
    outer_rank: usize,
    product: &mut Ranks<M>,
) {
    let len = a[0].len();
    for start in (0..len).step_by(TILE) {
        let end = len.min(start + TILE);
        let (least, most) = (outer_rank + rank(start), outer_rank + rank(end - 1));
        for (total, sums) in product.iter_mut().enumerate() {
            let sums = &mut sums[start..end];
            sums.fill(ModInt::zero());
            for i in (total.saturating_sub(most)..=total.min(most)).filter(|_| total >= least) {
                add_product(sums, &a[i][start..], &b[total - i][start..]);
            }
        }
    }
}
