//! Transformed polynomials, and their products.

use super::planes::Planes;
use crate::memory::zeroed;
use crate::modint::ModInt;

const MIN_SIZE: usize = 64;
const MAX_SIZE: usize = 1 << 26;
/// Three primes hold integers up to this: see [`primes`](super::primes).
const MAX_INTEGER: f64 = 1.9e26;

/// The transform of a polynomial modulo `x^size - 1`. Keep it to multiply by that polynomial again.
///
/// A prime below 2^30 that is 1 modulo 2^20, as 998244353 is, takes one NTT and 4 bytes for each
/// coefficient. Any other modulus takes three of each. Results are always exact.
///
/// ```
/// use library::{modint::ModInt, transform::Spectrum};
///
/// let [a, b] = [[1, 2], [3, 4]].map(|values| Spectrum::new(&values.map(ModInt::<7>::from), 64));
/// let mut sum = a.times(&b);
/// sum.add_product(&a, &a);
/// assert_eq!(sum.inverse()[..4], [4, 0, 5, 0].map(ModInt::from));
/// ```
pub struct Spectrum<const M: u32> {
    planes: Planes,
    /// The size that it was made with. Halving adds coefficients up, and does not lower this.
    span: usize,
}

/// A sum of products of [`Spectrum`]s, which one inverse transform turns into coefficients.
pub struct Product<const M: u32> {
    planes: Planes,
    /// The most products of two residues that a coefficient is the sum of.
    terms: f64,
}

impl<const M: u32> Spectrum<M> {
    /// The forward transform. O(size log size).
    ///
    /// Panics unless `size` is a power of two from 64 to 2^26, and at least `values.len()`. A prime
    /// that takes one NTT must also be 1 modulo `size / 8`, which any size up to 2^23 allows.
    ///
    /// ```
    /// use library::{modint::ModInt, transform::Spectrum};
    ///
    /// assert_eq!(Spectrum::new(&[ModInt::<7>::from(1); 100], 128).size(), 128);
    /// ```
    #[track_caller]
    pub fn new(values: &[ModInt<M>], size: usize) -> Self {
        let modulus = ModInt::<M>::modulus();
        check_size(size, modulus);
        check_range(0, values.len(), size);
        let mut planes = Planes::new(modulus, size);
        planes.forward(ModInt::as_values(values));
        Self { planes, span: size }
    }

    /// The number of coefficients, after which products wrap around. O(1).
    ///
    /// ```
    /// assert_eq!(library::transform::Spectrum::<7>::new(&[], 64).size(), 64);
    /// ```
    pub fn size(&self) -> usize {
        self.planes.size
    }

    /// The pointwise product. Panics if the sizes differ. O(size).
    ///
    /// ```
    /// use library::{modint::ModInt, transform::Spectrum};
    ///
    /// let ones = Spectrum::new(&[ModInt::<101>::from(1); 64], 64);
    /// assert_eq!(ones.times(&ones).inverse(), [ModInt::from(64); 64]);
    /// ```
    #[track_caller]
    pub fn times(&self, other: &Self) -> Product<M> {
        let terms = self.terms_with(other);
        let mut product = Product::new(self.planes.resized(self.size()), terms);
        product.planes.set_product(&self.planes, &other.planes);
        product
    }

    /// For this `p` and another `q`, the coefficients of `p(x) q(-x)` at the even powers (`parity`
    /// 0) or at the odd ones (1). The result has half the size, and costs half as much to invert.
    ///
    /// Panics if the sizes differ or are below 128, or if the parity is above 1. O(size).
    ///
    /// ```
    /// use library::{modint::ModInt, transform::Spectrum};
    ///
    /// // (1 + 2x)(1 - 2x) = 1 - 4x^2
    /// let q = Spectrum::new(&[1, 2].map(ModInt::<101>::from), 128);
    /// assert_eq!(q.times_reflected(&q, 0).inverse()[..2], [1, -4].map(ModInt::from));
    /// ```
    #[track_caller]
    pub fn times_reflected(&self, other: &Self, parity: usize) -> Product<M> {
        assert!(parity < 2, "expected a parity of 0 or 1, found {parity}");
        check_size(self.size() / 2, self.planes.modulus);
        let terms = self.terms_with(other);
        let mut product = Product::new(self.planes.resized(self.size() / 2), terms);
        product
            .planes
            .set_reflected_product(&self.planes, &other.planes, parity);
        product
    }

    /// Writes the coefficients from `start` on of the cyclic product with `values`. It is faster than
    /// [`new`](Self::new), [`times`](Self::times) and [`Product::inverse_into`] in a row.
    ///
    /// Panics if `values`, or the coefficients asked for, go past the size. O(size log size).
    ///
    /// ```
    /// use library::{modint::ModInt, transform::Spectrum};
    ///
    /// let values = [1, 2, 1].map(ModInt::<101>::from);
    /// let mut middle = [ModInt::default(); 2];
    /// Spectrum::new(&values, 64).multiply_into(&values, 2, &mut middle);
    /// assert_eq!(middle, [6, 4].map(ModInt::from));
    /// ```
    #[track_caller]
    pub fn multiply_into(&self, values: &[ModInt<M>], start: usize, out: &mut [ModInt<M>]) {
        check_range(start, out.len(), self.size());
        let product = self.joined_product(values);
        product.read(start, ModInt::as_values_mut(out));
    }

