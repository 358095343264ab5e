//! The schoolbook product, which is the fastest when one operand is short.

use crate::memory::zeroed;
use crate::simd::kernel;
use crate::transform::modular::{factor, shrink};

/// Neither operand may be empty. Their values must be below twice the modulus. O(nm).
pub fn product(long: &[u32], short: &[u32], modulus: u32) -> Vec<u32> {
    let multiply = kernel!(
        crate::simd::Cpu::active(),
        multiply::<Ints>,
        fn(&[u32], &[u32], u32) -> Vec<u32>
    );
    multiply(long, short, modulus)
}

#[cfg(feature = "vector-kernels")]
fn multiply<V: crate::simd::vectors::IntLanes>(
    long: &[u32],
    short: &[u32],
    modulus: u32,
) -> Vec<u32> {
    use crate::{memory::trimmed, transform::vector::arithmetic::add_scaled};

    let len = long.len() + short.len() - 1;
    let factors: Vec<_> = short
        .iter()
        .map(|&x| factor(shrink(x, modulus) as u64, modulus))
        .collect();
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

#[cfg(not(feature = "vector-kernels"))]
fn multiply(long: &[u32], short: &[u32], modulus: u32) -> Vec<u32> {
    use crate::{simd::vectorized, transform::plain::arithmetic::add_scaled};

    let mut sums = zeroed(long.len() + short.len() - 1);
    for (power, &term) in short.iter().enumerate() {
        vectorized(
            #[inline(always)]
            || {
                add_scaled(
                    &mut sums[power..],
                    long,
                    factor(shrink(term, modulus) as u64, modulus),
                    modulus,
                )
            },
        );
    }
    sums
}
