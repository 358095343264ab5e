//! Each package in `fixtures/` is a test of its own.

fn main() {}
