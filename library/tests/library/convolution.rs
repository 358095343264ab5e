use crate::support::*;
use crate::variants::products::naive;
use library::convolution::*;
use library::modint::{set_modulus, DynModInt, ModInt};

type Poly<const M: u32> = Vec<ModInt<M>>;

/// Primes with and without roots of unity, composites with and without them, and the extremes.
const MODULI: [u32; 20] = [
    1,
    2,
    3,
    17,
    97 * 193,
    7681,
    65536,
    65537,
    1_000_003,
    167_772_161,
    998_244_353,
    1_000_000_000,
    1_000_000_007,
    1_073_479_681,
    (1 << 30) + 1,
    (1 << 29) + 1,
    2_013_265_921,
    46340 * 46340 + 1,
    (1 << 31) - 1,
    1 << 31,
];

fn uniform<const M: u32>(random: &mut Random, len: usize) -> Poly<M> {
    (0..len).map(|_| random.next().into()).collect()
}

/// Residues near 0, m / 2 and m, and those whose digits are both extreme, in the balanced base
/// near sqrt(m) or in plain base 2^15.
fn extremes(modulus: u32) -> Vec<i64> {
    let (m, base) = (modulus as i64, (modulus as f64).sqrt().ceil() as i64);
    let (high, low) = ((m / 2 / base - 1) * base, (base - 1) / 2);
    let plain = |near: i64| (near >> 15 << 15) - 1;
    vec![
        high + low,
        -high - low,
        high - low,
        m - 1,
        m / 2,
        m / 2 + 1,
        plain(m),
        plain(m / 2),
    ]
}

fn check_methods<const M: u32>(a: &[ModInt<M>], b: &[ModInt<M>], expected: &[ModInt<M>]) {
    on_every_path(|set| {
        let case = format!(
            "{} by {} modulo {}, {set:?}",
            a.len(),
            b.len(),
            ModInt::<M>::modulus()
        );
        assert!(convolve_ntt(a, b) == expected, "NTT, {case}");
        assert!(convolve_mtt(a, b) == expected, "MTT, {case}");
    });
}

fn check_everything(a: &[DynModInt], b: &[DynModInt], hint: usize) {
    let (product, squared) = (naive(a, b), naive(b, b));
    check_methods(a, b, &product);
    check_methods(b, b, &squared);
    on_every_path(|_| {
        assert_eq!(convolve(a, b), product);
        assert_eq!(square(b), squared);
        let prepared = Prepared::new(b, hint);
        assert_eq!(prepared.convolve(a), product);
        assert_eq!(prepared.convolve(b), squared);
    });
}

#[test]
fn every_method_agrees_with_the_naive_product() {
    let mut random = Random(4);
    let any: Vec<u32> = (0..40).map(|_| random.of_any_size(31) as u32 + 1).collect();
    for modulus in MODULI.into_iter().chain(any) {
        with_modulus(modulus, || {
            let hard = extremes(modulus);
            for round in 0..24 {
                let [a, b] = [12, 10].map(|bits| {
                    let len = random.of_any_size(bits) as usize;
                    match round % 3 {
                        0 => uniform(&mut random, len),
                        1 => vec![random.pick(&hard).into(); len],
                        _ => (0..len).map(|_| random.pick(&hard).into()).collect(),
                    }
                });
                check_everything(&a, &b, random.of_any_size(11) as usize);
            }
        });
    }
}

#[test]
fn lengths_around_every_threshold_agree_with_the_naive_product() {
    let mut random = Random(5);
    let around = |len: usize| len - 1..=len + 1;
    let lengths = [1, 8, 16, 24, 32, 48, 64, 128, 256, 512, 1024]
        .into_iter()
        .flat_map(around);
    for modulus in [998_244_353, (1 << 31) - 1] {
        with_modulus(modulus, || {
            for n in lengths.clone() {
                for m in lengths.clone() {
                    let (a, b) = (uniform::<0>(&mut random, n), uniform(&mut random, m));
                    check_methods(&a, &b, &naive(&a, &b));
                }
            }
        });
    }
}

/// Checks a product too long for the naive one at random points. The modulus must be a large prime.
fn check_at_points<const M: u32>(a: &[ModInt<M>], b: &[ModInt<M>], product: &[ModInt<M>]) {
    assert_eq!(product.len(), a.len() + b.len() - 1);
    let points = uniform::<M>(&mut Random(6), 4);
    let [a, b, product] = [a, b, product].map(|poly| {
        let step = |sums: [ModInt<M>; 4], c| std::array::from_fn(|i| sums[i] * points[i] + c);
        poly.iter().rfold([0.into(); 4], step)
    });
    assert!((0..4).all(|i| a[i] * b[i] == product[i]));
}

