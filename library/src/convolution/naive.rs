//! The schoolbook product, which is the fastest when one operand is short.

use super::*;

/// Neither operand may be empty. O(nm).
pub fn product(long: &[u32], short: &[u32], modulus: u32) -> Vec<u32> {
    dispatch!(
        InstructionSet::active(),
        kernel::<Ints>(long, short, modulus)
    )
}

#[inline(always)]
fn kernel<V: IntLanes>(long: &[u32], short: &[u32], modulus: u32) -> Vec<u32> {
    let len = long.len() + short.len() - 1;
    let factors: Vec<_> = short.iter().map(|&x| factor(x as u64, modulus)).collect();
    let padded = [
        &vec![0; short.len() - 1],
        long,
        &vec![0; short.len() + V::LANES],
    ]
    .concat();
    let sum_at = inlined!(|i: usize, _| {
        let mut sum = V::splat(0);
        for (terms, &factor) in padded[i * V::LANES..]
            .windows(V::LANES)
            .zip(factors.iter().rev())
        {
            sum = add_scaled(sum, V::load(terms), factor, V::splat(modulus));
        }
        sum
    });
    finish(Buffer::of(len + V::LANES), len, sum_at)
}
