//! Complex butterflies and leaves.

use super::complex::{cross, cross_imaginary, cross_turned, turn, turn_back, Complex};
use super::digits::{read, split};
use crate::convolution::mtt::lattice::Lattice;
use crate::memory::{cast, cast_mut, prefetch};
use crate::simd::vectors::FloatLanes;
use crate::transform::vector::arithmetic::spread;
use crate::transform::vector::butterflies::{Butterflies, Root, Splitting};
use crate::transform::vector::order::Transform;
use crate::transform::vector::padded::Padded;

/// The transform of one of the two real products, and its splitting butterflies.
pub struct Fft<'a> {
    pub roots: &'a [[f64; 2]],
    pub lattice: Lattice,
    /// A residue stands for `u + v * slope`.
    pub slope: f64,
}

/// The joining butterflies, which take the conjugates of these roots.
#[derive(Clone, Copy)]
pub struct Join<'a>(&'a [[f64; 2]]);

impl<V: FloatLanes> Butterflies<V> for &Fft<'_> {
    type Item = Complex<V>;

    fn roots(&self) -> &[[f64; 2]] {
        self.roots
    }

    #[inline(always)]
    fn pair(self, [x, y]: [Complex<V>; 2], root: Root<V>) -> [Complex<V>; 2] {
        cross_turned(x, y, root)
    }

    /// Three products do for four. The block's root is the square of its left half's, and the right
    /// half's is `i` times the left's. All results are divided by the left half's root, so that
    /// no quarter needs its cube.
    #[inline(always)]
    fn quad(
        self,
        [a, b, c, d]: [Complex<V>; 4],
        [square, root, _]: [Root<V>; 3],
        _: bool,
    ) -> [Complex<V>; 4] {
        let [a, c] = cross_turned(turn_back(a, root), c, root);
        let [b, d] = cross_turned(b, d, square);
        second_level([a, b, c, d])
    }
}

/// What is left of a quad once all its products are done.
#[inline(always)]
pub fn second_level<V: FloatLanes>([a, b, c, d]: [Complex<V>; 4]) -> [Complex<V>; 4] {
    let [a, b] = cross(a, b);
    let [c, d] = cross_imaginary(c, d);
    [a, b, c, d]
}

impl<V: FloatLanes> Splitting<V> for &Fft<'_> {
    #[inline(always)]
    fn item(self, operand: Padded, _: usize, start: usize, len: usize) -> Complex<V> {
        let re = self.real(read(operand, start));
        if start + len >= operand.values.len() {
            return [re, V::splat(0.0)];
        }
        [re, self.real(read(operand, start + len))]
    }

    #[cfg(feature = "tuning")]
    #[inline(always)]
    fn first_quad(
        self,
        operand: Padded,
        _: usize,
        start: usize,
        len: usize,
        roots: [Root<V>; 3],
    ) -> [Complex<V>; 4] {
        super::first_level::quad(self, operand, start, len, roots)
    }
}

impl<'a> Fft<'a> {
    /// Side 0 adds the second digit's share of a real number, and side 1 subtracts it.
    pub fn new(roots: &'a [[f64; 2]], lattice: Lattice, side: usize) -> Self {
        Self {
            roots,
            lattice,
            slope: lattice.square.sqrt() * [1.0, -1.0][side],
        }
    }

    #[inline(always)]
    pub fn real<V: FloatLanes>(&self, residues: V) -> V {
        let [u, v] = split::<V>(&self.lattice, residues);
        u.add_product(v, V::splat(self.slope))
    }
}

impl<V: FloatLanes> Butterflies<V> for Join<'_> {
    type Item = Complex<V>;

    fn roots(&self) -> &[[f64; 2]] {
        self.0
    }

    #[inline(always)]
    fn pair(self, [x, y]: [Complex<V>; 2], root: Root<V>) -> [Complex<V>; 2] {
        let [sum, difference] = cross(x, y);
        [sum, turn_back(difference, root)]
    }

    /// Both factors were divided by the left half's root, so their product is multiplied by its square.
    #[inline(always)]
    fn quad(
        self,
        [a, b, c, d]: [Complex<V>; 4],
        [square, root, _]: [Root<V>; 3],
        _: bool,
    ) -> [Complex<V>; 4] {
        let [a, b] = cross(a, b);
        let [c, d] = cross(c, d);
        let [a, c] = cross(a, c);
        let [d, b] = cross_imaginary(b, d);
        [turn(a, square), turn(b, root), c, turn_back(d, root)]
    }
}

impl<'a, V: FloatLanes> Transform<V> for &Fft<'a> {
    type Item = Complex<V>;
    type Bulk = V;
    type Split = Self;
    type Join = Join<'a>;

    fn butterflies(self) -> (Self, Join<'a>) {
        (self, Join(self.roots))
    }

    fn multiply_leaves(self, leaves: &mut [Complex<V>], first: usize, factors: &[Complex<V>]) {
        V::compiled(
            #[inline(always)]
            move || {
                let pairs: &mut [[Complex<V>; 2]] = cast_mut(leaves);
                let factors: &[[Complex<V>; 2]] = &cast(factors)[..pairs.len()];
                let roots = &self.roots[first / 2..][..pairs.len()];
                // Each leaf is turned before the one before it is multiplied, so no product waits.
                let mut left = turn(pairs[0][0], spread(&roots[0]));
                for index in 0..pairs.len() {
                    prefetch(&factors[index]);
                    // The two leaves of a block have opposite roots.
                    let [cos, sin] = roots[index];
                    let right = turn(pairs[index][1], spread(&[-cos, -sin]));
                    pairs[index][0] = leaf_product([left, pairs[index][0]], &factors[index][0]);
                    let next = (index + 1).min(pairs.len() - 1);
                    left = turn(pairs[next][0], spread(&roots[next]));
                    pairs[index][1] = leaf_product([right, pairs[index][1]], &factors[index][1]);
                }
            },
        )
    }
}

/// The product modulo `x^LANES - w`. There, `x^k` times the leaf is a slice of `(turned, leaf)`,
/// where `turned` is `w * leaf`. Four sums hide the latency of their steps.
#[inline(always)]
fn leaf_product<V: FloatLanes>([turned, leaf]: [Complex<V>; 2], factor: &Complex<V>) -> Complex<V> {
    let mut sums = [[V::splat(-0.0); 2]; 2];
    for power in 0..V::LANES {
        for (part, sums) in sums.iter_mut().enumerate() {
            let rotated = V::slice_of([turned[part], leaf[part]], V::LANES - power);
            for (sum, factor) in sums.iter_mut().zip(factor) {
                *sum = sum.add_product(rotated, V::splat(factor.lanes()[power]));
            }
        }
    }
    let [[re_re, re_im], [im_re, im_im]] = sums;
    [re_re - im_im, re_im + im_re]
}
