//! Factorials and binomial coefficients.

use crate::modint::ModInt;

/// C(n, k) without a table, for any `n`; 0 if `k > n`.
///
/// With `j = min(k, n - k)`, it costs O(j + log M), and panics unless every prime factor of the
/// modulus is above `j`.
///
/// ```
/// let pairs = library::binomial::binomial::<1_000_000_007>(10u64.pow(18), 2);
/// assert_eq!(pairs.value(), 1176);
/// ```
pub fn binomial<const M: u32>(n: u64, k: u64) -> ModInt<M> {
    if k > n {
        return 0.into();
    }
    let k = k.min(n - k);
    (0..k).map(|i| n - i).product::<ModInt<M>>() / (1..=k).product::<ModInt<M>>()
}

/// Tables of factorials and their inverses, which answer in O(1) and take 8 bytes an entry.
///
/// ```
/// let table = library::binomial::Factorials::<998_244_353>::up_to(10);
/// let catalan = table.choose(10, 5) / 6;
/// assert_eq!(catalan.value(), 42);
/// ```
#[derive(Clone)]
pub struct Factorials<const M: u32> {
    values: Vec<ModInt<M>>,
    inverses: Vec<ModInt<M>>,
}

impl<const M: u32> Factorials<M> {
    /// The tables for `0..=limit`.
    ///
    /// Panics unless every prime factor of the modulus is above `limit`. O(limit + log M).
    ///
    /// ```
    /// let table = library::binomial::Factorials::<7>::up_to(6);
    /// assert_eq!(table.factorial(6).value(), 6);
    /// ```
    pub fn up_to(limit: usize) -> Self {
        let mut values = vec![ModInt::from(1); limit + 1];
        for i in 1..=limit {
            values[i] = values[i - 1] * i;
        }
        let mut inverses = vec![values[limit].inv(); limit + 1];
        for i in (1..=limit).rev() {
            inverses[i - 1] = inverses[i] * i;
        }
        Self { values, inverses }
    }

    /// n!. Panics if `n` is above the limit. O(1).
    ///
    /// ```
    /// assert_eq!(library::binomial::Factorials::<101>::up_to(9).factorial(4).value(), 24);
    /// ```
    pub fn factorial(&self, n: usize) -> ModInt<M> {
        self.values[n]
    }

    /// 1 / n!. Panics if `n` is above the limit. O(1).
    ///
    /// ```
    /// let table = library::binomial::Factorials::<101>::up_to(9);
    /// assert_eq!((table.inverse_factorial(4) * 24).value(), 1);
    /// ```
    pub fn inverse_factorial(&self, n: usize) -> ModInt<M> {
        self.inverses[n]
    }

    /// C(n, k); 0 if `k > n`. Otherwise panics if `n` is above the limit. O(1).
    ///
    /// ```
    /// assert_eq!(library::binomial::Factorials::<101>::up_to(9).choose(5, 2).value(), 10);
    /// ```
    pub fn choose(&self, n: usize, k: usize) -> ModInt<M> {
        if k > n {
            return 0.into();
        }
        self.values[n] * self.inverses[k] * self.inverses[n - k]
    }

    /// n! / (n - k)!; 0 if `k > n`. Otherwise panics if `n` is above the limit. O(1).
    ///
    /// ```
    /// assert_eq!(library::binomial::Factorials::<101>::up_to(9).permutations(5, 2).value(), 20);
    /// ```
    pub fn permutations(&self, n: usize, k: usize) -> ModInt<M> {
        n.checked_sub(k)
            .map_or(0.into(), |rest| self.values[n] * self.inverses[rest])
    }
}
