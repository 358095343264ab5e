//! The type of residues, and its modulus.

use crate::number_theory::{inverse_mod, power};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

/// A residue modulo `M`, where `1 <= M <= 2^31`. For a modulus read at run time, see [`DynModInt`].
///
/// Either side of `+ - * /` may be any integer, or a reference to a residue. `new` and `From` take every integer type, and
/// `parse` a decimal of any length. Division costs O(log M) and panics as [`inv`](Self::inv) does;
/// the other operators cost O(1).
///
/// ```
/// type Mint = library::modint::ModInt<7>;
///
/// assert_eq!((1 + Mint::new(-1) * 2) / 3, Mint::new(2));
/// assert_eq!((1..=6).product::<Mint>().to_string(), "6");
/// assert_eq!("100000000000000000000000".parse(), Ok(Mint::from(5)));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct ModInt<const M: u32>(u32);

/// A residue whose modulus is set at run time, by [`set_modulus`]. It costs what [`ModInt`] does,
/// and goes wherever one is taken. Using it before the modulus is set panics.
///
/// ```
/// use library::modint::{set_modulus, DynModInt};
///
/// set_modulus(10);
/// assert_eq!(DynModInt::from(7).pow(2).value(), 9);
/// ```
pub type DynModInt = ModInt<0>;

static MODULUS: AtomicU32 = AtomicU32::new(0);
static RECIPROCAL: AtomicU64 = AtomicU64::new(0);

/// Sets the modulus of [`DynModInt`] for all threads. Residues made before then lose their meaning.
///
/// Panics unless `1 <= modulus <= 2^31`. O(1).
///
/// ```
/// library::modint::set_modulus(1 << 31);
/// assert_eq!(library::modint::DynModInt::from(-1).value(), (1 << 31) - 1);
/// ```
#[track_caller]
pub fn set_modulus(modulus: u32) {
    assert!(
        (1..=1 << 31).contains(&modulus),
        "expected a modulus from 1 to 2^31, found {modulus}"
    );
    MODULUS.store(modulus, Relaxed);
    RECIPROCAL.store(u64::MAX / modulus as u64, Relaxed);
}

impl<const M: u32> ModInt<M> {
    /// The residue of an integer of any type, negative or not. O(1).
    ///
    /// ```
    /// assert_eq!(library::modint::ModInt::<7>::new(-1).value(), 6);
    /// ```
    #[track_caller]
    pub fn new(value: impl Into<Self>) -> Self {
        value.into()
    }

    /// [`new`](Self::new) for a `const`. Panics if the modulus is set at run time. O(1).
    ///
    /// ```
    /// type Mint = library::modint::ModInt<998_244_353>;
    ///
    /// const HALF: Mint = Mint::constant(499_122_177);
    /// assert_eq!(2 * HALF, Mint::new(1));
    /// ```
    #[track_caller]
    pub const fn constant(value: i64) -> Self {
        assert!(
            0 < M && M <= 1 << 31,
            "a constant needs a fixed modulus, up to 2^31"
        );
        Self(value.rem_euclid(M as i64) as u32)
    }

    /// 0. O(1).
    ///
    /// ```
    /// assert_eq!(library::modint::ModInt::<7>::zero().value(), 0);
    /// ```
    pub const fn zero() -> Self {
        Self(0)
    }

    /// 1, which modulo 1 is 0. O(1).
    ///
    /// ```
    /// assert_eq!(library::modint::ModInt::<7>::one().value(), 1);
    /// ```
    pub fn one() -> Self {
        Self::wrap(1)
    }

    /// Whether it is 0. O(1).
    ///
    /// ```
    /// assert!(library::modint::ModInt::<7>::new(14).is_zero());
    /// ```
    pub const fn is_zero(self) -> bool {
        self.0 == 0
    }

    /// The modulus. Panics if it is above 2^31, or was never set. O(1).
    ///
    /// ```
    /// assert_eq!(library::modint::ModInt::<7>::modulus(), 7);
    /// ```
    #[track_caller]
    pub fn modulus() -> u32 {
        let m = if M == 0 { MODULUS.load(Relaxed) } else { M };
        assert!(0 < m && m <= 1 << 31, "the modulus is unset or above 2^31");
        m
    }

    /// The representative in `0..modulus`. O(1).
    ///
    /// ```
    /// assert_eq!(library::modint::ModInt::<7>::from(-2).value(), 5);
    /// ```
    pub const fn value(self) -> u32 {
        self.0
    }

    /// This residue to any power, with 0^0 = 1. O(log exponent).
    ///
    /// ```
    /// assert_eq!(library::modint::ModInt::<1000>::from(2).pow(10).value(), 24);
    /// ```
    pub fn pow(self, exponent: u64) -> Self {
        power(Self::wrap(1), self, exponent, Self::times)
    }

    /// The inverse. Panics unless the residue is coprime to the modulus. O(log M).
    ///
    /// ```
    /// assert_eq!(library::modint::ModInt::<10>::from(3).inv().value(), 7);
    /// ```
    #[track_caller]
    pub fn inv(self) -> Self {
        match self.checked_inv() {
            Some(inverse) => inverse,
            None => panic!(
                "the divisor has no inverse: {} modulo {}",
                self.0,
                Self::modulus()
            ),
        }
    }

    /// The inverse, or `None` if the residue shares a factor with the modulus. O(log M).
    ///
    /// ```
    /// assert_eq!(library::modint::ModInt::<10>::from(4).checked_inv(), None);
    /// ```
    pub fn checked_inv(self) -> Option<Self> {
        inverse_mod(self.0.into(), Self::modulus().into()).map(|inverse| Self(inverse as u32))
    }

    /// The residue of a value that is already below the modulus.
    pub(crate) fn from_reduced(value: u32) -> Self {
        Self(value)
    }

    /// The residue of a value below twice the modulus, which fits 32 bits.
    pub(super) fn wrap(value: u32) -> Self {
        Self(value.min(value.wrapping_sub(Self::modulus())))
    }

    /// The residue of any value. Barrett's quotient is short by at most one.
    #[track_caller]
    pub(crate) fn reduce(value: u64) -> Self {
        let modulus = Self::modulus() as u64;
        if M != 0 {
            return Self((value % modulus) as u32);
        }
        let quotient = (value as u128 * RECIPROCAL.load(Relaxed) as u128) >> 64;
        let rest = (value - quotient as u64 * modulus) as u32;
        Self(rest.min(rest.wrapping_sub(modulus as u32)))
    }

    pub(super) fn times(self, other: Self) -> Self {
        Self::reduce(self.0 as u64 * other.0 as u64)
    }

    pub(crate) fn as_values(residues: &[Self]) -> &[u32] {
        // SAFETY: `ModInt` is a transparent `u32`.
        unsafe { std::slice::from_raw_parts(residues.as_ptr().cast(), residues.len()) }
    }

    /// The caller must leave every value below the modulus.
    pub(crate) fn as_values_mut(residues: &mut [Self]) -> &mut [u32] {
        // SAFETY: `ModInt` is a transparent `u32`, and the borrow stays exclusive.
        unsafe { std::slice::from_raw_parts_mut(residues.as_mut_ptr().cast(), residues.len()) }
    }

    /// Takes values that are already below the modulus, without copying them.
    pub(crate) fn from_values(values: Vec<u32>) -> Vec<Self> {
        let mut values = std::mem::ManuallyDrop::new(values);
        // SAFETY: `ModInt` is a transparent `u32`, and the allocation keeps one owner.
        unsafe { Vec::from_raw_parts(values.as_mut_ptr().cast(), values.len(), values.capacity()) }
    }
}
