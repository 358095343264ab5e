//! Vectors for x86-64.
//!
//! Each set's types are private to its file, and leave it only through its `unsafe fn run`. So
//! wherever one of their methods is called, the processor has the instructions.

pub mod avx2;
#[cfg(feature = "avx512")]
#[clippy::msrv = "1.89"]
pub mod avx512;
mod vector;
