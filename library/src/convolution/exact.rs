//! Products over the integers.

use super::{blocks, ntt};
use crate::memory::reserved;
use crate::transform::primes::{enough_for, weight};

/// The exact product of two integer polynomials; empty if either is. `T` is any integer type.
/// For 64-bit operands with a wider product, use `i128`.
///
/// Panics if a coefficient does not fit `T`, or unless `min(n, m) * max|a| * max|b| < 2^127`.
/// O((n + m) log(n + m)), with one NTT for every 29 bits of that bound.
///
/// ```
/// use library::convolution::convolve_exact;
///
/// let product = convolve_exact(&[3_000_000_000i64, -1], &[3_000_000_000, 1]);
/// assert_eq!(product, [9_000_000_000_000_000_000, 0, -1]);
/// ```
pub fn convolve_exact<T: Copy + Ord + TryInto<i128> + TryFrom<i128>>(a: &[T], b: &[T]) -> Vec<T> {
    let size = |x: Option<T>| x.map(|x| widen(x).unsigned_abs());
    let largest =
        |values: &[T]| size(values.iter().copied().min()).max(size(values.iter().copied().max()));
    let (Some(x), Some(y)) = (largest(a), largest(b)) else {
        return Vec::new();
    };
    let terms = a.len().min(b.len()) as u128;
    let bound = x.saturating_mul(y).saturating_mul(terms);
    assert!(bound < 1 << 127, "the product may not fit 128 bits");
    let primes = enough_for(bound as f64);
    let mut parts = Vec::new();
    for &prime in primes {
        let weight = weight(primes, prime);
        let (a, b) = (residues(a, 1, prime), residues(b, weight, prime));
        let others = primes.iter().filter(|&&other| other != prime);
        let share = others.fold(1, |share: i128, &other| share * other as i128);
        let product = blocks::product(&a, &b, prime, ntt::product);
        parts.push((product, share, (1 << 60) / prime as u64));
    }
    let narrow = |value: i128| {
        let overflow = |_| {
            panic!(
                "the coefficient {value} does not fit {}",
                std::any::type_name::<T>()
            )
        };
        T::try_from(value).unwrap_or_else(overflow)
    };
    let (len, prime) = (a.len() + b.len() - 1, primes[0]);
    let mut product = reserved(len);
    if let [(part, ..)] = &parts[..] {
        product.extend(
            part.iter()
                .map(|&x| narrow(x as i128 - if x > prime / 2 { prime as i128 } else { 0 })),
        );
        return product;
    }
    // The sums wrap, but the result fits.
    let range = parts[0].1.wrapping_mul(prime as i128);
    product.extend((0..len).map(|i| {
        let (mut sum, mut k) = (0i128, 1 << 59);
        for (part, share, reciprocal) in &parts {
            sum = sum.wrapping_add(share.wrapping_mul(part[i] as i128));
            k += part[i] as u64 * reciprocal;
        }
        narrow(sum.wrapping_sub(range.wrapping_mul((k >> 60) as i128)))
    }));
    product
}

/// A `u128` from 2^127 becomes a number that is as far out of bounds.
fn widen(value: impl TryInto<i128>) -> i128 {
    value.try_into().unwrap_or(i128::MIN)
}

fn residues<T: Copy + TryInto<i128>>(values: &[T], weight: u64, prime: u32) -> Vec<u32> {
    let mut residues = reserved(values.len());
    residues.extend(values.iter().map(|&x| match i64::try_from(widen(x)) {
        Ok(x) if weight == 1 && (0..prime as i64).contains(&x) => x as u32,
        Ok(x) => (x.rem_euclid(prime as i64) as u64 * weight % prime as u64) as u32,
        _ => (widen(x).rem_euclid(prime as i128) as u64 * weight % prime as u64) as u32,
    }));
    residues
}
