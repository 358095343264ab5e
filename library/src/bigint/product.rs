//! Products of limbs: by columns when one side is short, and otherwise by NTT modulo three primes.

use super::limbs::BASE;
use crate::convolution::{blocks, ntt};
use crate::transform::modular::power;
use crate::transform::primes::PRIMES;

/// Up to this length of the shorter side, transforms do not pay.
const MAX_DIRECT: usize = 64;
/// So many products of limbs add up within 64 bits.
const RUN: usize = 18;

const P: u32 = PRIMES[0];
const Q: u32 = PRIMES[1];
const R: u32 = PRIMES[2];

/// The product, which may have leading zeros. A column's sum is below P Q R while the shorter side has
/// under 7 * 10^8 limbs.
pub fn multiply(a: &[u32], b: &[u32]) -> Vec<u32> {
    let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
    let base = BASE as u64;
    if short.len() <= MAX_DIRECT {
        return carried(vec![0; a.len() + b.len() - 1], |column, _| {
            let first = (column + 1).saturating_sub(long.len()).min(short.len());
            let runs = short[first..]
                .chunks(RUN)
                .zip(long[..=column - first].rchunks(RUN));
            runs.fold([0, 0], |[low, high], (xs, ys)| {
                let terms = xs.iter().zip(ys.iter().rev());
                let sum: u64 = terms.map(|(&x, &y)| x as u64 * y as u64).sum();
                [low + sum % base, high + sum / base]
            })
        });
    }
    // A limb is below twice each prime, so it needs no reduced copy.
    let [by_p, by_q, by_r] = [P, Q, R].map(|prime| blocks::product(a, b, prime, ntt::product));
    let [p, q, r] = [P, Q, R].map(u64::from);
    let (over_p, over_pq) = (power(p, Q - 2, Q), power(p * q % r, R - 2, R));
    let minus_over_q = r - p * over_pq % r;
    // Garner's form of the sum is `low + P middle + P Q top`.
    carried(by_p, |column, low| {
        let middle = (by_q[column] as u64 + 2 * q - low) * over_p % q;
        let top = ((by_r[column] as u64 + 2 * r - low) * over_pq + middle * minus_over_q) % r;
        [low + p * middle + p * q % base * top, p * q / base * top]
    })
}

/// Turns columns into limbs. From a column's index and value, `sum_of` gives `low + high * BASE`.
fn carried(mut columns: Vec<u32>, sum_of: impl Fn(usize, u64) -> [u64; 2]) -> Vec<u32> {
    let mut carry = 0;
    for (index, column) in columns.iter_mut().enumerate() {
        let [low, high] = sum_of(index, *column as u64);
        *column = ((low + carry) % BASE as u64) as u32;
        carry = (low + carry) / BASE as u64 + high;
    }
    columns.push(carry as u32);
    columns
}
