//! Spectra, and cyclic and middle products, against the naive product.

use crate::support::{assert_panics, on_every_path, with_modulus, Random};
use library::convolution::convolve;
use library::modint::{set_modulus, DynModInt, ModInt};
use library::transform::{cyclic_product, middle_product, Spectrum};

type Poly = Vec<DynModInt>;

/// One NTT, primes with too few roots, a composite that only seems to have them, and the extremes.
const MODULI: [u32; 9] = [
    998_244_353,
    7_340_033,
    1_053_818_881,
    65537,
    1_000_000_007,
    (1 << 29) + 1,
    1,
    2_013_265_921,
    1 << 31,
];

/// Uniform residues, or the largest one throughout.
fn operand(random: &mut Random, len: usize) -> Poly {
    match random.below(4) {
        0 => vec![(-1).into(); len],
        _ => (0..len).map(|_| random.next().into()).collect(),
    }
}

/// An operand whose length is often at an edge.
fn operand_within(random: &mut Random, size: usize) -> Poly {
    let any = random.below(size + 1);
    let len = random.pick(&[0, 1, size / 2, size / 2 + 1, size - 1, size, size, any, any]);
    operand(random, len)
}

fn naive_cyclic(a: &[DynModInt], b: &[DynModInt], len: usize) -> Poly {
    let mut sums = vec![0u128; a.len() + b.len()];
    for (i, x) in a.iter().enumerate() {
        for (sum, y) in sums[i..].iter_mut().zip(b) {
            *sum += (x.value() as u64 * y.value() as u64) as u128;
        }
    }
    let coefficient = |k| sums.iter().skip(k).step_by(len).sum::<u128>().into();
    (0..len).map(coefficient).collect()
}

fn added(a: &[DynModInt], b: &[DynModInt]) -> Poly {
    a.iter().zip(b).map(|(&x, &y)| x + y).collect()
}

/// Runs `test` a few times for each modulus and size.
fn for_every_size(smallest_log: u32, mut test: impl FnMut(&mut Random, usize)) {
    let mut random = Random(smallest_log.into());
    for modulus in MODULI {
        with_modulus(modulus, || {
            for log in smallest_log..=10 {
                for _ in log..=10 {
                    test(&mut random, 1 << log);
                }
            }
        });
    }
}

#[test]
fn products_and_their_sums_agree_with_the_naive_product() {
    for_every_size(6, |random, size| {
        let [a, b] = [(); 2].map(|()| operand_within(random, size));
        let (product, square) = (naive_cyclic(&a, &b, size), naive_cyclic(&b, &b, size));
        let start = random.below(size + 1);
        let range = start..start + random.below(size - start + 1);
        on_every_path(|_| {
            let (x, y) = (Spectrum::new(&a, size), Spectrum::new(&b, size));
            let mut sum = x.clone().times(&y);
            sum.add_product(&y, &y);
            assert_eq!(sum.inverse(), added(&product, &square));
            for range in [range.clone(), start..size, 0..size / 2, size - 1..size] {
                let mut out = vec![DynModInt::from(5); range.len()];
                x.times(&y).inverse_into(range.start, &mut out);
                assert_eq!(out, product[range.clone()]);
                y.multiply_into(&b, range.start, &mut out);
                assert_eq!(out, square[range]);
            }
        });
    });
}

#[test]
fn reflected_and_halved_spectra_agree_with_the_naive_product() {
    for_every_size(7, |random, size| {
        let [p, q] = [(); 2].map(|()| operand_within(random, size));
        let signed = q.iter().zip([1, -1].into_iter().cycle());
        let reflected: Poly = signed.map(|(&x, sign)| x * sign).collect();
        let whole = naive_cyclic(&p, &reflected, size);
        let halved = naive_cyclic(&p, &q, size / 2);
        on_every_path(|_| {
            let (p, q) = (Spectrum::new(&p, size), Spectrum::new(&q, size));
            for parity in 0..2 {
                let expected: Poly = whole.iter().copied().skip(parity).step_by(2).collect();
                let mut product = p.times_reflected(&q, parity);
                product.add_product(&p.halved(), &q.halved());
                assert_eq!(product.inverse(), added(&expected, &halved));
            }
        });
    });
}

