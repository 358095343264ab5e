//! Exact products by number-theoretic transforms: one if the modulus has the roots, else up to three.

use super::job::Job;
use crate::memory::Buffer;
use crate::simd::{kernel, IntLanes};
use crate::transform::ntt::{into_coefficients, primes, Basis, Field, Ring};

pub fn product(job: &mut Job) -> Vec<u32> {
    kernel!(job.cpu, multiply::<Ints>, fn(&mut Job) -> Vec<u32>)(job)
}

/// The primes that the job takes.
pub fn primes_for<'a>(job: &'a Job) -> &'a [u32] {
    match Field::find(job.modulus, job.size / job.cpu.lanes()) {
        Some(_) => std::slice::from_ref(&job.modulus),
        None => primes::enough_for(job.fixed.len() as f64 * (job.modulus as f64).powi(2)),
    }
}

/// One half is finished before the other is begun, so the fixed operand's transform takes half as
/// much memory.
fn multiply<V: IntLanes>(job: &mut Job) -> Vec<u32> {
    let (basis, leaves) = (Basis::of(job.modulus, primes_for(job)), job.size / V::LANES);
    let mut planes = Vec::new();
    for field in basis.fields(leaves) {
        let mut plane = Buffer::new(job.size);
        for half in 0..2 {
            let data = &mut plane.view_mut()[half * leaves / 2..][..leaves / 2];
            job.multiply::<V, _>(Ring::new(&field), 2 * planes.len() + half, data, half);
        }
        planes.push(plane);
    }
    into_coefficients::<V>(&basis, planes, job.len())
}
