//! Integers modulo any number from 1 to 2^31, prime or not.

mod conversions;
mod operators;

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

/// A residue modulo `M`, where `1 <= M <= 2^31`. For a modulus read at run time, see [`DynModInt`].
///
/// The right side of `+ - * /` may be a residue or any integer. `From` takes every integer type,
/// and `parse` a decimal of any length. Division costs O(log M) and panics as [`inv`](Self::inv)
/// does; the other operators cost O(1).
///
/// ```
/// type Mint = library::modint::ModInt<7>;
///
/// assert_eq!((Mint::from(-1) * 2 + 1) / 3, Mint::from(2));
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
pub fn set_modulus(modulus: u32) {
    assert!(
        (1..=1 << 31).contains(&modulus),
        "expected a modulus from 1 to 2^31, found {modulus}"
    );
    MODULUS.store(modulus, Relaxed);
    RECIPROCAL.store(u64::MAX / modulus as u64, Relaxed);
}

impl<const M: u32> ModInt<M> {
    /// The modulus. Panics if it is above 2^31, or was never set. O(1).
    ///
    /// ```
    /// assert_eq!(library::modint::ModInt::<7>::modulus(), 7);
    /// ```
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
    pub fn value(self) -> u32 {
        self.0
    }

    /// This residue to any power, with 0^0 = 1. O(log exponent).
    ///
    /// ```
    /// assert_eq!(library::modint::ModInt::<1000>::from(2).pow(10).value(), 24);
    /// ```
    pub fn pow(mut self, mut exponent: u64) -> Self {
        let mut power = Self::from(1);
        while exponent > 0 {
            if exponent % 2 == 1 {
                power *= self;
            }
            self *= self;
            exponent /= 2;
        }
        power
    }

    /// The inverse. Panics unless the residue is coprime to the modulus. O(log M).
    ///
    /// ```
    /// assert_eq!(library::modint::ModInt::<10>::from(3).inv().value(), 7);
    /// ```
    pub fn inv(self) -> Self {
        self.checked_inv().expect("the divisor has no inverse")
    }

    /// The inverse, or `None` if the residue shares a factor with the modulus. O(log M).
    ///
    /// ```
    /// assert_eq!(library::modint::ModInt::<10>::from(4).checked_inv(), None);
    /// ```
    pub fn checked_inv(self) -> Option<Self> {
        let (mut a, mut b) = (Self::modulus() as i64, self.0 as i64);
        let (mut x, mut y) = (0, 1);
        while b > 0 {
            (a, b, x, y) = (b, a % b, y, x - a / b * y);
        }
        (a == 1).then(|| x.into())
    }

    /// The residue of a value below twice the modulus, which fits 32 bits.
    fn wrap(value: u32) -> Self {
        Self(value.min(value.wrapping_sub(Self::modulus())))
    }

    /// The residue of a value below 2^63. Barrett's quotient is then short by at most one.
    fn reduce(value: u64) -> Self {
        if M != 0 {
            return Self((value % M as u64) as u32);
        }
        let quotient = (value as u128 * RECIPROCAL.load(Relaxed) as u128) >> 64;
        Self::wrap((value - quotient as u64 * Self::modulus() as u64) as u32)
    }

    /// Sound because `ModInt` is a transparent `u32`.
    pub(crate) fn as_values(residues: &[Self]) -> &[u32] {
        unsafe { std::slice::from_raw_parts(residues.as_ptr().cast(), residues.len()) }
    }

    /// Takes values that are already below the modulus, without copying them. Sound because `ModInt` is
    /// a transparent `u32`, and the allocation keeps one owner.
    pub(crate) fn from_values(values: Vec<u32>) -> Vec<Self> {
        let mut values = std::mem::ManuallyDrop::new(values);
        unsafe { Vec::from_raw_parts(values.as_mut_ptr().cast(), values.len(), values.capacity()) }
    }
}
