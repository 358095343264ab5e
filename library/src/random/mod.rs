//! Seeded random values, for test generators.
