//! MTT in vectors.

mod check;
mod complex;
mod digits;
mod fft;

use super::lattice::Lattice;
use super::roots::{self, TOP};
use crate::convolution::job::Job;
use crate::memory::{trimmed, zeroed, Buffer};
use crate::simd::vectors::{with_floats, FloatLanes, Twin, WithFloats};
use check::{confirms, Evaluation, Values, PRIME};
use digits::{join, round_product, store_whole};
use fft::Fft;

/// The square of a size that digits must stay below, for `horner`.
const REPRESENTABLE: f64 = (1u128 << 100) as f64;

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
    let roots = roots::table(job.size / V::LANES / 4 * 3);
    let [plus, minus] = [0, 1].map(|side| {
        let fft = Fft {
            roots: &roots,
            lattice,
            slope: lattice.square.sqrt() * [1.0, -1.0][side],
        };
        let mut real_product = Buffer::new(2 * job.size);
        job.multiply::<V, _>(&fft, side, real_product.view_mut(), TOP);
        real_product
    });
    let (point, mut product) = (point.map(|point| point as i128 % PRIME), zeroed(job.size));
    let values = unfold::<V>(lattice, plus.view(), minus.view(), point, &mut product);
    let is_confirmed = |point| values.is_some_and(|at| confirms::<V>(lattice, job, point, at));
    (
        trimmed(product, job.len()),
        point.map_or(true, is_confirmed),
    )
}

/// Writes the residues that the two real products stand for. Gives their digits' values at the point,
/// unless a digit is too large to work with. Real parts are the first half of the coefficients, and
/// imaginary parts the second.
fn unfold<V: FloatLanes>(
    lattice: Lattice,
    plus: &[Twin<V>],
    minus: &[Twin<V>],
    point: Option<i128>,
    residues: &mut [u32],
) -> Option<Values> {
    V::compiled(
        #[inline(always)]
        move || {
            // Joining has multiplied both by the number of leaves.
            let u_scale = 0.5 / plus.len() as f64;
            let v_scale = u_scale / lattice.square.sqrt();
            let half = plus.len() * V::LANES;
            let mut evaluation = point.map(|point| Evaluation::new(point, V::LANES));
            let mut largest = V::splat(0.0);
            for (index, (&x, &y)) in plus.iter().zip(minus).enumerate().rev() {
                let (u, v) = (round_product(x + y, u_scale), round_product(x - y, v_scale));
                if let Some(evaluation) = &mut evaluation {
                    let norms = (u * u).add_product(v, v);
                    largest = largest.max(norms.0.max(norms.1));
                    evaluation.push([u, v]);
                }
                let Twin(low, high) = join(&lattice, [u, v]);
                store_whole(low, &mut residues[index * V::LANES..]);
                store_whole(high, &mut residues[half + index * V::LANES..]);
            }
            let fits = largest.lanes().iter().all(|&norm| norm < REPRESENTABLE);
            Some(evaluation.filter(|_| fits)?.values(half))
        },
    )
}
