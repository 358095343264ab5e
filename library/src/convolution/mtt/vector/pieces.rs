//! A long product in pieces, which need a third of the memory and so stay in the cache.
//!
//! `x^2n - 1` is `(x^n + 1)(x^n - 1)`. MTT gives the product modulo the first factor, and the second
//! is split in the same way. Each piece is a polynomial of residues, so the next can reuse its floats.

use super::negacyclic;
use crate::convolution::mtt::{self, lattice::Lattice};
use crate::convolution::{blocks, job::Job};
use crate::memory::{trimmed, zeroed, Buffer};
use crate::simd::vectors::FloatLanes;
use crate::transform::modular::{lift, shrink};

/// Smaller transforms are in the cache even when they are whole.
const MIN_SIZE: usize = 1 << 18;
/// A cyclic product of this length costs too little to be worth splitting.
const LAST_PIECE: usize = 1 << 10;

/// A transform that is kept for more products has to be whole.
pub fn suits(job: &Job) -> bool {
    job.size >= MIN_SIZE && job.kept.is_none()
}

/// The product, unchecked. The modulus must be odd.
pub fn product<V: FloatLanes>(job: &Job, lattice: Lattice) -> Vec<u32> {
    let operands = [job.fixed, job.other];
    let wrapping = operands.iter().filter(|it| it.len() > job.size / 2).count();
    let mut scratch = Buffer::new((2 + wrapping) * job.size);
    let mut product = zeroed(job.size + Buffer::ALIGNMENT);
    cyclic::<V>(lattice, operands, &mut product, scratch.view_mut());
    trimmed(product, job.len())
}

/// Writes the product modulo `x^size - 1`, where `out` has `size` words and room to align them.
/// `scratch` needs `2 size` words, and `size` more for each operand that is longer than half of that.
fn cyclic<V: FloatLanes>(
    lattice: Lattice,
    [a, b]: [&[u32]; 2],
    out: &mut [u32],
    scratch: &mut [u32],
) {
    let (size, modulus) = (out.len() - Buffer::ALIGNMENT, lattice.modulus as u32);
    if size <= LAST_PIECE {
        let mut whole = blocks::product(a, b, modulus, mtt::product);
        whole.resize(2 * size, 0);
        let (whole, _) = split::<V>(&whole, size, modulus, scratch);
        return out[..size].copy_from_slice(whole.cyclic);
    }
    let (half, is_square) = (size / 2, std::ptr::eq(a, b));
    let (a, scratch) = split::<V>(a, half, modulus, scratch);
    let (b, scratch) = match is_square {
        true => (a, scratch),
        false => split::<V>(b, half, modulus, scratch),
    };
    negacyclic::product::<V>(lattice, [a.negacyclic, b.negacyclic], half, out, scratch);
    cyclic::<V>(lattice, [a.cyclic, b.cyclic], &mut out[half..], scratch);
    join::<V>(&mut out[..size], modulus);
}

/// A polynomial modulo `x^len - 1` and modulo `x^len + 1`.
#[derive(Clone, Copy)]
struct Remainders<'a> {
    cyclic: &'a [u32],
    negacyclic: &'a [u32],
}

/// The remainders of at most `2 len` residues, and the scratch that they have left free.
fn split<'a, V: FloatLanes>(
    values: &'a [u32],
    len: usize,
    modulus: u32,
    scratch: &'a mut [u32],
) -> (Remainders<'a>, &'a mut [u32]) {
    if values.len() <= len {
        let (cyclic, negacyclic) = (values, values);
        return (Remainders { cyclic, negacyclic }, scratch);
    }
    let (low, high) = values.split_at(len);
    let (cyclic, scratch) = scratch.split_at_mut(len);
    let (negacyclic, scratch) = scratch.split_at_mut(len);
    cyclic[high.len()..].copy_from_slice(&low[high.len()..]);
    negacyclic[high.len()..].copy_from_slice(&low[high.len()..]);
    let outputs = cyclic.iter_mut().zip(negacyclic.iter_mut());
    V::compiled(
        #[inline(always)]
        move || {
            for ((sum, difference), (&x, &y)) in outputs.zip(low.iter().zip(high)) {
                *sum = shrink(x + y, modulus);
                *difference = lift(x.wrapping_sub(y), modulus);
            }
        },
    );
    (Remainders { cyclic, negacyclic }, scratch)
}

/// Makes a polynomial of its remainders: the negacyclic one, then the cyclic one.
fn join<V: FloatLanes>(remainders: &mut [u32], modulus: u32) {
    let (low, high) = remainders.split_at_mut(remainders.len() / 2);
    V::compiled(
        #[inline(always)]
        move || {
            for (low, high) in low.iter_mut().zip(high) {
                let twice_low = shrink(*low + *high, modulus);
                *low = (twice_low + twice_low % 2 * modulus) / 2;
                *high = lift(high.wrapping_sub(*low), modulus);
            }
        },
    )
}
