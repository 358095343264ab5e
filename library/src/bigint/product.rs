//! Products of limbs: by columns when one side is short, and otherwise by NTT modulo three primes.

use super::limbs::BASE;
use crate::transform::primes::PRIMES;
use crate::{convolution::convolve_ntt, memory::reserved, modint::ModInt};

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
    let (len, base) = (a.len() + b.len(), BASE as u64);
    if short.len() <= MAX_DIRECT {
        return carried(len, |column| {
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
    let (by_p, by_q, by_r) = (modulo::<P>(a, b), modulo::<Q>(a, b), modulo::<R>(a, b));
    let (p, pq) = (P as u64, P as u64 * Q as u64);
    let (over_p, over_pq) = (ModInt::<Q>::from(p).inv(), ModInt::<R>::from(pq).inv());
    // Garner's form of the sum is `low + P Q top`, with `low` below P Q.
    carried(len, |column| {
        let low = by_p[column].value() as u64;
        let low = low + p * ((by_q[column] - low) * over_p).value() as u64;
        let top = ((by_r[column] - low) * over_pq).value() as u64;
        [low + pq % base * top, pq / base * top]
    })
}

fn modulo<const M: u32>(a: &[u32], b: &[u32]) -> Vec<ModInt<M>> {
    let residues = |limbs: &[u32]| {
        let reduced = limbs
            .iter()
            .map(|&limb| crate::transform::modular::shrink(limb, M));
        ModInt::from_values(reduced.collect())
    };
    convolve_ntt(&residues(a), &residues(b))
}

/// `len` limbs from the sums of `len - 1` columns, each given as `low + high * BASE`.
fn carried(len: usize, sum_of: impl Fn(usize) -> [u64; 2]) -> Vec<u32> {
    let (mut limbs, mut carry) = (reserved(len), 0);
    limbs.extend((1..len).map(|next| {
        let [low, high] = sum_of(next - 1);
        let total = low + carry;
        carry = total / BASE as u64 + high;
        (total % BASE as u64) as u32
    }));
    limbs.push(carry as u32);
    limbs
}
