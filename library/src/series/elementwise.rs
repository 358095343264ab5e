//! Arithmetic on whole slices, in plain loops that the compiler turns into vector instructions.
//! A function of several slices stops at the end of the shortest.

use super::terms::resized;
use crate::{modint::ModInt, simd::vectorized, transform::modular::lift};

/// Arithmetic on values below any modulus up to 2^31, with no branch and no division.
#[derive(Clone, Copy)]
struct Ring {
    modulus: u32,
    reciprocal: f64,
}

impl Ring {
    #[inline(always)]
    fn minus(self, x: u32, y: u32) -> u32 {
        lift(x.wrapping_sub(y), self.modulus)
    }

    #[inline(always)]
    fn plus(self, x: u32, y: u32) -> u32 {
        self.minus(x.wrapping_add(y), self.modulus)
    }

    /// The quotient is below 2^31, so its estimate is off by under 2^-20. Adding 2^52 rounds it, and
    /// leaves it in the low bits. The remainder is then about half the modulus at most, in size.
    #[inline(always)]
    fn times(self, x: u32, y: u32) -> u32 {
        let estimate = x as i32 as f64 * (y as i32 as f64 * self.reciprocal);
        self.remainder(x.wrapping_mul(y), estimate)
    }

    /// The residue of a number, from its low bits and a close estimate of its quotient.
    #[inline(always)]
    fn remainder(self, wrapped: u32, estimate: f64) -> u32 {
        let quotient = (estimate + (1u64 << 52) as f64).to_bits() as u32;
        lift(
            wrapped.wrapping_sub(quotient.wrapping_mul(self.modulus)),
            self.modulus,
        )
    }

    #[inline(always)]
    fn of<const M: u32>() -> Self {
        let modulus = ModInt::<M>::modulus();
        let reciprocal = 1.0 / modulus as f64;
        Self {
            modulus,
            reciprocal,
        }
    }
}

/// Replaces each value by a `step` of it and its operand.
#[inline(always)]
fn update<const M: u32, T>(
    values: &mut [ModInt<M>],
    operands: impl IntoIterator<Item = T>,
    step: impl Fn(Ring, u32, T) -> u32,
) {
    let ring = Ring::of::<M>();
    vectorized(
        #[inline(always)]
        move || {
            for (value, operand) in values.iter_mut().zip(operands) {
                *value = ModInt::from_reduced(step(ring, value.value(), operand));
            }
        },
    );
}

/// `xs[i] += ys[i]`.
pub fn add<const M: u32>(xs: &mut [ModInt<M>], ys: &[ModInt<M>]) {
    update(xs, ys, |ring, x, y| ring.plus(x, y.value()));
}

/// `xs[i] -= ys[i]`.
pub fn subtract<const M: u32>(xs: &mut [ModInt<M>], ys: &[ModInt<M>]) {
    update(xs, ys, |ring, x, y| ring.minus(x, y.value()));
}

/// `xs[i] = -xs[i]`.
pub fn negate<const M: u32>(xs: &mut [ModInt<M>]) {
    update(xs, 0..xs.len(), |ring, x, _| ring.minus(0, x));
}

/// `xs[i] *= ys[i]`.
pub fn multiply<const M: u32>(xs: &mut [ModInt<M>], ys: &[ModInt<M>]) {
    update(xs, ys, |ring, x, y| ring.times(x, y.value()));
}

/// `xs[i] *= factor`.
pub fn scale<const M: u32>(xs: &mut [ModInt<M>], factor: ModInt<M>) {
    let step = move |ring: Ring, x, _| ring.times(x, factor.value());
    update(xs, 0..xs.len(), step);
}

/// `xs[i] *= first + i`. An index below 2^31 need not be reduced.
pub fn multiply_by_indices<const M: u32>(xs: &mut [ModInt<M>], first: usize) {
    let indices = first as u32..(first + xs.len()) as u32;
    update(xs, indices, |ring, x, i| ring.times(x, i));
}

/// `xs[i] -= ys[i] * i`.
pub fn subtract_by_indices<const M: u32>(xs: &mut [ModInt<M>], ys: &[ModInt<M>]) {
    update(xs, ys.iter().zip(0..ys.len() as u32), |ring, x, (y, i)| {
        ring.minus(x, ring.times(y.value(), i))
    });
}

