//! The last step of an inverse transform: from the joined planes to the coefficients.

use super::arithmetic::{add_scaled, scale};
use crate::memory::Buffer;
use crate::simd::vectorized;
use crate::transform::basis::Basis;
use crate::transform::modular::shrink;

/// How many coefficients are recombined at a time.
const BATCH: usize = 256;

/// Writes the coefficients from `start` on. The names are those of [`primes`](crate::transform::primes).
pub fn read_coefficients(basis: &Basis, planes: &[Buffer], start: usize, out: &mut [u32]) {
    let (modulus, weights) = (basis.modulus, basis.weights(planes[0].len() / 8));
    vectorized(
        #[inline(always)]
        move || {
            if basis.is_direct() {
                for (out, &x) in out.iter_mut().zip(&planes[0].view()[start..]) {
                    *out = shrink(scale(x, weights[0], modulus), modulus);
                }
                return;
            }
            for (out, start) in out.chunks_mut(BATCH).zip((start..).step_by(BATCH)) {
                out.fill(0);
                // `k` has 28 bits after the point, and starts at one half to round.
                let (mut ys, mut ks) = ([0; BATCH], [1 << 27; BATCH]);
                for ((plane, term), weight) in planes.iter().zip(&basis.terms).zip(weights) {
                    for ((y, k), &x) in ys.iter_mut().zip(&mut ks).zip(&plane.view()[start..]) {
                        *y = shrink(scale(x, weight, term.prime), term.prime);
                        *k += ((*y as u64 * term.reciprocal as u64) >> 32) as u32;
                    }
                    add_scaled(out, &ys, term.share, modulus);
                }
                add_scaled(out, &ks.map(|k| k >> 28), basis.excess, modulus);
            }
        },
    )
}
