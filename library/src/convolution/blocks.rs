//! Products of any two lengths. The shorter operand is transformed once, and the longer is cut
//! into blocks that fit the cheapest transform size.

use super::job::{Job, Method};
use super::naive;
use crate::memory::Buffer;
use crate::simd::Cpu;
use crate::transform::modular::shrink;

/// The longest operand that is transformed whole. The primes have roots for twice as much.
pub const MAX_OPERAND: usize = 1 << 25;
/// Up to this length of the shorter operand, transforms do not pay.
pub const MAX_NAIVE: usize = 24;

/// How to multiply by one operand.
#[derive(Clone, Copy)]
pub struct Plan {
    method: Method,
    size: usize,
    modulus: u32,
    cpu: Cpu,
}

/// By NTT modulo a prime with the roots, the values need only be below twice the modulus.
pub fn product(a: &[u32], b: &[u32], modulus: u32, method: Method) -> Vec<u32> {
    let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
    if short.is_empty() {
        Vec::new()
    } else if short.len() <= MAX_NAIVE {
        naive::product(long, short, modulus)
    } else if short.len() <= MAX_OPERAND {
        Plan::new(short.len(), long.len(), modulus, method).product(short, long, None)
    } else {
        overlap_add(short, MAX_OPERAND, modulus, &mut |block| {
            product(long, block, modulus, method)
        })
    }
}

impl Plan {
    /// Takes the size at which one transform of the fixed operand, and two for each block of the
    /// other, cost least.
    pub fn new(fixed_len: usize, other_len: usize, modulus: u32, method: Method) -> Self {
        let cost = |size: usize| {
            let block_len = size - fixed_len + 1;
            let blocks = other_len.saturating_sub(MAX_NAIVE).div_ceil(block_len);
            let transform = size as u64 * size.ilog2() as u64 + 2000;
            (1 + 2 * blocks.max(1) as u64) * transform
        };
        let smallest = (fixed_len + MAX_NAIVE).next_power_of_two().max(64);
        let sizes = (0..8).map(|doublings| smallest.saturating_mul(1 << doublings));
        let allowed = sizes.filter(|&size| size <= 2 * MAX_OPERAND);
        Self {
            method,
            size: allowed.min_by_key(|&size| cost(size)).unwrap_or(smallest),
            modulus,
            cpu: Cpu::active(),
        }
    }

    /// `fixed` may not be empty. Its transforms are taken from `kept`, and left there.
    pub fn product(self, fixed: &[u32], other: &[u32], kept: Option<&mut Vec<Buffer>>) -> Vec<u32> {
        let block_len = self.size - fixed.len() + 1;
        let mut between_blocks = Vec::new();
        let has_blocks = other.len() > block_len + MAX_NAIVE;
        let mut kept = kept.or(has_blocks.then_some(&mut between_blocks));
        overlap_add(other, block_len, self.modulus, &mut |block| {
            if block.len() <= MAX_NAIVE {
                return naive::product(fixed, block, self.modulus);
            }
            (self.method)(&mut Job {
                fixed,
                other: block,
                size: self.size,
                modulus: self.modulus,
                cpu: self.cpu,
                kept: kept.as_deref_mut(),
            })
        })
    }
}

/// Adds up the products of each block of `values` with another operand.
pub fn overlap_add(
    values: &[u32],
    block_len: usize,
    modulus: u32,
    multiply: &mut dyn FnMut(&[u32]) -> Vec<u32>,
) -> Vec<u32> {
    let mut parts = values.chunks(block_len).map(multiply);
    let mut sums = parts.next().unwrap_or_default();
    for (part, start) in parts.zip((block_len..).step_by(block_len)) {
        let (overlap, fresh) = part.split_at(sums.len() - start);
        for (sum, term) in sums[start..].iter_mut().zip(overlap) {
            *sum = shrink(*sum + term, modulus);
        }
        sums.extend(fresh);
    }
    sums
}
