//! Products of leaves: polynomials of one vector, modulo `x^LANES - w`.
//!
//! Leaves `2k` and `2k + 1` have `w = root(k)` and `w = -root(k)`. Each product comes out divided by
//! 2^32, from Montgomery's reduction, and below twice the prime.

use super::arithmetic::{lift, scale, shrink, spread};
use crate::memory::{cast, cast_mut, initialize, prefetch};
use crate::simd::vectors::{IntLanes, Lanes, Twin};
use crate::transform::field::Field;
use crate::transform::modular::factor;
use std::mem::MaybeUninit;

/// How many leaves have their windows at once.
pub const BATCH: usize = 64;

/// `w * leaf`, the leaf, and its factor. Every rotation of the leaf is a slice of the first two.
type Window<V> = [V; 3];

/// Multiplies up to a batch of leaves, from leaf `first` on, by as many `factors`.
pub fn multiply<V: IntLanes>(field: &Field, leaves: &mut [V], first: usize, factors: &[V]) {
    V::compiled(
        #[inline(always)]
        move || {
            let (prime, inverse) = (V::splat(field.prime), V::splat(field.inverse));
            let mut slots = [MaybeUninit::uninit(); BATCH / 2];
            let windows = windows(field, &mut slots, leaves, first, factors);
            for (leaf, window) in leaves.iter_mut().zip(cast(windows)) {
                let [even, odd] = sliding_sums::<V, 2>(window, 0);
                *leaf = reduce(even, odd, prime, inverse);
            }
        },
    )
}

/// For up to a batch of the leaves of `p` and `q`, writes half as many leaves of the even or odd
/// coefficients of `p(x) q(-x)`. Each pair of leaves gives the halves of one, which are then joined.
pub fn multiply_reflected<V: IntLanes>(
    field: &Field,
    out: &mut [V],
    first: usize,
    [p, q]: [&[V]; 2],
    parity: usize,
) {
    V::compiled(
        #[inline(always)]
        move || {
            let (prime, inverse) = (V::splat(field.prime), V::splat(field.inverse));
            let signs = V::load(cast(&[[1, u32::MAX]; 8]), 0);
            let offsets = V::load(cast(&[[0, field.prime]; 8]), 0);
            let half = spread(&factor(field.prime as u64 / 2 + 1, field.prime));
            let mut slots = [MaybeUninit::uninit(); BATCH / 2];
            let windows = windows(field, &mut slots, p, first, q);
            for [_, _, factor] in cast_mut::<_, Window<V>>(windows) {
                *factor = offsets + signs * *factor;
            }
            let roots = &field.inverse_roots[first / 2..];
            for ((leaf, [left, right]), root) in out.iter_mut().zip(&*windows).zip(roots) {
                let [left] = sliding_sums::<V, 1>(left, parity % 2);
                let [right] = sliding_sums::<V, 1>(right, parity % 2);
                let left = reduce::<V>(left, left, prime, inverse);
                let right = reduce::<V>(right, right, prime, inverse);
                let high = scale(left + prime + prime - right, spread(root), prime);
                *leaf = scale(even_lanes([left + right, high]), half, prime);
            }
        },
    )
}

/// The windows of each pair of leaves. They are all written before any is read, as a read across two
/// recent writes would stall. `LANES` products of a window's entries are at most `16 * prime^2`.
#[inline(always)]
fn windows<'a, V: IntLanes>(
    field: &Field,
    slots: &'a mut [MaybeUninit<[Window<V>; 2]>],
    leaves: &[V],
    first: usize,
    factors: &[V],
) -> &'a mut [[Window<V>; 2]] {
    let (prime, twice) = (Twin::splat(field.prime), Twin::splat(2 * field.prime));
    let pairs: &[Twin<V>] = cast(leaves);
    let factors: &[Twin<V>] = &cast(factors)[..pairs.len()];
    let roots = &field.roots[first / 2..][..pairs.len()];
    initialize(
        &mut slots[..pairs.len()],
        #[inline(always)]
        |pair| {
            prefetch(&factors[pair]);
            let mut turned = scale(pairs[pair], spread(&roots[pair]), prime);
            let (mut leaves, mut bound) = (shrink(pairs[pair], twice), twice);
            if V::LANES > 8 {
                (turned, leaves) = (shrink(turned, prime), shrink(leaves, prime));
                bound = prime;
            }
            let factors = shrink(shrink(factors[pair], twice), prime);
            [
                [turned.0, leaves.0, factors.0],
                [bound.1 - turned.1, leaves.1, factors.1],
            ]
        },
    )
}

/// Every other coefficient of a window's product, from `first` on, then from the next one on.
#[inline(always)]
fn sliding_sums<V: IntLanes, const N: usize>(window: &Window<V>, first: usize) -> [V::Wide; N] {
    let (rotations, factors) = (&cast(window)[first..], window[2].lanes());
    let zero = V::splat(0);
    let mut sums = [zero.even_products(zero); N];
    add_octet::<V>(&mut sums, &rotations[V::LANES - 8..], factors);
    if V::LANES > 8 {
        add_octet::<V>(&mut sums, rotations, &factors[8..]);
    }
    sums
}

/// Adds the terms of eight factors. The compiler unrolls no longer loop.
#[inline(always)]
fn add_octet<V: IntLanes>(sums: &mut [V::Wide], rotations: &[u32], factors: &[u32]) {
    for (power, &factor) in factors[..8].iter().enumerate() {
        for (offset, sum) in sums.iter_mut().enumerate() {
            let rotated = V::load(rotations, 8 + offset - power);
            *sum = V::add_wide(*sum, rotated.even_products(V::splat(factor)));
        }
    }
}

/// Montgomery's reduction of sums up to `16 * prime^2`, whose high halves are below four primes.
#[inline(always)]
fn reduce<V: IntLanes>(even: V::Wide, odd: V::Wide, prime: V, inverse: V) -> V {
    let even_quotient = V::low_halves(V::low_halves(even).even_products(inverse));
    let odd_quotient = V::low_halves(V::low_halves(odd).even_products(inverse));
    let multiple = V::high_halves(
        even_quotient.even_products(prime),
        odd_quotient.even_products(prime),
    );
    let twice = prime + prime;
    lift(shrink(V::high_halves(even, odd), twice) - multiple, twice)
}

/// The even lanes of two vectors, in order.
#[inline(always)]
fn even_lanes<V: IntLanes>(pair: [V; 2]) -> V {
    let mut picked = [0; 16];
    for (lane, [even, _]) in picked.iter_mut().zip(cast::<V, [u32; 2]>(&pair)) {
        *lane = *even;
    }
    V::load(&picked, 0)
}
