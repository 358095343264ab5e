//! Products of leaves.

use super::arithmetic::{scale, shrink};
use crate::simd::vectorized;
use crate::transform::field::Field;
use std::hint::black_box;

/// A polynomial modulo `x^8 - w`. Leaves `2k` and `2k + 1` have `w = root(k)` and `w = -root(k)`.
pub type Leaf = [u32; 8];

/// How many windows are written before any is read, as a read across two recent writes would stall.
const BATCH: usize = 16;

/// Each product comes out divided by 2^32, from Montgomery's reduction, and below twice the prime.
/// `black_box` keeps the compiler from vectorizing across leaves, and not within each.
pub fn multiply(field: &Field, leaves: &mut [Leaf], factors: &[Leaf]) {
    let (prime, inverse) = (field.prime, field.inverse);
    vectorized(
        #[inline(always)]
        move || {
            // `w * leaf`, the leaf, and its factor. Every rotation of the leaf is a slice of the first two.
            let mut windows = [[0; 24]; BATCH];
            for (batch, first) in leaves.chunks_mut(BATCH).zip((0..).step_by(BATCH)) {
                for ((window, &leaf), index) in windows.iter_mut().zip(&*batch).zip(first..) {
                    let [root, quotient] = field.roots[index / 2];
                    let w = [[root, quotient], [prime - root, !quotient]][index % 2];
                    let factor = factors[index].map(|x| shrink(shrink(x, 2 * prime), prime));
                    window[..8].copy_from_slice(&leaf.map(|x| scale(x, w, prime)));
                    window[8..16].copy_from_slice(&leaf.map(|x| shrink(x, 2 * prime)));
                    window[16..].copy_from_slice(&factor);
                    black_box(());
                }
                for (window, leaf) in windows.iter().zip(batch) {
                    *leaf = sliding_sums(window).map(|sum| reduce(sum, prime, inverse));
                    black_box(());
                }
            }
        },
    )
}

#[inline(always)]
fn sliding_sums(window: &[u32; 24]) -> [u64; 8] {
    let mut sums = [0; 8];
    for power in 0..8 {
        for i in 0..8 {
            sums[i] += window[16 + power] as u64 * window[8 + i - power] as u64;
        }
    }
    sums
}

/// Montgomery's reduction of a sum up to `16 * prime^2`, whose high half is below four primes.
#[inline(always)]
fn reduce(sum: u64, prime: u32, inverse: u32) -> u32 {
    let multiple = (sum as u32).wrapping_mul(inverse) as u64 * prime as u64;
    let high = shrink((sum >> 32) as u32, 2 * prime);
    shrink(high + prime - (multiple >> 32) as u32, 2 * prime)
}
