//! The moduli, lengths and inputs that the tests share.

use crate::support::{on_every_path, Random};
use library::modint::{DynModInt, ModInt};

/// The small lengths, those around powers of two, and those around where Newton's last step is saved.
pub const LENGTHS: [usize; 23] = [
    0, 1, 2, 3, 17, 31, 32, 33, 63, 64, 65, 88, 89, 127, 128, 129, 152, 153, 255, 256, 257, 512,
    700,
];

/// Primes for the run-time modulus: the smallest, some below the lengths, one with few roots of unity,
/// one with many, one with many but above 2^30, and the largest.
pub const PRIMES: [u32; 7] = [2, 3, 257, 65_537, 167_772_161, 2_013_265_921, (1 << 31) - 1];

/// Numbers that are not prime, for what takes any modulus.
pub const COMPOSITES: [u32; 3] = [1, 1009 * 1013, 1 << 31];

/// Calls `check::<M>(&mut random)` for two constant moduli, and for each of these at run time.
macro_rules! for_moduli {
    ($check:ident, $($moduli:expr),+) => {
        let mut random = $crate::support::Random(line!() as u64);
        $check::<998_244_353>(&mut random);
        $check::<1_000_000_007>(&mut random);
        for modulus in [$(&$moduli[..]),+].concat() {
            $crate::support::with_modulus(modulus, || $check::<0>(&mut random));
        }
    };
}
pub(crate) use for_moduli;

/// Random residues: dense, mostly zero, or all close to the modulus.
pub fn residues<const M: u32>(random: &mut Random, len: usize) -> Vec<ModInt<M>> {
    let kind = random.below(5);
    let residue = |_| match kind {
        0 if random.below(8) > 0 => ModInt::from(0),
        1 => -ModInt::from(1 + random.below(2)),
        _ => ModInt::from(random.next()),
    };
    (0..len).map(residue).collect()
}

/// A random residue that has an inverse.
pub fn unit<const M: u32>(random: &mut Random) -> ModInt<M> {
    let mut candidates = std::iter::repeat_with(|| ModInt::from(random.next()));
    candidates.find(|x| x.checked_inv().is_some()).unwrap()
}

/// A series that starts with `start`, and is shorter than `len`, as long, or longer.
pub fn series<const M: u32>(
    random: &mut Random,
    start: &[ModInt<M>],
    len: usize,
) -> Vec<ModInt<M>> {
    let len = random.pick(&[len / 3, len, len, len, 2 * len + 5]);
    [start, &residues(random, len.saturating_sub(start.len()))].concat()
}

/// The lengths at which every index has an inverse.
pub fn integrable_lengths<const M: u32>() -> impl Iterator<Item = usize> {
    let has_inverse = |i: usize| ModInt::<M>::from(i).checked_inv().is_some();
    LENGTHS
        .into_iter()
        .filter(move |&len| (1..len).all(has_inverse))
}

/// Checks that `fast` gives the expected result with every instruction set.
#[track_caller]
pub fn agree<const M: u32, T: PartialEq>(len: usize, expected: T, fast: impl Fn() -> T) {
    let mut wrong = Vec::new();
    on_every_path(|set| wrong.extend((fast() != expected).then_some(set)));
    let modulus = ModInt::<M>::modulus();
    assert!(
        wrong.is_empty(),
        "{len} terms modulo {modulus}, with {wrong:?}"
    );
}

/// Every sequence of `len` residues of the run-time modulus.
pub fn all_sequences(len: usize) -> Vec<Vec<DynModInt>> {
    let modulus = DynModInt::modulus();
    let digits = |code: u32| {
        (0..len as u32)
            .map(|i| (code / modulus.pow(i)).into())
            .collect()
    };
    (0..modulus.pow(len as u32)).map(digits).collect()
}
