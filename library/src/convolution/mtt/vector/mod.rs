//! MTT in vectors.

mod complex;
mod digit_check;
mod digits;
mod fft;
#[cfg(feature = "tuning")]
mod first_level;
#[cfg(feature = "tuning")]
mod residue_check;

use super::lattice::Lattice;
use super::roots::{self, TOP};
use crate::convolution::job::Job;
use crate::memory::{prefetch_before, reserved, trimmed, Buffer};
use crate::simd::vectors::{with_floats, FloatLanes, Lanes, Twin, WithFloats};
use digit_check::{confirms, Evaluation, Values, PRIME};
use digits::{join, round_product, store_residues};
use fft::Fft;

/// The square of a size that digits must stay below, for `join` and the digit check.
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
    #[cfg(feature = "tuning")]
    if let Some(seed) = point.filter(|_| residue_check::suits(job, lattice)) {
        let check = residue_check::Check::new::<V>(job, seed);
        let (product, _) = multiply_in::<V>(job, lattice, None);
        let is_confirmed = check.confirms::<V>(&product);
        return (product, is_confirmed);
    }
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
    let point = point.map(|point| point as i128 % PRIME);
    let (product, values) = unfold::<V>(lattice, plus.view(), minus.view(), point);
    let is_confirmed = |point| values.is_some_and(|at| confirms::<V>(lattice, job, point, at));
    (
        trimmed(product, job.len()),
        point.map_or(true, is_confirmed),
    )
}

/// The residues that the two real products stand for. Also their digits' values at the point, unless a
/// digit is too large to work with. Real parts are the first half of the coefficients, and imaginary
/// parts the second.
fn unfold<V: FloatLanes>(
    lattice: Lattice,
    plus: &[Twin<Twin<V>>],
    minus: &[Twin<Twin<V>>],
    point: Option<i128>,
) -> (Vec<u32>, Option<Values>) {
    let (step, minus) = (2 * V::LANES, &minus[..plus.len()]);
    let half = plus.len() * step;
    let mut residues = reserved(2 * half);
    let (lower, upper) = residues.spare_capacity_mut()[..2 * half].split_at_mut(half);
    let values = V::compiled(
        #[inline(always)]
        move || {
            // Joining has multiplied both by the number of leaves.
            let u_scale = 0.25 / plus.len() as f64;
            let v_scale = u_scale / lattice.square.sqrt();
            let mut evaluation = point.map(|point| Evaluation::new(point, V::LANES));
            let mut largest = V::splat(0.0);
            for index in (0..plus.len()).rev() {
                prefetch_before(&plus[index]);
                prefetch_before(&minus[index]);
                let (x, y) = (plus[index], minus[index]);
                let (u, v) = (round_product(x + y, u_scale), round_product(x - y, v_scale));
                if let Some(evaluation) = &mut evaluation {
                    let norms = (u * u).add_product(v * v, Twin::splat(lattice.square));
                    let Twin(real, imaginary) = norms.0.max(norms.1);
                    largest = largest.max(real.max(imaginary));
                    evaluation.push([u.1, v.1]);
                    evaluation.push([u.0, v.0]);
                }
                let Twin(first, second) = join(&lattice, [u, v]);
                let (modulus, start) = (lattice.modulus as u32, index * step);
                store_residues(Twin(first.0, second.0), modulus, &mut lower[start..]);
                store_residues(Twin(first.1, second.1), modulus, &mut upper[start..]);
            }
            let fits = largest.lanes().iter().all(|&norm| norm < REPRESENTABLE);
            Some(evaluation.filter(|_| fits)?.values(half))
        },
    );
    // SAFETY: the loop has written each `step` residues of both halves.
    unsafe { residues.set_len(2 * half) };
    (residues, values)
}
