//! Primes, factors, and powers and roots modulo any 64-bit number.

mod crt;
mod euclid;
mod factorize;
mod montgomery;
mod power;
mod primality;
mod primitive_root;
mod sieve;
mod square_root;

pub use crt::crt;
pub use euclid::{gcd, inverse_mod};
pub use factorize::{divisors, factorize, prime_powers};
pub use power::pow_mod;
pub(crate) use power::power;
pub use primality::is_prime;
pub use primitive_root::primitive_root;
pub use sieve::Sieve;
pub use square_root::sqrt_mod;
