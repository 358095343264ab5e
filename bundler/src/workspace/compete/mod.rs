//! Reads a cargo-compete package as it is: its aliases, URLs and test suites.

mod link;
mod manifest;
mod suite;

pub use link::Link;
pub use manifest::{Listed, listed};
