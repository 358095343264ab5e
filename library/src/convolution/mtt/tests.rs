//! The digits, the check and its fallback, which the public results cannot show.

use super::*;
use crate::convolution::ntt;
use crate::random::Random;
use crate::simd::{Cpu, InstructionSet};

const PRIMES: [u32; 8] = [
    3,
    65537,
    1_000_003,
    998_244_353,
    1_000_000_007,
    1_000_000_009,
    2_013_265_921,
    (1 << 31) - 1,
];
const COMPOSITES: [u32; 9] = [
    1,
    4,
    561,
    1 << 30,
    1_000_000_000,
    223_092_870,
    46337 * 46337,
    1_373_653,
    1 << 31,
];

/// Large primes have their residues checked, and the others their digits.
const CHECKED: [u32; 6] = [
    167_772_161,
    1_000_000_007,
    (1 << 31) - 1,
    1_000_000_000,
    1_000_000_005,
    1 << 31,
];

fn digits(modulus: u32, residue: u32) -> [f64; 2] {
    let Lattice {
        basis: [[a, b], [c, d]],
        steps,
        ..
    } = Lattice::of(modulus);
    let [p, q] = steps.map(|step| (residue as f64 * step).round());
    [residue as f64 - p * a - q * c, p * b + q * d]
}

fn norm(modulus: u32, [u, v]: [f64; 2]) -> f64 {
    u * u + Lattice::of(modulus).square * v * v
}

/// The residues at the two far corners of the lattice's cell, whose digits are the largest.
fn corners(modulus: u32) -> [u32; 2] {
    let Lattice {
        base,
        basis: [[a, b], [c, d]],
        ..
    } = Lattice::of(modulus);
    [1.0, -1.0].map(|sign| {
        let [u, v] = [a + sign * c, b + sign * d].map(|x| (x * 0.4999) as i64);
        (u - v * base as i64).rem_euclid(modulus as i64) as u32
    })
}

/// A constant operand, and its true square.
fn constant(value: u32, len: usize, modulus: u32) -> (Vec<u32>, Vec<u32>) {
    let square = |k: usize| (value as u64).pow(2) % modulus as u64 * k.min(2 * len - k) as u64;
    (
        vec![value; len],
        (1..2 * len)
            .map(|k| (square(k) % modulus as u64) as u32)
            .collect(),
    )
}

/// The product in floating point, whatever the check says of it, and what it says. The transforms are
/// those of `transformed`, which should be the first operand.
fn attempt(operands: [&[u32]; 2], transformed: &[u32], modulus: u32) -> (Vec<u32>, bool) {
    let size = (2 * transformed.len()).next_power_of_two().max(64);
    let mut kept = Vec::new();
    let mut run = |[fixed, other]: [&[u32]; 2]| {
        super::attempt(&mut Job {
            fixed,
            other,
            size,
            modulus,
            cpu: Cpu::active(),
            kept: Some(&mut kept),
        })
    };
    run([transformed, &[0]]);
    run(operands)
}

/// The same with no transform kept, so that a long product may be made in pieces.
fn attempt_once([fixed, other]: [&[u32]; 2], modulus: u32) -> (Vec<u32>, bool) {
    super::attempt(&mut Job {
        fixed,
        other,
        size: (fixed.len() + other.len() - 1).next_power_of_two(),
        modulus,
        cpu: Cpu::active(),
        kept: None,
    })
}

fn on_every_path(test: impl Fn()) {
    for set in [
        InstructionSet::Portable,
        InstructionSet::Avx2,
        InstructionSet::Avx512,
    ] {
        InstructionSet::limit_to(set);
        test();
    }
}

#[test]
fn digits_are_small_and_give_the_residue() {
    let others = (0..2000).map(|i| ((i * 2_654_435_761u64 % (1 << 31)) >> (i % 24)) as u32 + 1);
    for modulus in PRIMES.into_iter().chain(COMPOSITES).chain(others) {
        let (
            Lattice {
                base,
                square,
                radius,
                ..
            },
            m,
        ) = (Lattice::of(modulus), modulus as i64);
        assert!(
            square > 0.0 && ((base as i64).pow(2) - square as i64) % m == 0,
            "{modulus}"
        );
        for residue in (0..50)
            .map(|i| (i * (m - 1) / 49) as u32)
            .chain(corners(modulus))
        {
            let [u, v] = digits(modulus, residue);
            assert_eq!(
                (u as i64 + v as i64 * base as i64).rem_euclid(m),
                residue as i64,
                "{modulus}"
            );
            assert!(
                norm(modulus, [u, v]) <= radius * (1.0 + 1e-6),
                "{residue} modulo {modulus}"
            );
        }
    }
}

