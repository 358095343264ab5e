//! Natural numbers as slices of limbs, the lowest first.

use std::cmp::Ordering;

pub const DIGITS: usize = 9;
pub const BASE: u32 = 1_000_000_000;

/// Neither may have leading zeros.
pub fn compare(a: &[u32], b: &[u32]) -> Ordering {
    let by_limbs = || a.iter().rev().cmp(b.iter().rev());
    a.len().cmp(&b.len()).then_with(by_limbs)
}

/// `a += b`, where `a` is at least as long. It tells whether a carry is left over.
pub fn add(a: &mut [u32], b: &[u32]) -> bool {
    combine(a, b, |x, y| {
        if x + y < BASE {
            (x + y, false)
        } else {
            (x + y - BASE, true)
        }
    })
}

/// `a -= b`, where `a` is at least as long. It tells whether a borrow is left over.
pub fn subtract(a: &mut [u32], b: &[u32]) -> bool {
    combine(a, b, |x, y| {
        if x >= y {
            (x - y, false)
        } else {
            (x + BASE - y, true)
        }
    })
}

fn combine(a: &mut [u32], b: &[u32], step: impl Fn(u32, u32) -> (u32, bool)) -> bool {
    let mut carry = false;
    for (i, limb) in a.iter_mut().enumerate() {
        if i >= b.len() && !carry {
            break;
        }
        (*limb, carry) = step(*limb, b.get(i).unwrap_or(&0) + u32::from(carry));
    }
    carry
}
