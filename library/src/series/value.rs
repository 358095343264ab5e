//! A series as a value, with operators.

use super::calculus::{derivative, integral};
use super::composition::compose;
use super::compositional_inverse::compositional_inverse;
use super::constraints::expect_inverse;
use super::elementwise::{add, negate, scale, subtract};
use super::operators::{binary_operator, literal_operator, operator_by_assignment};
use super::terms::{resized, trimmed};
use super::{exp::exp, inverse::inverse, log::log, power::power};
use super::{product::multiply, quotient::quotient, sqrt::sqrt};
use crate::io::{Io, Writable};
use crate::modint::ModInt;
use std::ops::{AddAssign, Deref, DerefMut, DivAssign, MulAssign, Neg, SubAssign};
use std::ops::{ShlAssign, ShrAssign};

/// The first terms of a power series. It is also a slice of them, so `f[i]` and `f.len()` work.
///
/// `+ - * /` take a series, owned or borrowed, on either side. The result has as many terms as the
/// shorter side. The right side may also be a residue or any integer, and the left an `i32`.
/// `f << k` multiplies by x^k, and keeps the length. `f >> k` drops the first k terms.
/// Each operation costs and panics as the function of this module that it calls.
///
/// ```
/// use library::series::Series;
///
/// let x = Series::<998_244_353>::x(8);
/// let fibonacci = &x / (1 - &x - &x * &x);
/// assert_eq!(fibonacci[7].value(), 13);
///
/// let bell = (x.exp() - 1).exp();
/// assert_eq!((bell[5] * 120).value(), 52);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series<const M: u32>(Vec<ModInt<M>>);

impl<const M: u32> Series<M> {
    /// Exactly `len` terms: the first of these integers or residues, and zeros if they run out. O(n).
    pub fn new(terms: impl IntoIterator<Item = impl Into<ModInt<M>>>, len: usize) -> Self {
        let mut terms: Vec<_> = terms.into_iter().take(len).map(Into::into).collect();
        terms.resize(len, ModInt::default());
        Self(terms)
    }

    /// The series x, to `len` terms. O(n).
    pub fn x(len: usize) -> Self {
        Self::new([0, 1], len)
    }

    /// `1 / f`. See [`inverse`].
    #[track_caller]
    pub fn inv(&self) -> Self {
        Self(inverse(self, self.len()))
    }

    /// `log f`. See [`log`].
    #[track_caller]
    pub fn log(&self) -> Self {
        Self(log(self, self.len()))
    }

    /// `exp f`. See [`exp`].
    #[track_caller]
    pub fn exp(&self) -> Self {
        Self(exp(self, self.len()))
    }

    /// `f` to any power. See [`power`].
    pub fn pow(&self, exponent: u64) -> Self {
        Self(power(self, exponent, self.len()))
    }

    /// A series whose square is `f`, if there is one. See [`sqrt`].
    #[track_caller]
    pub fn sqrt(&self) -> Option<Self> {
        sqrt(self, self.len()).map(Self)
    }

    /// `f'`, with one term fewer. See [`derivative`].
    pub fn derivative(&self) -> Self {
        Self(derivative(self))
    }

    /// The integral that starts with 0, with one term more. See [`integral`].
    #[track_caller]
    pub fn integral(&self) -> Self {
        Self(integral(self))
    }

    /// `f(inner(x))`, with as many terms as the shorter of the two. See [`compose`].
    #[track_caller]
    pub fn compose(&self, inner: &Self) -> Self {
        Self(compose(self, inner, self.len().min(inner.len())))
    }

    /// The series g with `f(g(x)) = x`. See [`compositional_inverse`].
    #[track_caller]
    pub fn compositional_inverse(&self) -> Self {
        Self(compositional_inverse(self, self.len()))
    }

    /// A constant, to as many terms as this series.
    fn constant(&self, value: i32) -> Self {
        Self(resized(&[ModInt::from(value)], self.len()))
    }
}

impl<const M: u32> From<Vec<ModInt<M>>> for Series<M> {
    fn from(terms: Vec<ModInt<M>>) -> Self {
        Self(terms)
    }
}

impl<const M: u32> Deref for Series<M> {
    type Target = [ModInt<M>];
    fn deref(&self) -> &[ModInt<M>] {
        &self.0
    }
}

impl<const M: u32> DerefMut for Series<M> {
    fn deref_mut(&mut self) -> &mut [ModInt<M>] {
        &mut self.0
    }
}

impl<const M: u32> Writable for Series<M> {
    fn write_to(&self, io: &mut Io) {
        self.0.write_to(io);
    }
}

impl<const M: u32> AddAssign<&Self> for Series<M> {
    fn add_assign(&mut self, other: &Self) {
        self.0.truncate(other.len());
        add(self, other);
    }
}

impl<const M: u32> SubAssign<&Self> for Series<M> {
    fn sub_assign(&mut self, other: &Self) {
        self.0.truncate(other.len());
        subtract(self, other);
    }
}

impl<const M: u32> MulAssign<&Self> for Series<M> {
    fn mul_assign(&mut self, other: &Self) {
        // Without its zeros, a factor such as x costs O(n).
        self.0 = multiply(trimmed(self), trimmed(other), self.len().min(other.len()));
    }
}

impl<const M: u32> DivAssign<&Self> for Series<M> {
    #[track_caller]
    fn div_assign(&mut self, other: &Self) {
        self.0 = quotient(self, other, self.len().min(other.len()));
    }
}

impl<const M: u32, T: Into<ModInt<M>>> AddAssign<T> for Series<M> {
    fn add_assign(&mut self, constant: T) {
        add(self, &[constant.into()]);
    }
}

impl<const M: u32, T: Into<ModInt<M>>> SubAssign<T> for Series<M> {
    fn sub_assign(&mut self, constant: T) {
        subtract(self, &[constant.into()]);
    }
}

impl<const M: u32, T: Into<ModInt<M>>> MulAssign<T> for Series<M> {
    fn mul_assign(&mut self, factor: T) {
        scale(self, factor.into());
    }
}

impl<const M: u32, T: Into<ModInt<M>>> DivAssign<T> for Series<M> {
    #[track_caller]
    fn div_assign(&mut self, divisor: T) {
        scale(self, expect_inverse(divisor.into(), "the divisor"));
    }
}

impl<const M: u32> Neg for Series<M> {
    type Output = Self;
    fn neg(mut self) -> Self {
        negate(&mut self);
        self
    }
}

impl<const M: u32> Neg for &Series<M> {
    type Output = Series<M>;
    fn neg(self) -> Series<M> {
        -self.clone()
    }
}

impl<const M: u32> ShlAssign<usize> for Series<M> {
    fn shl_assign(&mut self, shift: usize) {
        let shift = shift.min(self.len());
        self.rotate_right(shift);
        self[..shift].fill(ModInt::zero());
    }
}

impl<const M: u32> ShrAssign<usize> for Series<M> {
    fn shr_assign(&mut self, shift: usize) {
        self.0.drain(..shift.min(self.len()));
    }
}

operator_by_assignment!(Series, Shl shl, ShlAssign shl_assign);
operator_by_assignment!(Series, Shr shr, ShrAssign shr_assign);
binary_operator!(Series, Add add, AddAssign add_assign);
binary_operator!(Series, Sub sub, SubAssign sub_assign);
binary_operator!(Series, Mul mul, MulAssign mul_assign);
binary_operator!(Series, Div div, DivAssign div_assign);
literal_operator!(Series, Add add);
literal_operator!(Series, Sub sub);
literal_operator!(Series, Mul mul);
literal_operator!(Series, Div div);