#[test]
fn primes_have_a_square_of_at_most_six() {
    let is_prime = |&n: &u32| (2..46341).all(|divisor| n % divisor != 0);
    for prime in PRIMES
        .into_iter()
        .chain((2_000_000_000..2_000_010_000).filter(is_prime))
    {
        assert!(Lattice::of(prime).square <= 6.0, "{prime}");
    }
}

#[test]
fn the_largest_digits_are_exact_at_the_end_of_the_proven_bound() {
    for modulus in PRIMES.into_iter().chain(COMPOSITES) {
        let len = (PROVEN / Lattice::of(modulus).radius).min(50_000.0) as usize;
        for corner in corners(modulus) {
            let (values, expected) = constant(corner, len, modulus);
            on_every_path(|| {
                assert!(attempt([&values, &values], &values, modulus) == (expected.clone(), true))
            });
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_largest_digits_give_exact_products_at_full_size() {
    for modulus in [1_000_000_007, 1_000_000_000, (1 << 31) - 1] {
        for corner in corners(modulus) {
            let (values, expected) = constant(corner, 1 << 19, modulus);
            on_every_path(|| {
                assert!(
                    blocks::product(&values, &values.clone(), modulus, super::product) == expected
                )
            });
        }
    }
}

/// Asserts that floating point gets a constant's square wrong, and that the result is right all the same.
/// Returns the larger of the true product's digits.
fn assert_caught_and_corrected(len: usize) -> f64 {
    let modulus = (1 << 31) - 1;
    let value = corners(modulus)[0];
    let (values, expected) = constant(value, len, modulus);
    on_every_path(|| {
        let operands = [&values[..], &values.clone()];
        for (product, trusted) in [
            attempt(operands, &values, modulus),
            attempt_once(operands, modulus),
        ] {
            assert!(product != expected, "this input no longer breaks the FFT");
            assert!(!trusted);
        }
        assert!(blocks::product(&values, &values.clone(), modulus, super::product) == expected);
    });
    len as f64 * norm(modulus, digits(modulus, value))
}

#[test]
#[ignore = "slow"]
fn real_rounding_errors_are_caught_and_corrected() {
    assert!(assert_caught_and_corrected(520_000) < 2f64.powi(50));
}

#[test]
fn digits_too_large_for_the_check_are_caught_and_corrected() {
    assert!(assert_caught_and_corrected(1_500_000) > 2f64.powi(50));
}

#[test]
fn right_products_pass_the_check() {
    for modulus in CHECKED {
        let values: Vec<u32> = (0..100_001u64)
            .map(|i| (i.pow(3) * 1237 % modulus as u64) as u32)
            .collect();
        assert!(values.len() as f64 * Lattice::of(modulus).radius > PROVEN);
        let expected = blocks::product(&values, &values, modulus, ntt::product);
        for other in [&values, &values.clone()] {
            on_every_path(|| {
                assert!(attempt([&values, other], &values, modulus) == (expected.clone(), true))
            });
        }
    }
}

/// A wrong piece would only be slow in public results, as the check would catch it.
#[test]
#[ignore = "slow"]
fn long_products_of_any_shape_are_right_at_the_first_attempt() {
    let half = 1 << 17;
    let shapes = [
        [half, half],
        [half, half + 1],
        [half + 10, half - 9],
        [half / 2 + 1, half / 2 + 1],
        [half / 4 - 1, half + half / 2 + 3],
        [1000, 2 * half - 999],
    ];
    let mut random = Random::new(13);
    for modulus in [167_772_161, 1_000_000_007, (1 << 31) - 1] {
        let check = |a: &[u32], b: &[u32]| {
            let expected = (blocks::product(a, b, modulus, ntt::product), true);
            let case = (a.len(), b.len(), modulus);
            on_every_path(|| assert!(attempt_once([a, b], modulus) == expected, "{case:?}"));
        };
        for shape in shapes {
            let [a, b] = shape.map(|len| random.vec(len, 0..modulus));
            check(&a, &b);
        }
        for square in [random.vec(half - 1, 0..modulus), vec![modulus - 1; half]] {
            check(&square, &square);
        }
    }
}

#[test]
fn one_wrong_unit_in_either_digit_fails_the_check() {
    for modulus in CHECKED {
        let lattice = Lattice::of(modulus);
        let len = (PROVEN / lattice.radius) as usize + 1001;
        let (values, _) = constant(12_345, len, modulus);
        for (index, unit) in [(0, 1), (len / 3, lattice.base as u32), (len - 1, 1)] {
            let mut spoilt = values.clone();
            spoilt[index] = (spoilt[index] + unit) % modulus;
            for other in [&values, &values.clone()] {
                on_every_path(|| assert!(!attempt([&values, other], &spoilt, modulus).1));
            }
        }
    }
}
