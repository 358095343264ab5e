//! Seeded random values, for test generators.

mod generator;
mod interval;
mod sequences;
mod trees;

pub use generator::Random;
