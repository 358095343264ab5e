//! The check and its fallback, which the public results cannot show.

use super::*;

const MODULUS: u32 = (1 << 31) - 1;

/// A constant operand with both digits at their largest, and its true square.
fn hardest(len: usize) -> (Vec<u32>, Vec<u32>) {
	let base = digits::base(MODULUS) as u64;
	let value = (base / 2 - 1) * base + base / 2;
	let square = |k: usize| value * value % MODULUS as u64 * k.min(2 * len - k) as u64;
	let product = (1..2 * len).map(|k| (square(k) % MODULUS as u64) as u32);
	(vec![value as u32; len], product.collect())
}

/// The floating-point product, and whether it passed the check.
fn attempt(mtt: &Mtt, other: Option<&[u32]>) -> (Vec<u32>, bool) {
	let mut product = vec![0; mtt.size];
	let trusted = dispatch!(mtt.set, multiply::<Floats>(mtt, other, &mut product));
	(product, trusted)
}

fn on_every_path(mut test: impl FnMut()) {
	use InstructionSet::*;
	for set in [Portable, Avx2, Avx512] {
		InstructionSet::limit_to(set);
		test();
	}
}

#[test]
fn real_rounding_errors_are_caught_and_corrected() {
	let (values, expected) = hardest(1_000_000);
	on_every_path(|| {
		let (product, trusted) = attempt(&Mtt::of(&values, 1 << 21, MODULUS), Some(&values));
		assert!(!product.starts_with(&expected), "this input no longer breaks the FFT");
		assert!(!trusted);
		assert!(blocks::product(&values, &values.clone(), MODULUS, spectrum) == expected);
	});
}

#[test]
fn right_products_pass_the_check() {
	let (values, expected) = hardest(30_001);
	on_every_path(|| {
		let mtt = Mtt::of(&values, 1 << 16, MODULUS);
		assert!(!mtt.is_proven(values.len()));
		for other in [None, Some(&values[..])] {
			let (product, trusted) = attempt(&mtt, other);
			assert!(trusted && product.starts_with(&expected));
		}
	});
}

#[test]
fn one_wrong_unit_fails_the_check() {
	let (values, _) = hardest(30_001);
	on_every_path(|| {
		for index in [0, 12_345, 30_000] {
			let mut spoilt = values.clone();
			spoilt[index] -= 1;
			let mut mtt = Mtt::of(&values, 1 << 16, MODULUS);
			mtt.planes = Mtt::of(&spoilt, 1 << 16, MODULUS).planes;
			assert!(!attempt(&mtt, Some(&values)).1);
		}
	});
}
