//! The schoolbook product, which is the fastest when one operand is short.

use crate::memory::{trimmed, zeroed};
use crate::simd::{kernel, Cpu, IntLanes};
use crate::transform::modular::{add_scaled, factor};

/// Neither operand may be empty. O(nm).
pub fn product(long: &[u32], short: &[u32], modulus: u32) -> Vec<u32> {
    let multiply = kernel!(
        Cpu::active(),
        multiply::<Ints>,
        fn(&[u32], &[u32], u32) -> Vec<u32>
    );
    multiply(long, short, modulus)
}

fn multiply<V: IntLanes>(long: &[u32], short: &[u32], modulus: u32) -> Vec<u32> {
    let len = long.len() + short.len() - 1;
    let factors: Vec<_> = short.iter().map(|&x| factor(x as u64, modulus)).collect();
    // Each vector of the product replaces terms that no later one needs.
    let mut words = zeroed(len + short.len() + V::LANES);
    words[short.len() - 1..len].copy_from_slice(long);
    V::compiled(
        #[inline(always)]
        move || {
            for start in (0..len).step_by(V::LANES) {
                let mut sum = V::splat(0);
                for (terms, factor) in words[start..].windows(V::LANES).zip(factors.iter().rev()) {
                    sum = add_scaled(sum, V::load(terms, 0), factor, V::splat(modulus));
                }
                sum.store(&mut words, start);
            }
            trimmed(words, len)
        },
    )
}
