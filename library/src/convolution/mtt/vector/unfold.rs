//! From the two real products to residues.

use super::digit_check::{Evaluation, Values};
use super::digits::{join, round_product, store_residues};
use crate::convolution::mtt::lattice::Lattice;
use crate::memory::prefetch_before;
use crate::simd::vectors::{FloatLanes, Lanes, Twin};

/// The square of a size that digits must stay below, for `join` and the digit check.
const REPRESENTABLE: f64 = (1u128 << 100) as f64;

/// Writes the residues that the two real products stand for. Returns their digits' values at the point,
/// unless a digit is too large to work with. Real parts are the first half of the coefficients, and
/// imaginary parts the second.
pub fn unfold<V: FloatLanes>(
    lattice: Lattice,
    plus: &[Twin<Twin<V>>],
    minus: &[Twin<Twin<V>>],
    point: Option<i128>,
    residues: &mut [u32],
) -> Option<Values> {
    let (step, minus) = (2 * V::LANES, &minus[..plus.len()]);
    let half = plus.len() * step;
    let (lower, upper) = residues[..2 * half].split_at_mut(half);
    V::compiled(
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
    )
}
