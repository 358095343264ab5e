//! Generators of the nonzero residues modulo a prime.

use super::{factorize::prime_powers, power::pow_mod, primality::is_prime};

/// The smallest number whose powers give every nonzero residue modulo `prime`.
///
/// Panics unless `prime` is prime. Expected O(prime^(1/4)), to factorise `prime - 1`.
///
/// ```
/// assert_eq!(library::number_theory::primitive_root(998_244_353), 3);
/// ```
#[track_caller]
pub fn primitive_root(prime: u64) -> u64 {
    assert!(is_prime(prime), "the modulus {prime} is not prime");
    let order = prime - 1;
    let factors = prime_powers(order);
    let repeats_early = |root| {
        let mut shorter_orders = factors.iter().map(|(factor, _)| order / factor);
        shorter_orders.any(|shorter| pow_mod(root, shorter, prime) == 1)
    };
    let mut root = 1;
    while repeats_early(root) {
        root += 1;
    }
    root
}
