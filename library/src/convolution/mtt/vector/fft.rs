//! Complex butterflies and leaves.

use super::complex::{cross, cross_imaginary, cross_turned, turn, turn_back, Complex};
use super::digits::split;
use crate::convolution::mtt::lattice::Lattice;
use crate::memory::{cast, initialize, prefetch};
use crate::simd::vectors::FloatLanes;
use crate::transform::vector::arithmetic::spread;
use crate::transform::vector::butterflies::{Butterflies, Root, Splitting};
use crate::transform::vector::order::{Transform, CHUNK};
use crate::transform::vector::padded::Padded;
use std::mem::MaybeUninit;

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
    /// half's is `i` times the left's.
    #[inline(always)]
    fn quad(
        self,
        [a, b, c, d]: [Complex<V>; 4],
        [square, root, _]: [Root<V>; 3],
    ) -> [Complex<V>; 4] {
        let b = turn(b, root);
        let [a, c] = cross_turned(a, c, square);
        let [b, d] = cross_turned(b, d, turn(root, square));
        let [a, b] = cross(a, b);
        let [c, d] = cross_imaginary(c, d);
        [a, b, c, d]
    }
}

impl<V: FloatLanes> Splitting<V> for &Fft<'_> {
    #[inline(always)]
    fn item(self, operand: Padded, _: usize, start: usize, len: usize) -> Complex<V> {
        let re = self.real(operand, start);
        if start + len >= operand.values.len() {
            return [re, V::splat(0.0)];
        }
        [re, self.real(operand, start + len)]
    }
}

impl Fft<'_> {
    #[inline(always)]
    fn real<V: FloatLanes>(&self, operand: Padded, start: usize) -> V {
        let [u, v] = split::<V>(&self.lattice, operand, start);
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

    #[inline(always)]
    fn quad(
        self,
        [a, b, c, d]: [Complex<V>; 4],
        [square, root, _]: [Root<V>; 3],
    ) -> [Complex<V>; 4] {
        let [a, b] = cross(a, b);
        let [c, d] = cross(c, d);
        let [a, c] = cross(a, c);
        let [d, b] = cross_imaginary(b, d);
        let cube = turn(root, square);
        [
            a,
            turn_back(b, root),
            turn_back(c, square),
            turn_back(d, cube),
        ]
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

    /// Modulo `x^LANES - w`, every rotation of a leaf is a slice of its window, `(w * leaf, leaf)`.
    /// The windows are all written before any is read, as a read across two recent writes would stall.
    fn multiply_leaves(self, leaves: &mut [Complex<V>], first: usize, factors: &[Complex<V>]) {
        V::compiled(
            #[inline(always)]
            move || {
                let pairs: &[[Complex<V>; 2]] = cast(leaves);
                let roots = &self.roots[first / 2..][..pairs.len()];
                let mut slots = [MaybeUninit::uninit(); CHUNK / 2];
                let windows = initialize(
                    &mut slots[..pairs.len()],
                    #[inline(always)]
                    |pair| {
                        let ([left, right], [cos, sin]) = (pairs[pair], spread(&roots[pair]));
                        let negative = V::splat(-1.0);
                        let opposite = [negative * cos, negative * sin];
                        [window(left, [cos, sin]), window(right, opposite)]
                    },
                );
                for ((leaf, window), factor) in leaves.iter_mut().zip(cast(windows)).zip(factors) {
                    prefetch(factor);
                    *leaf = leaf_product(window, factor);
                }
            },
        )
    }
}

/// The window's real parts, and its imaginary parts.
#[inline(always)]
fn window<V: FloatLanes>(leaf: Complex<V>, w: Complex<V>) -> [[V; 2]; 2] {
    let turned = turn(leaf, w);
    [[turned[0], leaf[0]], [turned[1], leaf[1]]]
}

/// Four sums hide the latency of their steps.
#[inline(always)]
fn leaf_product<V: FloatLanes>(window: &[[V; 2]; 2], factor: &Complex<V>) -> Complex<V> {
    let mut sums = [[V::splat(-0.0); 2]; 2];
    for power in 0..V::LANES {
        for (sums, part) in sums.iter_mut().zip(window) {
            let rotated = V::load(cast(part), V::LANES - power);
            for (sum, factor) in sums.iter_mut().zip(factor) {
                *sum = sum.add_product(rotated, V::splat(factor.lanes()[power]));
            }
        }
    }
    let [[re_re, re_im], [im_re, im_im]] = sums;
    [re_re - im_im, re_im + im_re]
}
