//! Products of any two lengths. The shorter operand is transformed once, and the longer is cut
//! into blocks that fit the cheapest transform size.

use super::*;

/// One product, whose first operand may take part in more.
pub struct Job<'a> {
    pub operands: [&'a [u32]; 2],
    /// The first operand's transforms, in the order of their use, if the last product kept them.
    pub known: std::vec::IntoIter<Buffer>,
    /// Where to keep them for the next product.
    pub kept: Option<&'a mut Vec<Buffer>>,
}

impl Job<'_> {
    pub fn len(&self) -> usize {
        self.operands[0].len() + self.operands[1].len() - 1
    }

    pub fn is_square(&self) -> bool {
        std::ptr::eq(self.operands[0], self.operands[1])
    }
}

/// Gives products up to some size, or `None` if rounding spoilt one.
pub type Plan = Box<dyn Fn(&mut Job) -> Option<Vec<u32>>>;

/// Makes a plan from the first operand's length, a size and a modulus.
pub type Method = fn(usize, usize, u32) -> Plan;

/// The longest operand that is transformed whole. The primes have roots for twice as much.
pub const MAX_OPERAND: usize = 1 << 25;
/// Up to this length of the shorter operand, transforms do not pay.
pub const MAX_NAIVE: usize = 24;

pub fn product(a: &[u32], b: &[u32], modulus: u32, method: Method) -> Vec<u32> {
    let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
    if short.is_empty() {
        return Vec::new();
    }
    if short.len() <= MAX_NAIVE {
        return naive::product(long, short, modulus);
    }
    if short.len() > MAX_OPERAND {
        return overlap_add(short, MAX_OPERAND, modulus, &mut |block| {
            product(long, block, modulus, method)
        });
    }
    let size = best_size(short.len(), long.len());
    by_plan(
        [short, long],
        &method(short.len(), size, modulus),
        None,
        size,
        modulus,
    )
}

/// The size at which one transform of `fixed` values, and two for each block of `other`, cost least.
pub fn best_size(fixed: usize, other: usize) -> usize {
    let cost = |&size: &usize| {
        let blocks = other.saturating_sub(MAX_NAIVE).div_ceil(size - fixed + 1);
        (1 + 2 * blocks.max(1) as u64) * (size as u64 * size.ilog2() as u64 + 2000)
    };
    let smallest = (fixed + MAX_NAIVE).next_power_of_two().max(64);
    let sizes =
        (0..8).map(|doublings| smallest.saturating_mul(1 << doublings).min(2 * MAX_OPERAND));
    sizes.min_by_key(cost).unwrap_or(smallest)
}

/// Neither operand may be empty. The transforms of `fixed` are taken from `planes`, and left there.
pub fn by_plan(
    [fixed, other]: [&[u32]; 2],
    plan: &Plan,
    planes: Option<&mut Vec<Buffer>>,
    size: usize,
    modulus: u32,
) -> Vec<u32> {
    let (block_len, mut own) = (size - fixed.len() + 1, vec![]);
    let mut planes = planes.or((other.len() > block_len + MAX_NAIVE).then_some(&mut own));
    overlap_add(other, block_len, modulus, &mut |block| {
        let attempt = (block.len() > MAX_NAIVE).then(|| {
            let known = planes
                .as_deref_mut()
                .map(std::mem::take)
                .unwrap_or_default()
                .into_iter();
            plan(&mut Job {
                operands: [fixed, block],
                known,
                kept: planes.as_deref_mut(),
            })
        });
        attempt
            .flatten()
            .unwrap_or_else(|| product(block, fixed, modulus, ntt::plan))
    })
}

/// Adds up the products of each block of `values` with another operand.
fn overlap_add(
    values: &[u32],
    block: usize,
    modulus: u32,
    multiply: &mut dyn FnMut(&[u32]) -> Vec<u32>,
) -> Vec<u32> {
    let mut parts = values.chunks(block).map(multiply);
    let mut sum = parts.next().unwrap_or_default();
    for (part, start) in parts.zip((block..).step_by(block)) {
        let (overlap, fresh) = part.split_at(sum.len() - start);
        for (x, y) in sum[start..].iter_mut().zip(overlap) {
            *x = (*x + y).min((*x + y).wrapping_sub(modulus));
        }
        sum.extend(fresh);
    }
    sum
}
