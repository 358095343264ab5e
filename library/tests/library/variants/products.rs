//! What the speed-ups change, against naive versions. It is also built alone, for each variant.

use library::convolution::{convolve, convolve_mtt, convolve_ntt, square, Prepared};
use library::{io::Io, random::Random, recurrence::kth_term, series, simd::InstructionSet};
use library::{matrix::Matrix, modint::ModInt};

const LENGTHS: [(usize, usize); 5] = [(0, 3), (1, 40), (32, 33), (25, 300), (513, 512)];

fn residues<const M: u32>(len: usize, random: &mut Random) -> Vec<ModInt<M>> {
    (0..len)
        .map(|_| random.range(0..1u64 << 40).into())
        .collect()
}

/// The tests of convolution use it too. It is here because this file must build alone.
pub fn naive<const M: u32>(a: &[ModInt<M>], b: &[ModInt<M>]) -> Vec<ModInt<M>> {
    if a.is_empty() || b.is_empty() {
        return Vec::new();
    }
    let mut sums = vec![0u128; a.len() + b.len() - 1];
    for (i, x) in a.iter().enumerate() {
        for (sum, y) in sums[i..].iter_mut().zip(b) {
            *sum += (x.value() as u64 * y.value() as u64) as u128;
        }
    }
    sums.into_iter().map(ModInt::from).collect()
}

fn check_products<const M: u32>(random: &mut Random) {
    for (n, m) in LENGTHS {
        let (a, b): (Vec<ModInt<M>>, _) = (residues(n, random), residues(m, random));
        let product = naive(&a, &b);
        assert_eq!(convolve(&a, &b), product);
        assert_eq!(convolve_mtt(&a, &b), product);
        assert_eq!(convolve_ntt(&a, &b), product);
        assert_eq!(Prepared::new(&b, n).convolve(&a), product);
    }
    let a: Vec<ModInt<M>> = residues(70, random);
    assert_eq!(square(&a), naive(&a, &a));
}

/// The terms of `1 / f` follow the recurrence that `1 - f` gives.
fn check_transforms<const M: u32>(random: &mut Random) {
    let f = [vec![ModInt::<M>::from(1)], residues(129, random)].concat();
    let inverse = series::inverse(&f, 300);
    let unit = naive(&f, &inverse);
    assert!(unit[0] == f[0] && unit[1..300].iter().all(|it| it.value() == 0));
    let recurrence: Vec<ModInt<M>> = f[1..].iter().map(|&it| -it).collect();
    assert_eq!(kth_term(&inverse[..129], &recurrence, 299), inverse[299]);
}

#[test]
fn products_and_series_are_exact() {
    let random = &mut Random::new(1);
    for set in [InstructionSet::Portable, InstructionSet::Avx2] {
        InstructionSet::limit_to(set);
        check_products::<998_244_353>(random);
        check_products::<1_000_000_007>(random);
        check_products::<2_147_483_647>(random);
        // Here MTT needs its check from 488 terms on.
        check_products::<1_000_000_000>(random);
        check_transforms::<998_244_353>(random);
        check_transforms::<1_000_000_007>(random);
    }
}

#[test]
fn matrix_products_are_exact() {
    let random = &mut Random::new(3);
    let a = Matrix::<2_147_483_647>::from_entries(21, 21, residues(21 * 21, random));
    let x = residues(21, random);
    assert_eq!((&a * &a).apply(&x), a.apply(&a.apply(&x)));
    assert_eq!(a.inverse().unwrap().apply(&a.apply(&x)), x);
}

#[test]
fn integers_are_printed_as_they_were_read() {
    let mut random = Random::new(2);
    let numbers = (0..500).map(|i| (random.range(0..=u32::MAX) >> (i % 32)).to_string());
    let (line, mut output) = (numbers.collect::<Vec<_>>().join(" ") + "\n", Vec::new());
    let mut io = Io::over(line.as_bytes(), &mut output);
    let read: Vec<u32> = io.read_integers(500);
    io.print_integers(&read);
    drop(io);
    assert_eq!(output, line.as_bytes());
}
