//! Evaluation at a random point modulo a 50-bit prime. A wrong product of `n` coefficients has the
//! right value at fewer than `n` of the points.

use super::digits::{horner, split};
use super::lattice::Lattice;
use crate::convolution::job::Job;
use crate::simd::FloatLanes;
use crate::transform::padded::Padded;
use std::hash::BuildHasher;

const PRIME: i128 = (1 << 50) - 27;

/// The values of the polynomials of the two digits.
pub type Values = [i128; 2];

/// The system seeds it, so no input can be made to suit it.
pub fn random_point() -> i128 {
    std::collections::hash_map::RandomState::new().hash_one(0) as i128 % PRIME
}

fn raised(point: i128, exponent: usize) -> i128 {
    match exponent {
        0 => 1,
        _ => raised(point * point % PRIME, exponent / 2) * [1, point][exponent % 2] % PRIME,
    }
}

/// The values at the point, if there is one, of `2 * half` coefficients. `digits(part, start)` gives
/// those from `part * half + start` on, and is called for all of them. It must be `#[inline(always)]`.
#[inline(always)]
pub fn evaluate<V: FloatLanes>(
    half: usize,
    point: Option<i128>,
    mut digits: impl FnMut(usize, usize) -> [V; 2],
) -> Values {
    let stride = point.map(|point| raised(point, V::LANES) as f64);
    let mut sums = [[V::splat(0.0); 2]; 2];
    for index in (0..half / V::LANES).rev() {
        for (part, [u_sum, v_sum]) in sums.iter_mut().enumerate() {
            let [u, v] = digits(part, index * V::LANES);
            if let Some(stride) = stride {
                *u_sum = horner(*u_sum, stride, u, PRIME as f64);
                *v_sum = horner(*v_sum, stride, v, PRIME as f64);
            }
        }
    }
    let Some(point) = point else { return [0; 2] };
    let ([low, high], shift) = (sums, raised(point, half));
    [0, 1].map(|digit| {
        (value(low[digit].lanes(), point) + value(high[digit].lanes(), point) * shift) % PRIME
    })
}

fn value(coefficients: &[f64], point: i128) -> i128 {
    let step = |sum, &term| (sum * point + term as i64 as i128) % PRIME;
    coefficients.iter().rfold(0, step)
}

fn evaluate_operand<V: FloatLanes>(lattice: Lattice, operand: &[u32], point: i128) -> Values {
    V::compiled(
        #[inline(always)]
        move || {
            let mut tail = Default::default();
            let half = operand.len().div_ceil(2 * V::LANES) * V::LANES;
            let operand = Padded::new(operand, &mut tail);
            evaluate::<V>(
                half,
                Some(point),
                #[inline(always)]
                |part, start| split(&lattice, operand, part * half + start),
            )
        },
    )
}

/// Whether `u + v x` is the value of the operands' product, where `x^2` is the lattice's square.
pub fn confirms<V: FloatLanes>(lattice: Lattice, job: &Job, point: i128, [u, v]: Values) -> bool {
    let [a, b] = evaluate_operand::<V>(lattice, job.fixed, point);
    let [c, d] = match job.is_square() {
        true => [a, b],
        false => evaluate_operand::<V>(lattice, job.other, point),
    };
    let u_error = a * c + b * d % PRIME * lattice.square as i128 - u;
    let v_error = a * d + b * c - v;
    u_error % PRIME == 0 && v_error % PRIME == 0
}
