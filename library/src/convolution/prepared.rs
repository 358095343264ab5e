//! An operand that is transformed once and multiplied many times.

use super::blocks::{self, Plan, MAX_NAIVE, MAX_OPERAND};
use super::choice::method_for;
use super::job::Method;
use super::mtt;
use crate::memory::Buffer;
use crate::modint::ModInt;
use std::cell::RefCell;

/// A polynomial with its transform, which saves a third of each product that it takes part in.
/// It takes up to 32 bytes for each coefficient of a product.
///
/// ```
/// use library::{convolution::Prepared, modint::ModInt};
///
/// let step = Prepared::new(&[1, 1].map(ModInt::<101>::from), 4);
/// let row = (0..4).fold(vec![1.into()], |row, _| step.convolve(&row));
/// assert_eq!(row, [1, 4, 6, 4, 1].map(ModInt::from));
/// ```
pub struct Prepared<const M: u32> {
    values: Vec<u32>,
    modulus: u32,
    method: Method,
    /// Operands that are too short or too long for one transform have none.
    plan: Option<Plan>,
    /// They are there from the first product on.
    transforms: RefCell<Vec<Buffer>>,
}

impl<const M: u32> Prepared<M> {
    /// Picks the best method for partners of about `other_len` coefficients. Partners of any other length
    /// work too, more slowly. The first product transforms `values`. O(n) for products of length n.
    ///
    /// ```
    /// use library::{convolution::Prepared, modint::ModInt};
    ///
    /// let ones = Prepared::new(&[ModInt::<7>::from(1); 100], 50);
    /// assert_eq!(ones.convolve(&[1.into(); 50])[60].value(), 50 % 7);
    /// ```
    pub fn new(values: &[ModInt<M>], other_len: usize) -> Self {
        Self::by(values, other_len, method_for::<M>())
    }

    pub(crate) fn for_mtt(values: &[ModInt<M>], other_len: usize) -> Self {
        Self::by(values, other_len, mtt::product)
    }

    fn by(values: &[ModInt<M>], other_len: usize, method: Method) -> Self {
        let (len, modulus) = (values.len(), ModInt::<M>::modulus());
        let is_transformed = MAX_NAIVE < len && len <= MAX_OPERAND;
        Self {
            values: ModInt::as_values(values).to_vec(),
            modulus,
            method,
            plan: is_transformed.then(|| Plan::new(len, other_len.min(1 << 30), modulus, method)),
            transforms: RefCell::default(),
        }
    }

    /// The product with `other`, as [the function `convolve`](super::convolve) gives it.
    ///
    /// Panics if the run-time modulus has changed. O(n log n) for a product of length n.
    ///
    /// ```
    /// use library::{convolution::Prepared, modint::ModInt};
    ///
    /// let twice = Prepared::new(&[ModInt::<7>::from(2)], 2);
    /// assert_eq!(twice.convolve(&[3.into(), 4.into()]), [6.into(), 1.into()]);
    /// ```
    #[track_caller]
    pub fn convolve(&self, other: &[ModInt<M>]) -> Vec<ModInt<M>> {
        let (other, modulus) = (ModInt::as_values(other), ModInt::<M>::modulus());
        assert!(modulus == self.modulus, "the modulus has changed");
        let mut transforms = self.transforms.borrow_mut();
        ModInt::from_values(match self.plan {
            Some(plan) => plan.product(&self.values, other, Some(&mut transforms)),
            None => blocks::product(other, &self.values, modulus, self.method),
        })
    }
}
