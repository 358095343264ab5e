//! MTT in plain loops, for a bundle with no room for the vector kernels.

use super::lattice::Lattice;
use super::roots::{self, TOP};
use crate::convolution::job::Job;
use crate::memory::{zeroed, Buffer};
use crate::transform::plain::levels::{join, split};

/// The check's prime.
const PRIME: i64 = (1 << 61) - 1;

type Complex = [f64; 2];

/// The product in floating point, and whether it passes the check at `point`, if there is one.
pub fn multiply(job: &mut Job, lattice: Lattice, point: Option<u64>) -> (Vec<u32>, bool) {
    let [plus, minus] = [0, 1].map(|side| real_product(job, lattice, side));
    // Joining has multiplied both by half the size.
    let u_scale = 1.0 / job.size as f64;
    let v_scale = u_scale / lattice.square.sqrt();
    let (modulus, base) = (job.modulus as i64, lattice.base as i64);
    let mut product = zeroed(job.len());
    let mut value = Evaluation::at(point.unwrap_or(0));
    // Real parts are the first half of the coefficients, and imaginary parts the second.
    for (part, residues) in product.chunks_mut(job.size / 2).enumerate() {
        let pairs = plus.view::<Complex>().iter().zip(minus.view::<Complex>());
        for (residue, (x, y)) in residues.iter_mut().zip(pairs) {
            let u = round((x[part] + y[part]) * u_scale) as i64;
            let v = round((x[part] - y[part]) * v_scale) as i64;
            value.push(u, v);
            *residue = (u + v % modulus * base).rem_euclid(modulus) as u32;
        }
    }
    let is_confirmed = |point| confirms(lattice, job, point, value.sums);
    (product, point.map_or(true, is_confirmed))
}

/// The product of the numbers `u + v sqrt(r)` on side 0, or of `u - v sqrt(r)` on side 1.
fn real_product(job: &mut Job, lattice: Lattice, side: usize) -> Buffer {
    let (half, slope) = (job.size / 2, lattice.square.sqrt() * [1.0, -1.0][side]);
    let roots = roots::table(half / 2 * 3);
    let forward = |operand: &[u32]| {
        let mut buffer = Buffer::new(4 * half);
        let data = buffer.view_mut::<Complex>();
        data.fill([0.0; 2]);
        for (part, residues) in operand.chunks(half).enumerate() {
            for (item, &residue) in data.iter_mut().zip(residues) {
                let [u, v] = digits_of(lattice, residue);
                item[part] = u + v * slope;
            }
        }
        split(data, TOP, &roots, |_, [x, y], root| cross(x, turn(y, root)));
        buffer
    };
    let (fixed, mut product) = (job.fixed, forward(job.other));
    let data = product.view_mut();
    job.with_transform(
        side,
        || forward(fixed),
        |factors| {
            for (x, &factor) in data.iter_mut().zip(factors.view()) {
                *x = turn(*x, factor);
            }
        },
    );
    join(data, TOP, &roots, |_, [x, y], [cos, sin]| {
        let [sum, difference] = cross(x, y);
        [sum, turn(difference, [cos, -sin])]
    });
    product
}

fn turn([re, im]: Complex, [cos, sin]: Complex) -> Complex {
    [re * cos - im * sin, re * sin + im * cos]
}

fn cross([a, b]: Complex, [c, d]: Complex) -> [Complex; 2] {
    [[a + c, b + d], [a - c, b - d]]
}

/// The nearest whole number, if `x` is below 2^51 in size. `f64::round` would be a slow call.
fn round(x: f64) -> f64 {
    let shift = (3u64 << 51) as f64;
    x + shift - shift
}

/// The residue, less the nearest point of the lattice.
fn digits_of(lattice: Lattice, residue: u32) -> [f64; 2] {
    let ([[a, b], [c, d]], whole) = (lattice.basis, residue as f64);
    let p = round(whole * lattice.steps[0]);
    let q = round(whole * lattice.steps[1]);
    [whole - p * a - q * c, p * b + q * d]
}

/// Whether `u + v x` is the value of the operands' product, where `x^2` is the lattice's square.
fn confirms(lattice: Lattice, job: &Job, point: u64, [u, v]: [i64; 2]) -> bool {
    let [[a, b], [c, d]] = [job.fixed, job.other].map(|operand| {
        let mut value = Evaluation::at(point);
        for &residue in operand {
            let [u, v] = digits_of(lattice, residue);
            value.push(u as i64, v as i64);
        }
        value.sums
    });
    let u_error = times(a, c) + times(times(b, d), lattice.square as i64) - u;
    u_error % PRIME == 0 && (times(a, d) + times(b, c) - v) % PRIME == 0
}

/// Horner's rule for both digits. It reads the coefficients in reverse, which does no harm: reversed
/// polynomials have the reversed product.
struct Evaluation {
    point: i64,
    sums: [i64; 2],
}

impl Evaluation {
    fn at(seed: u64) -> Self {
        Self {
            point: (seed % PRIME as u64) as i64,
            sums: [0; 2],
        }
    }

    fn push(&mut self, u: i64, v: i64) {
        let [u_sum, v_sum] = self.sums;
        self.sums = [times(u_sum, self.point) + u, times(v_sum, self.point) + v];
    }
}

/// The product modulo the prime, from -4 to 2^61 + 2. It uses twice that 2^61 is 1 there.
fn times(x: i64, y: i64) -> i64 {
    let product = x as i128 * y as i128;
    let folded = (product >> 61) as i64 + (product as i64 & PRIME);
    (folded >> 61) + (folded & PRIME)
}
