//! MTT: products under any modulus, by floating-point FFTs of each residue's two digits.
//!
//! A residue is `u + v * base`, where `base^2` is a small number `r`. So the digits multiply as the real
//! numbers `u + v sqrt(r)` do, and as `u - v sqrt(r)` do: two real products give the result's digits.

mod check;
mod complex;
mod digits;
mod fft;
mod lattice;
mod roots;

use super::blocks;
use super::job::Job;
use crate::memory::{trimmed, zeroed, Buffer};
use crate::simd::{kernel, FloatLanes};
use check::{confirms, evaluate, random_point, Values};
use complex::Complex;
use digits::{join, round_product};
use fft::{Fft, TOP};
use lattice::Lattice;

/// While `sqrt(n * m) * (u^2 + r v^2)` is at most this, no rounding error reaches one half.
const PROVEN: f64 = (1u64 << 43) as f64;
/// The square of a size that digits must stay below, for `horner`.
const REPRESENTABLE: f64 = (1u128 << 100) as f64;

/// Whether buffers stay small, and the check passes even on most constants.
#[cfg(feature = "second-method")]
pub fn suits(job: &Job) -> bool {
    job.size <= 1 << 22 && job.fixed.len() as f64 * Lattice::of(job.modulus).radius < 2e15
}

pub fn product(job: &mut Job) -> Vec<u32> {
    attempt(job).unwrap_or_else(|wrong| {
        drop(wrong);
        recover(job)
    })
}

/// The product in floating point. It is an error if the check has failed.
fn attempt(job: &mut Job) -> Result<Vec<u32>, Vec<u32>> {
    let multiply = kernel!(
        job.cpu,
        multiply::<Floats>,
        fn(&mut Job) -> Result<Vec<u32>, Vec<u32>>
    );
    multiply(job)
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

fn multiply<V: FloatLanes>(job: &mut Job) -> Result<Vec<u32>, Vec<u32>> {
    let lattice = Lattice::of(job.modulus);
    let roots = roots::table(job.size / V::LANES / 4 * 3);
    let sides = [0, 1].map(|side| {
        let fft = Fft {
            roots: &roots,
            lattice: &lattice,
            slope: lattice.square.sqrt() * [1.0, -1.0][side],
        };
        let mut real_product = Buffer::new(2 * job.size);
        job.multiply::<V, _>(fft, side, real_product.view_mut(), TOP);
        real_product
    });

    let terms = job.fixed.len() as f64 * job.other.len() as f64;
    let point = (terms.sqrt() * lattice.radius > PROVEN).then(random_point);
    let mut product = zeroed(job.size);
    let values = unfold::<V>(
        lattice,
        sides[0].view(),
        sides[1].view(),
        point,
        &mut product,
    );
    let product = trimmed(product, job.len());
    let is_confirmed = |point| values.is_some_and(|at| confirms::<V>(lattice, job, point, at));
    match point.map_or(true, is_confirmed) {
        true => Ok(product),
        false => Err(product),
    }
}

/// Writes the residues that the two real products stand for. Gives their digits' values at the point,
/// unless a digit is too large to work with.
fn unfold<V: FloatLanes>(
    lattice: Lattice,
    plus: &[Complex<V>],
    minus: &[Complex<V>],
    point: Option<i128>,
    residues: &mut [u32],
) -> Option<Values> {
    V::compiled(
        #[inline(always)]
        move || {
            // Joining has multiplied both by the number of leaves.
            let u_scale = 0.5 / plus.len() as f64;
            let v_scale = u_scale / lattice.square.sqrt();
            let (half, mut largest) = (plus.len() * V::LANES, V::splat(0.0));
            let values = evaluate::<V>(
                half,
                point,
                #[inline(always)]
                |part, start| {
                    let (x, y) = (plus[start / V::LANES][part], minus[start / V::LANES][part]);
                    let (u, v) = (round_product(x + y, u_scale), round_product(x - y, v_scale));
                    largest = largest.max((u * u).add_product(v, v));
                    join(&lattice, [u, v], &mut residues[part * half + start..]);
                    [u, v]
                },
            );
            let fits = largest.lanes().iter().all(|&square| square < REPRESENTABLE);
            fits.then_some(values)
        },
    )
}

#[cfg(test)]
mod tests;
