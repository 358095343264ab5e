//! A polynomial as a value, with operators.

use super::{division::divide, evaluation::evaluate, interpolation::interpolate};
use super::{product::product, taylor_shift::taylor_shift};
use crate::io::{Io, Writable};
use crate::series::derivative;
use crate::series::elementwise::{add, negate, scale, subtract};
use crate::series::operators::{binary_operator, literal_operator, operator_by_assignment};
use crate::series::terms::{shifted, trimmed};
use crate::{convolution::convolve, modint::ModInt, number_theory::large_power};
use std::iter::Product;
use std::ops::{AddAssign, Deref, DivAssign, MulAssign, Neg, RemAssign, SubAssign};
use std::ops::{ShlAssign, ShrAssign};

/// A polynomial. It is also a slice of its coefficients, which never ends with a zero.
///
/// `+ - * / %` take a polynomial, owned or borrowed, on either side. For `+ - *`, the right side may
/// also be a residue or any integer, and the left an `i32`. An iterator's `product` multiplies by halves.
/// `f << k` multiplies by x^k, and `f >> k` divides by it and drops the remainder.
/// Each operation costs and panics as the function of this module that it calls.
///
/// ```
/// use library::polynomial::Polynomial;
///
/// let x = Polynomial::<998_244_353>::x();
/// let f: Polynomial<998_244_353> = (1..=3).map(|i| &x - i).product();
/// assert_eq!(f.at(5).value(), 24);
/// assert_eq!(&f / (&x - 3), Polynomial::new([2, -3, 1]));
/// assert_eq!(f % (x - 5), Polynomial::new([24]));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Polynomial<const M: u32>(Vec<ModInt<M>>);

impl<const M: u32> Polynomial<M> {
    /// The polynomial with these integers or residues as coefficients, the constant first. O(n).
    pub fn new(coefficients: impl IntoIterator<Item = impl Into<ModInt<M>>>) -> Self {
        Self::from(Vec::from_iter(coefficients.into_iter().map(Into::into)))
    }

    /// The polynomial x. O(1).
    pub fn x() -> Self {
        Self::new([0, 1])
    }

    /// The polynomial of least degree with these values at these points. See [`interpolate`].
    #[track_caller]
    pub fn interpolate(points: &[ModInt<M>], values: &[ModInt<M>]) -> Self {
        Self::from(interpolate(points, values))
    }

    /// The highest power of x, or `None` for the zero polynomial. O(1).
    pub fn degree(&self) -> Option<usize> {
        self.len().checked_sub(1)
    }

    /// The value at one point. O(n).
    pub fn at(&self, point: impl Into<ModInt<M>>) -> ModInt<M> {
        let point = point.into();
        self.iter()
            .rfold(ModInt::default(), |value, &term| value * point + term)
    }

    /// The value at each point. See [`evaluate`].
    pub fn evaluate(&self, points: &[ModInt<M>]) -> Vec<ModInt<M>> {
        evaluate(self, points)
    }

    /// This polynomial to a power, with 0^0 = 1. Panics if the degree is past any memory.
    /// O(n log n + log exponent) for a result of degree n.
    ///
    /// ```
    /// use library::polynomial::Polynomial;
    ///
    /// assert_eq!(Polynomial::<101>::new([1, 1]).pow(3), Polynomial::new([1, 3, 3, 1]));
    /// ```
    #[track_caller]
    pub fn pow(&self, exponent: u64) -> Self {
        let degree = self.degree().unwrap_or(0) as u128 * exponent as u128;
        assert!(
            degree < isize::MAX as u128,
            "the power's degree, {degree}, is too large"
        );
        large_power(Self::new([1]), self, exponent, |f, g| convolve(f, g).into())
    }

    /// The quotient and the remainder together. See [`divide`].
    #[track_caller]
    pub fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        let (quotient, remainder) = divide(self, divisor);
        (Self(quotient), Self(remainder))
    }

    /// `f(x + shift)`. See [`taylor_shift`].
    #[track_caller]
    pub fn taylor_shift(&self, shift: impl Into<ModInt<M>>) -> Self {
        Self(taylor_shift(self, shift.into()))
    }

    /// `f'`. O(n).
    pub fn derivative(&self) -> Self {
        Self::from(derivative(self))
    }

    fn constant(&self, value: i32) -> Self {
        Self::new([value])
    }

    /// Applies `add` or `subtract`.
    fn combine(&mut self, other: &[ModInt<M>], operation: fn(&mut [ModInt<M>], &[ModInt<M>])) {
        let len = self.len().max(other.len());
        self.0.resize(len, ModInt::default());
        operation(&mut self.0, other);
        self.trim();
    }

    fn trim(&mut self) {
        self.0.truncate(trimmed(self).len());
    }
}

