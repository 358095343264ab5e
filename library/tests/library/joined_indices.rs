//! Products that join indices by bits, by divisors or in two dimensions, and their transforms.

use crate::support::*;
use library::modint::DynModInt as Mint;
use library::number_theory::{gcd, lcm};
use library::{convolution::*, transform::*};

type Product = fn(&[Mint], &[Mint]) -> Vec<Mint>;
type Join = fn(usize, usize) -> Option<usize>;

const BY_BITS: [(Product, Join); 4] = [
    (convolve_xor, |i, j| Some(i ^ j)),
    (convolve_and, |i, j| Some(i & j)),
    (convolve_or, |i, j| Some(i | j)),
    (convolve_subset, |i, j| (i & j == 0).then_some(i | j)),
];

fn naive(a: &[Mint], b: &[Mint], len: usize, join: Join) -> Vec<Mint> {
    let mut sums = vec![Mint::zero(); len];
    for (i, x) in a.iter().enumerate().filter(|(_, x)| !x.is_zero()) {
        for (j, y) in b.iter().enumerate() {
            if let Some(k) = join(i, j).filter(|&k| k < len) {
                sums[k] += x * y;
            }
        }
    }
    sums
}

#[test]
fn products_by_bits_take_any_lengths_and_modulus() {
    let random = &mut Random(1);
    with_each_modulus(|_| {
        for (n, m, len) in [
            (0, 0, 0),
            (4, 0, 0),
            (1, 1, 1),
            (2, 2, 2),
            (3, 5, 8),
            (64, 64, 64),
            (100, 7, 128),
        ] {
            let random_pair = [residues(n, random), residues(m, random)];
            for [a, b] in [random_pair, [n, m].map(|len| vec![Mint::from(-1); len])] {
                for (product, join) in BY_BITS {
                    let expected = naive(&a, &b, len, join);
                    on_every_path(|_| assert_eq!(product(&a, &b), expected));
                }
            }
        }
    });
}

#[test]
fn long_products_by_bits_are_right_across_blocks() {
    let (random, len) = (&mut Random(2), 1 << 13);
    with_modulus((1 << 31) - 1, || {
        let (mut a, b) = (vec![Mint::zero(); len], residues(len - 1500, random));
        for _ in 0..40 {
            a[random.below(len) & random.below(len)] = random.next().into();
        }
        for (product, join) in BY_BITS {
            let expected = naive(&a, &b, len, join);
            on_every_path(|_| assert!(product(&a, &b) == expected && product(&b, &a) == expected));
        }
    });
}

#[test]
fn products_by_divisors_ignore_entry_zero() {
    let random = &mut Random(3);
    let by_divisors: [(Product, Join); 2] = [
        (convolve_gcd, |i, j| {
            (i * j > 0).then(|| gcd(i as u64, j as u64) as usize)
        }),
        (convolve_lcm, |i, j| {
            (i * j > 0).then(|| lcm(i as u64, j as u64) as usize)
        }),
    ];
    with_each_modulus(|_| {
        for (n, m) in [(0, 0), (0, 3), (1, 1), (2, 2), (9, 40), (65, 65)] {
            let (a, b) = (residues(n, random), residues(m, random));
            for (product, join) in by_divisors {
                assert_eq!(product(&a, &b), naive(&a, &b, n.max(m), join));
            }
        }
    });
}

#[test]
fn transforms_of_integers_are_the_sums_that_they_name() {
    type Transform = fn(&mut [i64]);
    type Weight = fn(usize, usize) -> i64;
    fn halve_again(values: &mut [i64]) {
        let len = values.len() as i64;
        walsh_hadamard(values);
        values.iter_mut().for_each(|it| *it /= len);
    }
    let transforms: [(Transform, Transform, Weight); 5] = [
        (subset_sums, inverse_subset_sums, |s, t| (s & t == t).into()),
        (superset_sums, inverse_superset_sums, |s, t| {
            (s & t == s).into()
        }),
        (walsh_hadamard, halve_again, |s, t| {
            (-1i64).pow((s & t).count_ones())
        }),
        (divisor_sums, inverse_divisor_sums, |s, t| {
            (s == t || s * t > 0 && s % t == 0).into()
        }),
        (multiple_sums, inverse_multiple_sums, |s, t| {
            (s == t || s * t > 0 && t % s == 0).into()
        }),
    ];
    let random = &mut Random(4);
    for len in [1, 2, 8, 128] {
        let values: Vec<i64> = (0..len).map(|_| random.next() as i32 as i64).collect();
        for (forward, inverse, weight) in transforms {
            let sum = |s| (0..len).map(|t| weight(s, t) * values[t]).sum::<i64>();
            let mut sums = values.clone();
            forward(&mut sums);
            assert_eq!(sums, Vec::from_iter((0..len).map(sum)));
            inverse(&mut sums);
            assert_eq!(sums, values);
        }
    }
    assert_refused("power of two, found 3", || subset_sums(&mut [0; 3]));
    assert_refused("the length is 2, which has no inverse", || {
        inverse_walsh_hadamard::<4>(&mut [Default::default(); 2])
    });
}

#[test]
fn products_in_two_dimensions_are_naive_ones() {
    let random = &mut Random(5);
    with_each_modulus(|_| {
        for _ in 0..10 {
            let [a, b]: [Vec<Vec<Mint>>; 2] = [(); 2].map(|()| {
                (0..random.below(8))
                    .map(|_| residues(random.below(9), random))
                    .collect()
            });
            let [n, m] = [&a, &b].map(|rows| rows.iter().map(Vec::len).max().unwrap_or(0));
            if n * m == 0 {
                assert!(convolve_2d(&a, &b).is_empty());
                continue;
            }
            let mut expected = vec![vec![Mint::zero(); n + m - 1]; a.len() + b.len() - 1];
            for (i, row) in a.iter().enumerate() {
                for (sums, other) in expected[i..].iter_mut().zip(&b) {
                    let terms = naive(row, other, sums.len(), |i, j| Some(i + j));
                    sums.iter_mut()
                        .zip(terms)
                        .for_each(|(sum, term)| *sum += term);
                }
            }
            assert_eq!(convolve_2d(&a, &b), expected);
        }
    });
}