#[test]
fn long_spectra_agree_with_convolve() {
    let mut random = Random(1);
    for modulus in [998_244_353, 1 << 31] {
        with_modulus(modulus, || {
            for size in (11..=16).map(|log| 1 << log) {
                let [a, b] = [(); 2].map(|()| operand(&mut random, size));
                let mut whole = convolve(&a, &b);
                whole.push(0.into());
                let expected = added(&whole[..size], &whole[size..]);
                on_every_path(|_| {
                    let product = Spectrum::new(&a, size).times(&Spectrum::new(&b, size));
                    assert!(product.inverse() == expected);
                    assert!(cyclic_product(&a, &b, size) == expected);
                });
            }
        });
    }
}

#[test]
fn cyclic_and_middle_products_agree_with_the_naive_product() {
    let mut random = Random(2);
    for modulus in MODULI {
        with_modulus(modulus, || {
            for len in [1, 2, 3, 31, 32, 33, 63, 64, 65, 128, 200] {
                let [a, b] = [(); 2].map(|()| operand_within(&mut random, 2 * len));
                assert_eq!(cyclic_product(&a, &b, len), naive_cyclic(&a, &b, len));
                for short_len in [1, len / 2 + 1, len] {
                    let [long, short] = [len, short_len].map(|len| operand(&mut random, len));
                    let whole = naive_cyclic(&long, &short, 2 * len);
                    assert_eq!(middle_product(&long, &short), whole[short_len - 1..len]);
                }
            }
        });
    }
}

#[test]
fn calls_outside_the_constraints_name_the_cause() {
    let values = [ModInt::<7_340_033>::from(1); 65];
    let (small, large) = (Spectrum::new(&values[1..], 64), Spectrum::new(&values, 128));
    for size in [0, 32, 100, 1 << 24] {
        assert_panics("from 64 to 8388608", || Spectrum::new(&values, size));
    }
    assert_panics("do not fit", || Spectrum::new(&values, 64));
    assert_panics("do not fit", || small.multiply_into(&values, 0, &mut []));
    assert_panics("do not fit", || {
        small.times(&small).inverse_into(64, &mut [0.into()])
    });
    assert_panics("differ in size", || small.times(&large));
    assert_panics("differ in size", || {
        small.times(&small).add_product(&large, &large)
    });
    assert_panics("not 32", || small.halved());
    assert_panics("parity", || large.times_reflected(&large, 2));
    assert_panics("at least 1", || cyclic_product(&values, &values, 0));
    assert_panics("power of two", || {
        cyclic_product(&values, &values, usize::MAX)
    });
    assert_panics("not 65", || middle_product(&values[1..], &values));
    assert_panics("not 0", || middle_product(&values, &[]));
    with_modulus(7, || {
        let spectrum = Spectrum::<0>::new(&[], 64);
        set_modulus(11);
        assert_panics("modulus has changed", || spectrum.times(&spectrum));
    });
}

#[test]
fn the_largest_sum_that_is_allowed_is_exact() {
    const M: u32 = 1 << 31;
    // Halved down to 64, each coefficient is the sum of 2^9 residues.
    let mut spectrum = Spectrum::new(&vec![ModInt::<M>::from(-1); 1 << 15], 1 << 15);
    while spectrum.size() > 64 {
        spectrum = spectrum.halved();
    }
    let sum_of = |count| {
        let mut sum = spectrum.times(&spectrum);
        (1..count).for_each(|_| sum.add_product(&spectrum, &spectrum));
        sum.inverse()
    };
    assert_eq!(sum_of(2), [ModInt::from(2 << 24); 64]);
    assert_panics("too many or too long", || sum_of(3));
}
