//! Factorials and binomial coefficients.

use crate::modint::ModInt;

/// C(n, k) without a table, for any `n`; 0 if `k > n`.
///
/// With `j = min(k, n - k)`, it costs O(j + log M), and panics unless every prime factor of the
/// modulus is above `j`. For a small modulus, see [`Binomials`](crate::counting::Binomials).
///
/// ```
/// let pairs = library::binomial::binomial::<1_000_000_007>(10u64.pow(18), 2);
/// assert_eq!(pairs.value(), 1176);
/// ```
#[track_caller]
pub fn binomial<const M: u32>(n: u64, k: u64) -> ModInt<M> {
    if k > n {
        return 0.into();
    }
    let k = k.min(n - k);
    let falling: ModInt<M> = (0..k).map(|i| n - i).product();
    falling * inverse_of_factorial((1..=k).product(), k)
}

#[track_caller]
fn inverse_of_factorial<const M: u32>(factorial: ModInt<M>, n: u64) -> ModInt<M> {
    match factorial.checked_inv() {
        Some(inverse) => inverse,
        None => panic!("{n}! has no inverse modulo {}", ModInt::<M>::modulus()),
    }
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
    #[track_caller]
    pub fn up_to(limit: usize) -> Self {
        let mut values = vec![ModInt::from(1); limit + 1];
        for i in 1..=limit {
            values[i] = values[i - 1] * i;
        }
        let mut inverses = vec![inverse_of_factorial(values[limit], limit as u64); limit + 1];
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
    #[track_caller]
    pub fn factorial(&self, n: usize) -> ModInt<M> {
        entry(&self.values, n)
    }

    /// 1 / n!. Panics if `n` is above the limit. O(1).
    ///
    /// ```
    /// let table = library::binomial::Factorials::<101>::up_to(9);
    /// assert_eq!((table.inverse_factorial(4) * 24).value(), 1);
    /// ```
    #[track_caller]
    pub fn inverse_factorial(&self, n: usize) -> ModInt<M> {
        entry(&self.inverses, n)
    }

    /// C(n, k); 0 if `k > n`. Otherwise panics if `n` is above the limit. O(1).
    ///
    /// ```
    /// assert_eq!(library::binomial::Factorials::<101>::up_to(9).choose(5, 2).value(), 10);
    /// ```
    #[track_caller]
    pub fn choose(&self, n: usize, k: usize) -> ModInt<M> {
        if k > n {
            return 0.into();
        }
        self.factorial(n) * self.inverses[k] * self.inverses[n - k]
    }

    /// n! / (n - k)!; 0 if `k > n`. Otherwise panics if `n` is above the limit. O(1).
    ///
    /// ```
    /// assert_eq!(library::binomial::Factorials::<101>::up_to(9).permutations(5, 2).value(), 20);
    /// ```
    #[track_caller]
    pub fn permutations(&self, n: usize, k: usize) -> ModInt<M> {
        if k > n {
            return 0.into();
        }
        self.factorial(n) * self.inverses[n - k]
    }
}

#[track_caller]
fn entry<T: Copy>(table: &[T], n: usize) -> T {
    match table.get(n) {
        Some(&value) => value,
        None => above_limit(n, table.len() - 1),
    }
}

/// Keeps the formatting of the message out of the callers' loops.
#[cold]
#[track_caller]
fn above_limit(n: usize, limit: usize) -> ! {
    panic!("{n} is above the table's limit, {limit}")
}
