//! Counts primes by Lucy's sieve, which keeps one count for each quotient `n / i`.

use super::quotients::{assert_exact, quotient, root};

/// How many primes are at most `n`. Panics unless `n <= 10^15`.
/// O(n^(3/4) / log n) time, and O(sqrt n) memory.
///
/// ```
/// assert_eq!(library::number_theory::count_primes(1_000_000), 78_498);
/// ```
#[track_caller]
pub fn count_primes(n: u64) -> u64 {
    assert_exact(n);
    if n == 0 {
        return 0;
    }
    // `small[v]` counts the numbers in `2..=v` that are not struck out yet, and `large[i]` those in
    // `2..=n / i`.
    let limit = root(n);
    let mut small: Vec<u32> = (0..=limit as u32).map(|v| v.saturating_sub(1)).collect();
    let mut large: Vec<u64> = (0..=limit).map(|i| n / i.max(1) as u64 - 1).collect();
    // Once `i` is struck out, no later prime asks for `large[i]`.
    let mut wanted: Vec<usize> = (1..=limit).collect();
    for prime in 2..=limit {
        let smaller = small[prime - 1];
        if small[prime] == smaller {
            continue;
        }
        let cofactors = n / prime as u64;
        let reach = cofactors / prime as u64;
        if prime <= limit / prime {
            wanted.retain(|&i| i as u32 % prime as u32 != 0);
        }
        for &i in wanted.iter().take_while(|&&i| i as u64 <= reach) {
            let count = match large.get(i.saturating_mul(prime)) {
                Some(&count) => count,
                None => small[quotient(cofactors, i) as usize].into(),
            };
            large[i] -= count - smaller as u64;
        }
        for cofactor in (prime..=limit / prime).rev() {
            let struck = small[cofactor] - smaller;
            for count in small[cofactor * prime..].iter_mut().take(prime) {
                *count -= struck;
            }
        }
    }
    large[1]
}