/// `xs[i] += ys[i] * factor`.
pub fn add_scaled<const M: u32>(xs: &mut [ModInt<M>], ys: &[ModInt<M>], factor: ModInt<M>) {
    update(xs, ys, move |ring, x, y| {
        ring.plus(x, ring.times(y.value(), factor.value()))
    });
}

/// `xs[i] += ys[i] * zs[i]`.
pub fn add_product<const M: u32>(xs: &mut [ModInt<M>], ys: &[ModInt<M>], zs: &[ModInt<M>]) {
    update(xs, ys.iter().zip(zs), |ring, x, (y, z)| {
        ring.plus(x, ring.times(y.value(), z.value()))
    });
}

/// For each `i` below `N`, the sum of `xs[i] * ys[i]` over up to 100 pairs. It is reduced only once. The
/// caller must be vectorized.
#[inline(always)]
pub fn dot_columns<'a, const M: u32, const N: usize>(
    pairs: impl Iterator<Item = [&'a [ModInt<M>; N]; 2]>,
) -> [ModInt<M>; N] {
    let (mut wrapped, mut rough) = ([0u32; N], [0.0; N]);
    for [xs, ys] in pairs {
        for i in 0..N {
            let (x, y) = (xs[i].value(), ys[i].value());
            wrapped[i] = wrapped[i].wrapping_add(x.wrapping_mul(y));
            rough[i] += x as i32 as f64 * y as i32 as f64;
        }
    }
    let (ring, mut sums) = (Ring::of::<M>(), [ModInt::zero(); N]);
    for i in 0..N {
        sums[i] = ModInt::from_reduced(ring.remainder(wrapped[i], rough[i] * ring.reciprocal));
    }
    sums
}

/// `xs[i] = xs[i] * points[i] + term(i)`: one step of Horner's rule at each point.
pub fn horner_step<const M: u32>(
    xs: &mut [ModInt<M>],
    points: &[ModInt<M>],
    terms: impl Iterator<Item = ModInt<M>>,
) {
    update(xs, points.iter().zip(terms), |ring, x, (point, term)| {
        ring.plus(ring.times(x, point.value()), term.value())
    });
}

/// Inverts every value, by three products each. `None` if one has no inverse.
pub fn invert<const M: u32>(values: &mut [ModInt<M>]) -> Option<()> {
    let (low, high) = values.split_at_mut(values.len().div_ceil(2));
    if high.is_empty() {
        for value in low {
            *value = value.checked_inv()?;
        }
        return Some(());
    }
    // 1 / a is b / (a b). With an odd length, the last of `low` has no partner.
    let mut pairs = resized(low, low.len());
    multiply(&mut pairs, high);
    invert(&mut pairs)?;
    let (partnered, single) = low.split_at_mut(high.len());
    single.copy_from_slice(&pairs[high.len()..]);
    partnered.swap_with_slice(high);
    multiply(partnered, &pairs);
    multiply(high, &pairs);
    Some(())
}

/// The coefficient of `x^index` in `f g`, in as many steps as it has terms.
pub fn product_term<const M: u32>(f: &[ModInt<M>], g: &[ModInt<M>], index: usize) -> ModInt<M> {
    let (start, end) = ((index + 1).saturating_sub(g.len()), f.len().min(index + 1));
    if start >= end {
        return ModInt::default();
    }
    let (f, g) = (&f[start..end], &g[index + 1 - end..=index - start]);
    vectorized(
        #[inline(always)]
        move || sum_of_products(f.iter().zip(g.iter().rev())),
    )
}

/// The sum of `xs[i] * ys[i]`.
pub fn dot<const M: u32>(xs: &[ModInt<M>], ys: &[ModInt<M>]) -> ModInt<M> {
    vectorized(
        #[inline(always)]
        move || sum_of_products(xs.iter().zip(ys)),
    )
}

/// The high halves are added apart, so that no sum needs a carry.
#[inline(always)]
fn sum_of_products<'a, const M: u32>(
    pairs: impl Iterator<Item = (&'a ModInt<M>, &'a ModInt<M>)>,
) -> ModInt<M> {
    let (mut wrapped, mut high) = (0u64, 0u64);
    for (x, y) in pairs {
        let product = x.value() as u64 * y.value() as u64;
        wrapped = wrapped.wrapping_add(product);
        high += product >> 32;
    }
    let low = wrapped.wrapping_sub(high << 32);
    ModInt::from(((ModInt::<M>::from(high).value() as u64) << 32) + low)
}
