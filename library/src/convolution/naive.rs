//! The schoolbook product, which is the fastest when one operand is short.

use super::modular::{add_scaled, factor};
use crate::memory::reserved;
use crate::simd::{dispatch, lanes::IntLanes, InstructionSet};

/// Neither operand may be empty. O(nm).
pub(super) fn product(long: &[u32], short: &[u32], modulus: u32) -> Vec<u32> {
    let set = InstructionSet::active();
    dispatch!(set, kernel::<Ints>(long: &[u32], short: &[u32], modulus: u32) -> Vec<u32>)
}

#[inline(always)]
fn kernel<V: IntLanes>(long: &[u32], short: &[u32], modulus: u32) -> Vec<u32> {
    let len = long.len() + short.len() - 1;
    let factors: Vec<_> = short.iter().map(|&x| factor(x as u64, modulus)).collect();
    let mut padded = reserved(len + short.len() + V::LANES);
    padded.resize(short.len() - 1, 0);
    padded.extend_from_slice(long);
    padded.resize(len + short.len() + V::LANES, 0);
    let mut product = reserved(len + V::LANES);
    for start in (0..len).step_by(V::LANES) {
        let mut sum = V::splat(0);
        for (terms, &factor) in padded[start..].windows(V::LANES).zip(factors.iter().rev()) {
            sum = add_scaled(sum, V::load(terms), factor, V::splat(modulus));
        }
        product.extend_from_slice(V::flatten(&[sum]));
    }
    product.truncate(len);
    product
}
