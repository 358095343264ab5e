//! The checks that several algorithms share. Each panics at the line of the user's call.

use super::terms::term;
use crate::{modint::ModInt, number_theory::is_prime};

/// Whether all of `1..len` have inverses. O(len).
pub fn can_integrate<const M: u32>(len: usize) -> bool {
    let modulus = ModInt::<M>::modulus();
    if len > modulus as usize {
        return modulus == 1;
    }
    (2..len as u32)
        .take_while(|divisor| divisor * divisor <= modulus)
        .all(|divisor| modulus % divisor != 0)
}

#[track_caller]
pub fn assert_can_integrate<const M: u32>(len: usize) {
    assert!(
        can_integrate::<M>(len),
        "the modulus {} is too small for {len} terms: its prime factors must be at least {len}",
        ModInt::<M>::modulus()
    );
}

#[track_caller]
pub fn assert_starts_with<const M: u32>(f: &[ModInt<M>], expected: u32, operation: &str) {
    let found = term(f, 0);
    assert!(
        found == ModInt::from(expected),
        "{operation} needs a series that starts with {expected}, found {found}"
    );
}

/// The inverse of a coefficient, which the message calls `name`.
#[track_caller]
pub fn expect_inverse<const M: u32>(coefficient: ModInt<M>, name: &str) -> ModInt<M> {
    let Some(inverse) = coefficient.checked_inv() else {
        let modulus = ModInt::<M>::modulus();
        panic!("{name} is {coefficient}, which has no inverse modulo {modulus}");
    };
    inverse
}

#[track_caller]
pub fn assert_prime<const M: u32>(operation: &str) {
    let modulus = ModInt::<M>::modulus();
    assert!(
        is_prime(modulus as u64),
        "{operation} needs a prime modulus, found {modulus}"
    );
}