    /// Replaces `values` by as many coefficients of the cyclic product with them.
    #[track_caller]
    pub(crate) fn multiply_in_place(&self, values: &mut [ModInt<M>]) {
        let product = self.joined_product(values);
        product.read(0, ModInt::as_values_mut(values));
    }

    #[track_caller]
    fn joined_product(&self, values: &[ModInt<M>]) -> Planes {
        check_range(0, values.len(), self.size());
        check_terms(&self.planes, self.span as f64, ModInt::<M>::modulus());
        self.planes.joined_product(ModInt::as_values(values))
    }

    /// The spectrum of the same polynomial modulo `x^(size/2) - 1`. Panics if the size is 64. O(size).
    ///
    /// ```
    /// use library::{modint::ModInt, transform::Spectrum};
    ///
    /// let twos = Spectrum::new(&[ModInt::<101>::from(1); 128], 128).halved();
    /// assert_eq!(twos.times(&Spectrum::new(&[1.into()], 64)).inverse(), [ModInt::from(2); 64]);
    /// ```
    #[track_caller]
    pub fn halved(&self) -> Self {
        check_size(self.size() / 2, self.planes.modulus);
        let (planes, span) = (self.planes.prefix(self.size() / 2), self.span);
        Self { planes, span }
    }

    #[track_caller]
    fn terms_with(&self, other: &Self) -> f64 {
        check_match(&self.planes, &other.planes);
        self.span as f64 * other.span as f64 / self.size() as f64
    }
}

impl<const M: u32> Clone for Spectrum<M> {
    fn clone(&self) -> Self {
        let (planes, span) = (self.planes.prefix(self.size()), self.span);
        Self { planes, span }
    }
}

impl<const M: u32> Product<M> {
    #[track_caller]
    fn new(planes: Planes, terms: f64) -> Self {
        check_terms(&planes, terms, ModInt::<M>::modulus());
        Self { planes, terms }
    }

    /// Adds the pointwise product of `a` and `b`. O(size).
    ///
    /// Panics if the sizes differ. Where the modulus takes three NTTs, it also panics once
    /// `products * size * modulus^2` passes 1.9 * 10^26: after 181 products of size 2^20, modulo
    /// 10^9 + 7. [`Spectrum`] has an example.
    #[track_caller]
    pub fn add_product(&mut self, a: &Spectrum<M>, b: &Spectrum<M>) {
        check_match(&self.planes, &a.planes);
        self.terms += a.terms_with(b);
        check_terms(&self.planes, self.terms, ModInt::<M>::modulus());
        self.planes.add_product(&a.planes, &b.planes);
    }

    /// The inverse transform: all `size` coefficients. O(size log size). [`Spectrum`] has an example.
    pub fn inverse(self) -> Vec<ModInt<M>> {
        let mut coefficients = ModInt::from_values(zeroed(self.planes.size));
        self.inverse_into(0, &mut coefficients);
        coefficients
    }

    /// Writes the coefficients from `start` on. Panics if they go past the size. O(size log size).
    ///
    /// ```
    /// use library::{modint::ModInt, transform::Spectrum};
    ///
    /// let a = Spectrum::new(&[1, 3].map(ModInt::<101>::from), 64);
    /// let mut last = [ModInt::default()];
    /// a.times(&a).inverse_into(2, &mut last);
    /// assert_eq!(last[0].value(), 9);
    /// ```
    #[track_caller]
    pub fn inverse_into(self, start: usize, out: &mut [ModInt<M>]) {
        check_range(start, out.len(), self.planes.size);
        self.planes.inverse(start, ModInt::as_values_mut(out));
    }

    /// Writes the first coefficients, and gives their spectrum at twice the size. Where the modulus
    /// takes one NTT, only half of that spectrum is computed anew. The later coefficients must be zero.
    #[track_caller]
    pub(crate) fn into_doubled(self, out: &mut [ModInt<M>]) -> Spectrum<M> {
        let span = 2 * self.planes.size;
        check_range(0, out.len(), self.planes.size);
        check_size(span, self.planes.modulus);
        let planes = self.planes.double(ModInt::as_values_mut(out));
        Spectrum { planes, span }
    }
}

#[track_caller]
fn check_size(size: usize, modulus: u32) {
    let largest = match Planes::is_own_prime(modulus) {
        true => MAX_SIZE.min(8 << (modulus - 1).trailing_zeros().min(26)),
        false => MAX_SIZE,
    };
    assert!(
        size.is_power_of_two() && (MIN_SIZE..=largest).contains(&size),
        "a transform modulo {modulus} needs a power of two from {MIN_SIZE} to {largest}, not {size}"
    );
}

#[track_caller]
fn check_range(start: usize, len: usize, size: usize) {
    assert!(
        start <= size && len <= size - start,
        "{len} coefficients from {start} on do not fit a transform of size {size}"
    );
}

#[track_caller]
fn check_match(a: &Planes, b: &Planes) {
    assert!(
        (a.size, a.modulus, a.cpu) == (b.size, b.modulus, b.cpu),
        "the transforms differ in size, modulus or instruction set"
    );
}

#[track_caller]
fn check_terms(planes: &Planes, terms: f64, modulus: u32) {
    assert!(planes.modulus == modulus, "the modulus has changed");
    assert!(
        planes.is_direct() || terms * (modulus as f64).powi(2) <= MAX_INTEGER,
        "the transforms are too many or too long for the modulus {modulus}"
    );
}
