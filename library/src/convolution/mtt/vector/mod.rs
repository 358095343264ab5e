//! MTT in vectors.

mod complex;
mod digit_check;
mod digits;
mod fft;
#[cfg(feature = "tuning")]
mod first_level;
#[cfg(feature = "tuning")]
mod negacyclic;
#[cfg(feature = "tuning")]
mod pieces;
#[cfg(feature = "tuning")]
mod residue_check;
mod unfold;

use super::lattice::Lattice;
use super::roots::{self, TOP};
use crate::convolution::job::Job;
use crate::memory::{trimmed, zeroed, Buffer};
use crate::simd::vectors::{with_floats, FloatLanes, WithFloats};
use digit_check::{confirms, PRIME};
use fft::Fft;
use unfold::unfold;

/// The product in floating point, and whether it passes the check at `point`, if there is one.
pub fn multiply(job: &mut Job, lattice: Lattice, point: Option<u64>) -> (Vec<u32>, bool) {
    with_floats::<Multiply>(job.cpu)(job, lattice, point)
}

struct Multiply;

impl WithFloats for Multiply {
    type Output = fn(&mut Job, Lattice, Option<u64>) -> (Vec<u32>, bool);

    fn with<V: FloatLanes>() -> Self::Output {
        multiply_in::<V>
    }
}

fn multiply_in<V: FloatLanes>(
    job: &mut Job,
    lattice: Lattice,
    point: Option<u64>,
) -> (Vec<u32>, bool) {
    #[cfg(feature = "tuning")]
    if let Some(seed) = point.filter(|_| residue_check::suits(job, lattice)) {
        let check = residue_check::Check::new::<V>(job, seed);
        let product = match pieces::suits(job) {
            true => pieces::product::<V>(job, lattice),
            false => multiply_in::<V>(job, lattice, None).0,
        };
        let is_confirmed = check.confirms::<V>(&product);
        return (product, is_confirmed);
    }
    let roots = roots::table(job.size / V::LANES / 4 * 3);
    let [plus, minus] = [0, 1].map(|side| {
        let fft = Fft::new(&roots, lattice, side);
        let mut real_product = Buffer::new(2 * job.size);
        job.multiply::<V, _>(&fft, side, real_product.view_mut(), TOP);
        real_product
    });
    let point = point.map(|point| point as i128 % PRIME);
    let mut product = zeroed(job.size);
    let values = unfold::<V>(lattice, plus.view(), minus.view(), point, &mut product);
    let is_confirmed = |point| values.is_some_and(|at| confirms::<V>(lattice, job, point, at));
    (
        trimmed(product, job.len()),
        point.map_or(true, is_confirmed),
    )
}
