//! The pairs `[a, b]` with `a = b * base` modulo the modulus. For the one nearest to `[x, 0]`, `x - a`
//! and `b` are small digits of `x`.

use crate::transform::modular::power;
use std::cell::Cell;

type Pair = [f64; 2];

#[derive(Clone, Copy, Default)]
pub struct Lattice {
    pub modulus: f64,
    pub base: f64,
    /// The residue of `base^2`, above zero. Digits and rounding errors grow with it.
    pub square: f64,
    /// Two short pairs that give all the others.
    pub basis: [Pair; 2],
    /// How many of each make `[1, 0]`.
    pub steps: Pair,
    /// The most that `u^2 + square * v^2` can be for a residue's digits.
    pub radius: f64,
}

thread_local!(static LAST: Cell<Lattice> = Cell::default());

impl Lattice {
    pub fn of(modulus: u32) -> Self {
        if LAST.get().modulus != modulus as f64 {
            LAST.set(Self::new(modulus));
        }
        LAST.get()
    }

    /// Whether the digits of a sum of this many products are sure to be below 2^51.
    #[cfg(any(feature = "second-method", feature = "tuning"))]
    pub fn holds(self, terms: usize) -> bool {
        terms as f64 * self.radius < 2e15
    }

    fn new(modulus: u32) -> Self {
        let (base, square) = choose_base(modulus);
        let (modulus, base, square) = (modulus as f64, base as f64, square as f64);
        let (basis, radius) = shorten([modulus, 0.0], [base, 1.0], square);
        let [[a, b], [c, d]] = basis;
        let determinant = a * d - b * c;
        Self {
            modulus,
            base,
            square,
            basis,
            steps: [d / determinant, -b / determinant],
            radius,
        }
    }
}

/// A base and its square. Modulo a prime, one of 2, 3 and 6 has a square root. Otherwise the base is
/// the best of some that lie just above the root of a multiple of the modulus.
fn choose_base(modulus: u32) -> (u64, u64) {
    for square in [2, 3, 6] {
        if let Some(root) = square_root(square, modulus) {
            return (root, square);
        }
    }
    let m = modulus as u64;
    let candidates = (1..4096).map(|k| ((k * m) as f64).sqrt() as u64 + 1);
    let squared = candidates.map(|base| (base % m, (base * base - 1) % m + 1));
    squared.min_by_key(|&(_, square)| square).unwrap()
}

/// Where `x^2 = square`, about every other `(x + shift)^((prime - 1) / 2)` is `x` over a true root.
/// The result is checked, so the modulus needs no primality test.
fn square_root(square: u64, modulus: u32) -> Option<u64> {
    if power(square, modulus / 2, modulus) != 1 {
        return None;
    }
    let m = modulus as u64;
    let times = |[a, b]: [u64; 2], [c, d]: [u64; 2]| {
        [(a * c + b * d % m * square) % m, (a * d + b * c) % m]
    };
    let candidate = |shift| {
        let mut raised = [1, 0];
        for bit in (1..32).rev() {
            raised = times(raised, raised);
            if m >> bit & 1 == 1 {
                raised = times(raised, [shift, 1]);
            }
        }
        raised[1] * square % m
    };
    let mut candidates = (0..32).map(candidate);
    candidates.find(|root| root * root % m == square)
}

/// Gauss's reduction, for the norm `a^2 + square * b^2`, and the norm of the farthest corner of its cell.
fn shorten(long: Pair, short: Pair, square: f64) -> ([Pair; 2], f64) {
    let dot = |x: Pair, y: Pair| x[0] * y[0] + square * x[1] * y[1];
    let times = (dot(long, short) / dot(short, short)).round();
    let rest = [long[0] - times * short[0], long[1] - times * short[1]];
    if dot(rest, rest) < dot(short, short) {
        return shorten(short, rest, square);
    }
    let radius = (dot(rest, rest) + dot(short, short)) / 4.0 + dot(rest, short).abs() / 2.0;
    ([rest, short], radius)
}
