//! The check and its fallback, which the public results cannot show.

use super::*;

const MODULUS: u32 = (1 << 31) - 1;

/// A constant operand with both digits at their largest, and its true square.
fn hardest(len: usize) -> (Vec<u32>, Vec<u32>) {
	let base = (MODULUS as f64).sqrt().ceil() as u64;
	let value = (base / 2 - 1) * base + base / 2;
	let square = |k: usize| value * value % MODULUS as u64 * k.min(2 * len - k) as u64;
	let product = (1..2 * len).map(|k| (square(k) % MODULUS as u64) as u32);
	(vec![value as u32; len], product.collect())
}

/// The product in floating point, whatever the check says of it, and what it says.
#[inline(always)]
fn attempt<V: FloatLanes>(fixed: &[u32], other: Option<&[u32]>, spoilt: Option<&[u32]>) -> (Vec<u32>, bool) {
	let size = (2 * fixed.len()).next_power_of_two();
	let (mut planes, fixed) = forward::<V>(fixed, size, MODULUS as f64).unwrap();
	assert!(!fixed.proven.1);
	if let Some(spoilt) = spoilt {
		planes = forward::<V>(spoilt, size, MODULUS as f64).unwrap().0;
	}
	multiply::<V>(&fixed, planes, other)
}

fn on_every_path(test: impl Fn(&dyn Fn(&[u32], Option<&[u32]>, Option<&[u32]>) -> (Vec<u32>, bool))) {
	for set in [InstructionSet::Portable, InstructionSet::Avx2, InstructionSet::Avx512] {
		InstructionSet::limit_to(set);
		test(&|fixed, other, spoilt| dispatch!(InstructionSet::active(), attempt::<Floats>(fixed, other, spoilt)));
	}
}

#[test]
fn real_rounding_errors_are_caught_and_corrected() {
	let (values, expected) = hardest(1_000_000);
	on_every_path(|attempt| {
		let (product, trusted) = attempt(&values, Some(&values), None);
		assert!(!product.starts_with(&expected), "this input no longer breaks the FFT");
		assert!(!trusted);
		assert!(blocks::product(&values, &values.clone(), MODULUS, spectrum) == expected);
	});
}

#[test]
fn right_products_pass_the_check() {
	let (values, expected) = hardest(30_001);
	on_every_path(|attempt| {
		for other in [None, Some(&values[..])] {
			let (product, trusted) = attempt(&values, other, None);
			assert!(trusted && product.starts_with(&expected));
		}
	});
}

#[test]
fn one_wrong_unit_fails_the_check() {
	let (values, _) = hardest(30_001);
	on_every_path(|attempt| {
		for index in [0, 12_345, 30_000] {
			let mut spoilt = values.clone();
			spoilt[index] -= 1;
			assert!(!attempt(&values, Some(&values), Some(&spoilt)).1);
		}
	});
}
