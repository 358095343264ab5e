//! Evaluation at a random point modulo a 50-bit prime. A wrong product of `n` coefficients has the
//! right value at fewer than `n` of the points.

use super::*;
use std::hash::BuildHasher;

const PRIME: i128 = (1 << 50) - 27;

/// The system seeds it, so no input can be made to suit it.
pub fn random_point() -> i128 {
    std::collections::hash_map::RandomState::new().hash_one(0) as i128 % PRIME
}

/// The point to a power of two.
fn raised(point: i128, exponent: usize) -> i128 {
    (0..exponent.ilog2()).fold(point, |x, _| x * x % PRIME)
}

/// Each digit's polynomial at the point, if there is one. `digits(part, start)` gives the coefficients
/// from `part * half + start` on, and is called for all of them. It must be `inlined!`.
#[inline(always)]
pub fn evaluate<V: FloatLanes>(
    half: usize,
    point: Option<i128>,
    mut digits: impl FnMut(usize, usize) -> [V; 2],
) -> [i128; 2] {
    let (stride, mut sums) = (
        point.map(|point| raised(point, V::LANES) as f64),
        [[V::splat(0.0); 2]; 2],
    );
    for i in (0..half / V::LANES).rev() {
        for (part, [u, v]) in sums.iter_mut().enumerate() {
            let [x, y] = digits(part, i * V::LANES);
            if let Some(stride) = stride {
                (*u, *v) = (
                    horner(*u, stride, x, PRIME as f64),
                    horner(*v, stride, y, PRIME as f64),
                );
            }
        }
    }
    let Some(point) = point else { return [0; 2] };
    let value = |sum: V| {
        V::flatten(&[sum])
            .iter()
            .rfold(0, |sum, &term| (sum * point + term as i64 as i128) % PRIME)
    };
    [0, 1]
        .map(|digit| (value(sums[0][digit]) + value(sums[1][digit]) * raised(point, half)) % PRIME)
}

/// Whether `u + v x` is the value of the operands' product, where `x^2` is the lattice's square.
#[inline(always)]
pub fn confirms<V: FloatLanes>(
    lattice: Lattice,
    job: &Job,
    point: i128,
    [u, v]: [i128; 2],
) -> bool {
    let (mut factors, distinct) = ([[0; 2]; 2], if job.is_square() { 1 } else { 2 });
    for (factor, values) in factors.iter_mut().zip(job.operands).take(distinct) {
        let (half, tail) = (values.len().next_power_of_two().max(16) / 2, tail(values));
        let values = Padded(values, &tail);
        *factor = evaluate::<V>(
            half,
            Some(point),
            inlined!(|part, start| split(&lattice, values, part * half + start)),
        );
    }
    let ([a, b], [c, d]) = (factors[0], factors[distinct - 1]);
    (a * c + b * d % PRIME * lattice.square as i128 - u) % PRIME == 0
        && (a * d + b * c - v) % PRIME == 0
}
