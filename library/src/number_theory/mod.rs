//! Primes, factors, multiplicative functions and their sums, and powers, roots and logarithms modulo
//! any 64-bit number.

mod crt;
mod discrete_log;
mod euclid;
mod factorize;
mod floor_sum;
mod montgomery;
mod multiplicative;
mod power;
mod primality;
mod prime_count;
mod primitive_root;
mod quotients;
mod sieve;
mod square_root;
mod totient_sum;

pub use crt::crt;
pub use discrete_log::discrete_log;
pub use euclid::{extended_gcd, gcd, inverse_mod, lcm};
pub use factorize::{divisors, factorize, prime_powers};
pub use floor_sum::floor_sum;
pub use multiplicative::{mobius_table, multiplicative_table, totient, totient_table};
pub use power::pow_mod;
pub(crate) use power::{large_power, power};
pub use primality::is_prime;
pub use prime_count::count_primes;
pub use primitive_root::primitive_root;
pub use quotients::quotient_blocks;
pub use sieve::Sieve;
pub use square_root::sqrt_mod;
pub use totient_sum::{mobius_sum, totient_sum};
