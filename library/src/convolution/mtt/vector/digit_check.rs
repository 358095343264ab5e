//! The check for any modulus: the digits are evaluated at a random point modulo a 50-bit prime. A wrong
//! product of `n` coefficients has the right value at fewer than `n` of the points.

use super::digits::{read, round_product, split};
use crate::convolution::job::Job;
use crate::convolution::mtt::lattice::Lattice;
use crate::simd::vectors::{FloatLanes, Lanes, Twin};
use crate::transform::vector::padded::Padded;

pub const PRIME: i128 = (1 << 50) - 27;

/// The values of the polynomials of the two digits.
pub type Values = [i128; 2];

fn raised(point: i128, exponent: usize) -> i128 {
    match exponent {
        0 => 1,
        _ => raised(point * point % PRIME, exponent / 2) * [1, point][exponent % 2] % PRIME,
    }
}

/// `x * factor + term`, less a multiple of the prime, exactly. With whole numbers, `|x| < 2^51`,
/// `|term| < 2^50` and `|factor| < PRIME`, the quotient is off by less than one, so the result
/// is again below 2^51, and only the product is ever rounded: by `excess`.
#[inline(always)]
fn horner<V: FloatLanes>(x: V, factor: f64, term: V) -> V {
    let modulus = PRIME as f64;
    let rounded = x * V::splat(factor);
    let excess = rounded.sub_product_fused(x, V::splat(factor));
    let quotient = round_product(x, factor / modulus);
    rounded.sub_product_fused(quotient, V::splat(modulus)) + (term - excess)
}

/// Horner's rule for both digits, in each lane of two vectors.
pub struct Evaluation<V> {
    point: i128,
    /// The point, to the number of coefficients from one step to the next.
    stride: f64,
    sums: [Twin<V>; 2],
}

impl<V: FloatLanes> Evaluation<V> {
    #[inline(always)]
    pub fn new(point: i128, step: usize) -> Self {
        Self {
            point,
            stride: raised(point, step) as f64,
            sums: [Twin::splat(0.0); 2],
        }
    }

    /// Takes the digits of the next lower coefficients.
    #[inline(always)]
    pub fn push(&mut self, digits: [Twin<V>; 2]) {
        for (sum, digit) in self.sums.iter_mut().zip(digits) {
            *sum = horner(*sum, self.stride, digit);
        }
    }

    /// The second vector's coefficients lay `gap` places after the first's.
    pub fn values(self, gap: usize) -> Values {
        let step = |sum, &term: &f64| (sum * self.point + term as i64 as i128) % PRIME;
        let value = |sums: V| sums.lanes().iter().rfold(0, step);
        let shift = raised(self.point, gap);
        self.sums
            .map(|Twin(low, high)| (value(low) + value(high) * shift) % PRIME)
    }
}

fn evaluate<V: FloatLanes>(lattice: Lattice, operand: &[u32], point: i128) -> Values {
    V::compiled(
        #[inline(always)]
        move || {
            let (mut tail, step) = (Default::default(), 2 * V::LANES);
            let padded = Padded::new(operand, &mut tail);
            let mut evaluation = Evaluation::<V>::new(point, step);
            for index in (0..operand.len().div_ceil(step)).rev() {
                evaluation.push(split(&lattice, read(padded, index * step)));
            }
            evaluation.values(V::LANES)
        },
    )
}

/// Whether `u + v x` is the value of the operands' product, where `x^2` is the lattice's square.
pub fn confirms<V: FloatLanes>(lattice: Lattice, job: &Job, point: i128, [u, v]: Values) -> bool {
    let [a, b] = evaluate::<V>(lattice, job.fixed, point);
    let [c, d] = match job.is_square() {
        true => [a, b],
        false => evaluate::<V>(lattice, job.other, point),
    };
    let u_error = a * c + b * d % PRIME * lattice.square as i128 - u;
    let v_error = a * d + b * c - v;
    u_error % PRIME == 0 && v_error % PRIME == 0
}