fn check_full_size<const M: u32>() {
    const LEN: usize = 1 << 19;
    let (mut random, hard) = (Random(7), extremes(M));
    for &value in &hard {
        let value = ModInt::<M>::from(value);
        let expected: Poly<M> = (1..2 * LEN)
            .map(|k| value * value * k.min(2 * LEN - k))
            .collect();
        check_methods(&vec![value; LEN], &vec![value; LEN], &expected);
    }
    let alternating = (0..LEN).map(|i| hard[i % 2].into()).collect();
    let scattered = (0..LEN).map(|_| random.pick(&hard[..3]).into()).collect();
    for a in [alternating, scattered, uniform::<M>(&mut random, LEN)] {
        let b: Poly<M> = a.iter().rev().copied().collect();
        let product = convolve(&a, &b);
        check_at_points(&a, &b, &product);
        check_methods(&a, &b, &product);
    }
}

#[test]
#[ignore = "slow"]
fn inputs_that_break_ffts_are_exact_at_full_size() {
    check_full_size::<998_244_353>();
    check_full_size::<1_000_000_007>();
    check_full_size::<{ (1 << 31) - 1 }>();
}

#[test]
#[ignore = "slow"]
fn lopsided_and_long_products_are_exact() {
    fn check<const M: u32>(n: usize, m: usize) {
        let (a, b) = (uniform::<M>(&mut Random(8), n), uniform(&mut Random(9), m));
        check_at_points(&a, &b, &convolve(&a, &b));
    }
    for short in [1, 20, 100, 5000, (1 << 18) + 1] {
        check::<998_244_353>(1 << 20, short);
        check::<1_000_000_007>(short, 1 << 20);
    }
    check::<1_000_000_007>((1 << 23) + 1, (1 << 23) - 1);
    // Past the longest operand that one transform takes.
    check::<998_244_353>((1 << 25) + 7, (1 << 25) + 100);
}

#[test]
fn a_prepared_operand_notices_a_new_modulus() {
    with_modulus(7, || {
        let prepared = Prepared::new(&[DynModInt::from(1)], 1);
        set_modulus(11);
        assert_panics("modulus has changed", || prepared.convolve(&[]));
    });
}

#[test]
fn integer_products_agree_with_the_naive_product() {
    let mut random = Random(10);
    for round in 0..400 {
        let bits = random.below(65);
        let [a, b] = [bits, random.below(65).min(118 - bits)].map(|bits| {
            let (len, largest) = (random.of_any_size(8), (1i128 << bits) - 1);
            let sign = random.pick(&[1, -1]);
            let value = |_| match round % 2 {
                0 => largest * sign,
                _ => (random.next() as i128 & largest) * random.pick(&[1, -1]),
            };
            (0..len).map(value).collect::<Vec<i128>>()
        });
        let len = if a.is_empty() || b.is_empty() {
            0
        } else {
            a.len() + b.len() - 1
        };
        let term = |k: usize, i: usize| Some(a[i] * b.get(k.checked_sub(i)?)?);
        let coefficient = |k| (0..a.len()).filter_map(|i| term(k, i)).sum();
        let expected: Vec<i128> = (0..len).map(coefficient).collect();
        on_every_path(|_| assert_eq!(convolve_exact(&a, &b), expected));
    }
}

#[test]
fn integer_products_reach_the_ends_of_their_type_and_no_further() {
    assert_eq!(
        convolve_exact(&[i64::MIN, i64::MAX], &[1]),
        [i64::MIN, i64::MAX]
    );
    assert_eq!(
        convolve_exact(&[u64::MAX / 3], &[3, 1]),
        [u64::MAX, u64::MAX / 3]
    );
    assert_eq!(
        convolve_exact(&[i128::MAX], &[-1, 1]),
        [-i128::MAX, i128::MAX]
    );
    assert_eq!(convolve_exact(&[2usize, 3], &[4]), [8, 12]);
    assert_panics("128 bits", || convolve_exact(&[u128::MAX], &[1]));
    assert_panics("does not fit i64", || convolve_exact(&[i64::MIN], &[-1]));
    assert_panics("128 bits", || convolve_exact(&[1i128 << 64], &[1 << 63]));
}
