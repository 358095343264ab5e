//! Exact products by number-theoretic transforms: one if the modulus has the roots, else up to three.

use super::job::Job;
use crate::memory::Buffer;
use crate::simd::kernel;
use crate::transform::{basis::Basis, field::Field, primes};

pub fn product(job: &mut Job) -> Vec<u32> {
    let basis = Basis::of(job.modulus, primes_for(job));
    kernel!(job.cpu, multiply::<Ints>, fn(&mut Job, &Basis) -> Vec<u32>)(job, &basis)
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
#[cfg(feature = "vector-kernels")]
fn multiply<V: crate::simd::vectors::IntLanes>(job: &mut Job, basis: &Basis) -> Vec<u32> {
    use crate::transform::vector::coefficients::into_coefficients;

    let (leaves, mut planes) = (job.size / V::LANES, Vec::new());
    for field in basis.fields(leaves) {
        let mut plane = Buffer::new(job.size);
        for half in 0..2 {
            let data = &mut plane.view_mut()[half * leaves / 2..][..leaves / 2];
            job.multiply::<V, _>(&*field, 2 * planes.len() + half, data, half);
        }
        planes.push(plane);
    }
    into_coefficients::<V>(basis, planes, job.len())
}

#[cfg(not(feature = "vector-kernels"))]
fn multiply(job: &mut Job, basis: &Basis) -> Vec<u32> {
    use crate::transform::plain::{coefficients::read_coefficients, plane};

    let (fixed, other, size, mut planes) = (job.fixed, job.other, job.size, Vec::new());
    for field in basis.fields(size / job.cpu.lanes()) {
        let forward = || {
            let mut leaves = Buffer::new(size);
            plane::forward(&field, &mut leaves, fixed);
            leaves
        };
        let mut plane = Buffer::new(size);
        job.with_transform(planes.len(), forward, |factors| {
            plane::product(&field, &mut plane, other, factors)
        });
        planes.push(plane);
    }
    let mut product = crate::memory::zeroed(job.len());
    read_coefficients(basis, &planes, 0, &mut product);
    product
}
