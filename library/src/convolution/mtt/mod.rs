//! MTT: products under any modulus, by floating-point FFTs of each residue's two digits.

mod check;
mod digits;
mod fft;
mod roots;

use super::blocks::Spectrum;
use super::butterflies::{Butterflies, CHUNK};
use crate::memory::{reserved, Buffer};
use crate::simd::{dispatch, lanes::FloatLanes, InstructionSet};
use check::{Horner, Point};
use digits::{round_product, Digits};
use fft::{leaf_product, Complex, Fft};
use std::{marker::PhantomData, rc::Rc};

/// While `sqrt(n * m) * digit^2` is at most this, no rounding error reaches one half: the error is at
/// most 2^-44 of the product of the operands' norms, and the middle digit sums two products.
const PROVEN: f64 = (1u64 << 42) as f64;
/// While `n * digit^2` is at most this, digits of a product stay within 2^50, as `join` needs.
const REPRESENTABLE: f64 = (1u64 << 49) as f64;

/// Transforms `values` for products of up to `size` coefficients.
pub(super) fn spectrum(values: &[u32], size: usize, modulus: u32) -> Box<dyn Spectrum> {
    if values.len() as f64 * digit_squared(modulus) > REPRESENTABLE {
        return super::ntt::spectrum(values, size, modulus);
    }
    Box::new(Mtt::of(values, size, modulus))
}

fn digit_squared(modulus: u32) -> f64 {
    (digits::base(modulus) / 2.0 + 1.0).powi(2)
}

struct Mtt {
    set: InstructionSet,
    modulus: u32,
    size: usize,
    len: usize,
    roots: Rc<Vec<[f64; 2]>>,
    digits: [Buffer; 2],
    /// A point and the operand's value there, unless all its products are proven.
    witness: Option<(Point, i128)>,
}

impl Mtt {
    fn of(values: &[u32], size: usize, modulus: u32) -> Self {
        let set = InstructionSet::active();
        let leaves = size / set.words();
        let mut mtt = Self {
            set,
            modulus,
            size,
            len: values.len(),
            roots: roots::table(leaves / 2 * 3),
            digits: [0; 2].map(|_| Buffer::of(2 * size)),
            witness: None,
        };
        let fixed = &mut mtt;
        dispatch!(set, forward::<Floats>(fixed: &mut Mtt, values: &[u32]));
        mtt
    }

    fn is_proven(&self, other_len: usize) -> bool {
        (self.len as f64 * other_len as f64).sqrt() * digit_squared(self.modulus) <= PROVEN
    }

    /// The product, and whether it can be trusted.
    fn attempt(&self, other: Option<&[u32]>) -> (Vec<u32>, bool) {
        let fixed = self;
        dispatch!(self.set, multiply::<Floats>(fixed: &Mtt, other: Option<&[u32]>) -> (Vec<u32>, bool))
    }
}

impl Spectrum for Mtt {
    fn multiply(&self, other: Option<&[u32]>, len: usize) -> Option<Vec<u32>> {
        let (mut product, trusted) = self.attempt(other);
        product.truncate(len);
        trusted.then_some(product)
    }
}

/// Writes both digits, with the upper half of the coefficients as imaginary parts.
#[inline(always)]
fn fold<V: FloatLanes>(values: &[u32], digits: &Digits<V>, [low, high]: [&mut [Complex<V>]; 2]) {
    let half = low.len() * V::LANES;
    for (i, (low, high)) in low.iter_mut().zip(high).enumerate() {
        [low[0], high[0]] = digits.split(values, i * V::LANES);
        [low[1], high[1]] = digits.split(values, i * V::LANES + half);
    }
}

#[inline(always)]
fn forward<V: FloatLanes>(fixed: &mut Mtt, values: &[u32]) {
    let (fft, digits) = (
        Fft(&fixed.roots, PhantomData),
        Digits::<V>::of(fixed.modulus),
    );
    if !fixed.is_proven(fixed.size - fixed.len + 1) {
        let point = Point::random();
        fixed.witness = Some((point, point.value_of_residues(values, &digits)));
    }
    let [low, high] = &mut fixed.digits;
    fold(values, &digits, [low.view_mut(), high.view_mut()]);
    for plane in [low, high] {
        let plane = plane.view_mut::<Complex<V>>();
        for start in (0..plane.len()).step_by(CHUNK) {
            fft.descend(plane, start, plane.len());
        }
    }
}

#[inline(always)]
fn multiply<V: FloatLanes>(fixed: &Mtt, other: Option<&[u32]>) -> (Vec<u32>, bool) {
    let (fft, digits) = (
        Fft(&fixed.roots, PhantomData),
        Digits::<V>::of(fixed.modulus),
    );
    let [mut low, mut middle, mut high] = [0; 3].map(|_| Buffer::of(2 * fixed.size));
    let mut planes: [&mut [Complex<V>]; 3] = [low.view_mut(), middle.view_mut(), high.view_mut()];
    let (b, leaves) = (
        [fixed.digits[0].view(), fixed.digits[1].view()],
        planes[0].len(),
    );
    if let (Some(values), [low, high, _]) = (other, &mut planes) {
        fold(values, &digits, [low, high]);
    }
    let mut windows = [[[[V::splat(0.0); 2]; 2]; 2]; CHUNK];
    for start in (0..leaves).step_by(CHUNK) {
        let mut a = b;
        if other.is_some() {
            for plane in &mut planes[..2] {
                fft.descend(plane, start, leaves);
            }
            a = [planes[0], planes[1]];
        }
        fft.rotate(
            [&a[0][start..], &a[1][start..]],
            2 * leaves + start,
            &mut windows,
        );
        for (i, window) in (start..leaves).zip(&windows) {
            // A bounds check between the stores would make the compiler spill the operands.
            let [low, middle, high] = &mut planes;
            let slots = [&mut low[i], &mut middle[i], &mut high[i]];
            [*slots[0], *slots[1], *slots[2]] = leaf_product(window, [&b[0][i], &b[1][i]]);
        }
        for plane in &mut planes {
            fft.ascend(plane, start);
        }
    }

    let witness = fixed
        .witness
        .filter(|_| !fixed.is_proven(other.map_or(fixed.len, <[u32]>::len)));
    let mut product = reserved(fixed.size);
    product.resize(fixed.size, 0);
    let (scale, half) = (V::splat(1.0 / leaves as f64), fixed.size / 2);
    let step = Horner::at(witness.map_or(Point::at(0), |(point, _)| point.raised(V::LANES)));
    let mut sums = [[V::splat(0.0); 3]; 2];
    for i in (0..leaves).rev() {
        for (part, sums) in sums.iter_mut().enumerate() {
            let mut whole = [scale; 3];
            for digit in 0..3 {
                whole[digit] = round_product(planes[digit][i][part], scale);
                if witness.is_some() {
                    sums[digit] = step.next(sums[digit], whole[digit]);
                }
            }
            digits.join(whole, &mut product[part * half + i * V::LANES..]);
        }
    }
    let Some((point, b)) = witness else {
        return (product, true);
    };
    let a = match other {
        Some(values) => point.value_of_residues(values, &digits),
        None => b,
    };
    let base = Point::at(digits::base(fixed.modulus) as i128);
    let halves =
        sums.map(|sums| base.value_of(sums.iter().map(|&sum| point.value_of_lanes(&[sum]))));
    let c = point.raised(half).value_of(halves.into_iter());
    (product, check::is_product(c, a, b))
}

#[cfg(test)]
mod tests;
