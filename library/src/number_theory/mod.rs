//! Primes, factors and modular roots.
