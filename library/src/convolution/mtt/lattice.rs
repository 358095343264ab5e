//! The pairs `[a, b]` with `a = b * base` modulo the modulus. For the one nearest to `[x, 0]`, `x - a`
//! and `b` are small digits of `x`.

use super::*;
use std::cell::Cell;

#[derive(Clone, Copy, Default)]
pub struct Lattice {
    pub modulus: f64,
    pub base: f64,
    /// The residue of `base^2`, above zero. Digits and rounding errors grow with it.
    pub square: f64,
    /// Two short pairs that give all the others.
    pub basis: [[f64; 2]; 2],
    /// How many of each make `[1, 0]`.
    pub steps: [f64; 2],
    /// The most that `u^2 + square * v^2` can be for a residue's digits.
    pub radius: f64,
}

thread_local!(static LAST: Cell<Lattice> = Cell::default());

/// Modulo a prime, one of 2, 3 and 6 has a square root. Otherwise the base is the best of some that
/// lie just above the root of a multiple of the modulus.
pub fn lattice(modulus: u32) -> Lattice {
    if LAST.get().modulus != modulus as f64 {
        let m = modulus as u64;
        let square = |base: &u64| (base * base + m - 1) % m + 1;
        let exact = [2, 3, 6]
            .into_iter()
            .find_map(|square| square_root(square, modulus));
        let base = exact
            .or_else(|| {
                (1..4096)
                    .map(|k| ((k * m) as f64).sqrt() as u64 + 1)
                    .min_by_key(square)
            })
            .unwrap();
        let [modulus, base, square] = [m, base % m, square(&base)].map(|x| x as f64);
        let (basis, radius) = shorten([modulus, 0.0], [base, 1.0], square);
        let [[a, b], [c, d]] = basis;
        let steps = [d, -b].map(|x| x / (a * d - b * c));
        LAST.set(Lattice {
            modulus,
            base,
            square,
            basis,
            steps,
            radius,
        });
    }
    LAST.get()
}

/// Where `x^2 = square`, about every other `(x + shift)^((prime - 1) / 2)` is `x` over a true root.
/// The result is checked, so the modulus needs no primality test.
fn square_root(square: u64, modulus: u32) -> Option<u64> {
    let m = modulus as u64;
    let times = |[a, b]: [u64; 2], [c, d]: [u64; 2]| {
        [(a * c + b * d % m * square) % m, (a * d + b * c) % m]
    };
    let step = |x, bit: u64, shift| {
        times(
            times(x, x),
            if m >> bit & 1 == 1 {
                [shift, 1]
            } else {
                [1, 0]
            },
        )
    };
    let raised = |shift| (1..32).rfold([1, 0], |x, bit| step(x, bit, shift));
    let tries = 32 * (power(square, modulus / 2, modulus) == 1) as u64;
    (0..tries)
        .map(|shift| raised(shift)[1] * square % m)
        .find(|root| root * root % m == square)
}

/// Gauss's reduction, for the norm `a^2 + square * b^2`, and the norm of the farthest corner of its cell.
fn shorten(long: [f64; 2], short: [f64; 2], square: f64) -> ([[f64; 2]; 2], f64) {
    let dot = |x: [f64; 2], y: [f64; 2]| x[0] * y[0] + square * x[1] * y[1];
    let times = (dot(long, short) / dot(short, short)).round();
    let rest = [long[0] - times * short[0], long[1] - times * short[1]];
    if dot(rest, rest) < dot(short, short) {
        return shorten(short, rest, square);
    }
    (
        [rest, short],
        (dot(rest, rest) + dot(short, short)) / 4.0 + dot(rest, short).abs() / 2.0,
    )
}
