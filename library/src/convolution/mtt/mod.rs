//! MTT: products under any modulus, by floating-point FFTs of each residue's two digits.
//!
//! A residue is `u + v * base`, where `base^2` is a small number `r`. So the digits multiply as the real
//! numbers `u + v sqrt(r)` do, and as `u - v sqrt(r)` do: two real products give the result's digits.

mod lattice;
#[cfg(not(feature = "vector-kernels"))]
mod plain;
mod roots;
#[cfg(feature = "vector-kernels")]
mod vector;

use super::blocks;
use super::job::Job;
use lattice::Lattice;
#[cfg(not(feature = "vector-kernels"))]
use plain::multiply;
use std::{collections::hash_map::RandomState, hash::BuildHasher};
#[cfg(feature = "vector-kernels")]
use vector::multiply;

/// While `sqrt(n * m) * (u^2 + r v^2)` is at most this, no rounding error reaches one half.
const PROVEN: f64 = (1u64 << 43) as f64;

/// Whether buffers stay small, and the check passes even on most constants.
#[cfg(feature = "second-method")]
pub fn suits(job: &Job) -> bool {
    job.size <= 1 << 22 && Lattice::of(job.modulus).holds(job.fixed.len())
}

pub fn product(job: &mut Job) -> Vec<u32> {
    if let (product, true) = attempt(job) {
        return product;
    }
    recover(job)
}

/// The product in floating point, and whether it can be trusted.
fn attempt(job: &mut Job) -> (Vec<u32>, bool) {
    let lattice = Lattice::of(job.modulus);
    let terms = job.fixed.len() as f64 * job.other.len() as f64;
    // The system seeds the check's point, so no input can be made to suit it.
    let point = (terms.sqrt() * lattice.radius > PROVEN).then(|| RandomState::new().hash_one(0));
    multiply(job, lattice, point)
}

#[cfg(feature = "second-method")]
fn recover(job: &Job) -> Vec<u32> {
    blocks::product(job.fixed, job.other, job.modulus, super::ntt::product)
}

/// A quarter of the shorter operand makes about a quarter of the error.
#[cfg(not(feature = "second-method"))]
fn recover(job: &Job) -> Vec<u32> {
    let mut operands = [job.fixed, job.other];
    operands.sort_by_key(|operand| operand.len());
    let [short, long] = operands;
    blocks::overlap_add(short, short.len().div_ceil(4), job.modulus, &mut |block| {
        blocks::product(long, block, job.modulus, product)
    })
}

#[cfg(test)]
mod tests;
