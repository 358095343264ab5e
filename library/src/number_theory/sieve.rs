//! The sieve of Eratosthenes, which also keeps each number's smallest prime factor.

/// How many odd numbers are sieved together, so that they stay in the processor's cache.
const SEGMENT: usize = 1 << 15;

/// The primes up to a limit, and the factors of every number up to it. It takes one byte a number.
///
/// ```
/// let sieve = library::number_theory::Sieve::up_to(100);
/// assert_eq!(sieve.primes().count(), 25);
/// assert_eq!(sieve.factorize(84), [2, 2, 3, 7]);
/// ```
#[derive(Clone)]
pub struct Sieve {
    limit: usize,
    /// Entry `i` is the smallest prime factor of `2 * i + 1`, or 0 if it has none below itself.
    odd_factors: Vec<u16>,
}

impl Sieve {
    /// The sieve of `0..=limit`. Panics unless `limit < 2^32`. O(limit log log limit).
    #[track_caller]
    pub fn up_to(limit: usize) -> Self {
        assert!(
            u32::try_from(limit).is_ok(),
            "expected a limit below 2^32, found {limit}"
        );
        let root = (limit as f64).sqrt() as usize;
        // Each odd prime up to the root, and the entry of its next odd multiple.
        let mut strikers = Vec::new();
        if root >= 3 {
            let small = Self::up_to(root);
            strikers.extend(small.primes().skip(1).map(|p| (p, p * p / 2)));
        }
        let mut odd_factors = vec![0; limit.div_ceil(2)];
        for segment in odd_factors.chunks_mut(SEGMENT) {
            // The smallest prime strikes last, so it is the one that stays.
            for (prime, next) in strikers.iter_mut().rev() {
                while let Some(factor) = segment.get_mut(*next) {
                    *factor = *prime as u16;
                    *next += *prime;
                }
                *next -= segment.len();
            }
        }
        Self { limit, odd_factors }
    }

    /// The primes up to the limit, in ascending order. O(limit) for all.
    pub fn primes(&self) -> impl Iterator<Item = usize> + '_ {
        let entries = self.odd_factors.iter().enumerate().skip(1);
        let odd = entries.filter_map(|(i, &factor)| (factor == 0).then_some(2 * i + 1));
        (self.limit >= 2).then_some(2).into_iter().chain(odd)
    }

    /// Whether `n` is prime. Panics if `n` is above the limit. O(1).
    #[track_caller]
    pub fn is_prime(&self, n: usize) -> bool {
        n >= 2 && self.smallest_factor(n) == n
    }

    /// The smallest prime factor of `n`. Panics unless `2 <= n <= limit`. O(1).
    #[track_caller]
    pub fn smallest_factor(&self, n: usize) -> usize {
        let limit = self.limit;
        assert!(n <= limit, "{n} is above the sieve's limit, {limit}");
        assert!(n >= 2, "{n} has no smallest prime factor");
        if n % 2 == 0 {
            return 2;
        }
        match self.odd_factors[n / 2] {
            0 => n,
            factor => factor.into(),
        }
    }

    /// The prime factors of `n` in ascending order, each as often as it divides `n`.
    /// Panics unless `1 <= n <= limit`. O(log n).
    #[track_caller]
    pub fn factorize(&self, mut n: usize) -> Vec<usize> {
        let mut primes = Vec::new();
        while n != 1 {
            let prime = self.smallest_factor(n);
            primes.push(prime);
            n /= prime;
        }
        primes
    }

    /// The divisors of `n` in ascending order. Panics unless `1 <= n <= limit`. O(d log d) for d divisors.
    ///
    /// ```
    /// assert_eq!(library::number_theory::Sieve::up_to(99).divisors(12), [1, 2, 3, 4, 6, 12]);
    /// ```
    #[track_caller]
    pub fn divisors(&self, n: usize) -> Vec<usize> {
        let (mut divisors, mut last, mut count) = (vec![1], 0, 0);
        for prime in self.factorize(n) {
            // A repeated prime extends only the divisors that it has just made.
            if prime != last {
                (last, count) = (prime, divisors.len());
            }
            for i in divisors.len() - count..divisors.len() {
                divisors.push(divisors[i] * prime);
            }
        }
        divisors.sort_unstable();
        divisors
    }
}