impl<const M: u32> From<Vec<ModInt<M>>> for Polynomial<M> {
    fn from(coefficients: Vec<ModInt<M>>) -> Self {
        let mut polynomial = Self(coefficients);
        polynomial.trim();
        polynomial
    }
}

impl<const M: u32> Deref for Polynomial<M> {
    type Target = [ModInt<M>];
    fn deref(&self) -> &[ModInt<M>] {
        &self.0
    }
}

impl<const M: u32> AsRef<[ModInt<M>]> for Polynomial<M> {
    fn as_ref(&self) -> &[ModInt<M>] {
        &self.0
    }
}

impl<const M: u32> Writable for Polynomial<M> {
    fn write_to(&self, io: &mut Io) {
        self.0.write_to(io);
    }
}

impl<const M: u32, T: AsRef<[ModInt<M>]>> Product<T> for Polynomial<M> {
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        Self::from(product(factors))
    }
}

impl<const M: u32> AddAssign<&Self> for Polynomial<M> {
    fn add_assign(&mut self, other: &Self) {
        self.combine(other, add);
    }
}

impl<const M: u32> SubAssign<&Self> for Polynomial<M> {
    fn sub_assign(&mut self, other: &Self) {
        self.combine(other, subtract);
    }
}

impl<const M: u32> MulAssign<&Self> for Polynomial<M> {
    fn mul_assign(&mut self, other: &Self) {
        *self = Self::from(convolve(self, other));
    }
}

impl<const M: u32> DivAssign<&Self> for Polynomial<M> {
    #[track_caller]
    fn div_assign(&mut self, other: &Self) {
        *self = self.div_rem(other).0;
    }
}

impl<const M: u32> RemAssign<&Self> for Polynomial<M> {
    #[track_caller]
    fn rem_assign(&mut self, other: &Self) {
        *self = self.div_rem(other).1;
    }
}

impl<const M: u32, T: Into<ModInt<M>>> AddAssign<T> for Polynomial<M> {
    fn add_assign(&mut self, constant: T) {
        self.combine(&[constant.into()], add);
    }
}

impl<const M: u32, T: Into<ModInt<M>>> SubAssign<T> for Polynomial<M> {
    fn sub_assign(&mut self, constant: T) {
        self.combine(&[constant.into()], subtract);
    }
}

impl<const M: u32, T: Into<ModInt<M>>> MulAssign<T> for Polynomial<M> {
    fn mul_assign(&mut self, factor: T) {
        scale(&mut self.0, factor.into());
        self.trim();
    }
}

impl<const M: u32> Neg for Polynomial<M> {
    type Output = Self;
    fn neg(mut self) -> Self {
        negate(&mut self.0);
        self
    }
}

impl<const M: u32> Neg for &Polynomial<M> {
    type Output = Polynomial<M>;
    fn neg(self) -> Polynomial<M> {
        -self.clone()
    }
}

impl<const M: u32> ShlAssign<usize> for Polynomial<M> {
    fn shl_assign(&mut self, shift: usize) {
        if !self.is_empty() {
            self.0 = shifted(std::mem::take(&mut self.0), shift);
        }
    }
}

impl<const M: u32> ShrAssign<usize> for Polynomial<M> {
    fn shr_assign(&mut self, shift: usize) {
        self.0.drain(..shift.min(self.len()));
    }
}

operator_by_assignment!(Polynomial, Shl shl, ShlAssign shl_assign);
operator_by_assignment!(Polynomial, Shr shr, ShrAssign shr_assign);
binary_operator!(Polynomial, Add add, AddAssign add_assign);
binary_operator!(Polynomial, Sub sub, SubAssign sub_assign);
binary_operator!(Polynomial, Mul mul, MulAssign mul_assign);
binary_operator!(Polynomial, Div div, DivAssign div_assign);
binary_operator!(Polynomial, Rem rem, RemAssign rem_assign);
literal_operator!(Polynomial, Add add);
literal_operator!(Polynomial, Sub sub);
literal_operator!(Polynomial, Mul mul);
