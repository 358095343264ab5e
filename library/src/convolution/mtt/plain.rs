//! MTT in plain loops, for a bundle with no room for the vector kernels.

use super::lattice::Lattice;
use super::roots::{self, TOP};
use crate::convolution::job::Job;
use crate::memory::Buffer;
use crate::transform::plain::levels::{join, split};

/// The check's prime.
const PRIME: i64 = (1 << 61) - 1;

type Complex = [f64; 2];
type Digits = [i64; 2];

/// The product in floating point, and whether it passes the check at `point`, if there is one.
pub fn multiply(job: &mut Job, lattice: Lattice, point: Option<u64>) -> (Vec<u32>, bool) {
    let (half, slope) = (job.size / 2, lattice.square.sqrt());
    let [plus, minus] = [0, 1].map(|side| real_product(job, lattice, side));
    // Joining has multiplied both by `half`.
    let digits = |index: usize| {
        let [x, y] = [&plus, &minus].map(|side| side.view::<Complex>()[index % half][index / half]);
        [x + y, (x - y) / slope].map(|digit| (digit / job.size as f64).round() as i64)
    };
    let digits: Vec<Digits> = (0..job.len()).map(digits).collect();

    let (modulus, base) = (job.modulus as i64, lattice.base as i64);
    let residue = |&[u, v]: &Digits| (u + v % modulus * base).rem_euclid(modulus) as u32;
    let is_confirmed = |point: u64| {
        let point = (point % PRIME as u64) as i64;
        let [[a, b], [c, d]] = [job.fixed, job.other]
            .map(|operand| evaluate(operand.iter().map(|&x| digits_of(lattice, x)), point));
        let [u, v] = evaluate(digits.iter().copied(), point);
        let u_error = times(a, c) + times(times(b, d), lattice.square as i64) - u;
        u_error % PRIME == 0 && (times(a, d) + times(b, c) - v) % PRIME == 0
    };
    (
        digits.iter().map(residue).collect(),
        point.map_or(true, is_confirmed),
    )
}

/// The product of the numbers `u + v sqrt(r)` on side 0, or of `u - v sqrt(r)` on side 1.
fn real_product(job: &mut Job, lattice: Lattice, side: usize) -> Buffer {
    let (half, slope) = (job.size / 2, lattice.square.sqrt() * [1.0, -1.0][side]);
    let roots = roots::table(half / 2 * 3);
    let forward = |operand: &[u32]| {
        let mut buffer = Buffer::new(4 * half);
        let data = buffer.view_mut::<Complex>();
        data.fill([0.0; 2]);
        for (index, &residue) in operand.iter().enumerate() {
            let [u, v] = digits_of(lattice, residue);
            data[index % half][index / half] = u as f64 + v as f64 * slope;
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

/// The residue, less the nearest point of the lattice.
fn digits_of(lattice: Lattice, residue: u32) -> Digits {
    let [[a, b], [c, d]] = lattice.basis;
    let [p, q] = lattice.steps.map(|step| (residue as f64 * step).round());
    [residue as f64 - p * a - q * c, p * b + q * d].map(|digit| digit as i64)
}

/// The polynomial of each digit at the point, with its coefficients read from the highest power down.
/// Reversed polynomials have the reversed product, so the order does no harm.
fn evaluate(coefficients: impl Iterator<Item = Digits>, point: i64) -> Digits {
    coefficients.fold([0; 2], |[u_sum, v_sum], [u, v]| {
        [times(u_sum, point) + u, times(v_sum, point) + v]
    })
}

/// The product modulo the prime, as 2^61 is 1 there.
fn times(x: i64, y: i64) -> i64 {
    let product = x as i128 * y as i128;
    ((product >> 61) as i64 + (product as i64 & PRIME)) % PRIME
}
