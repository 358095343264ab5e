//! Sieves over quotients, baby steps and giant steps, and nim products by halves.

use std::collections::HashMap;

/// Lucy's sieve.
pub fn count_primes(n: usize) -> usize {
    let root = n.isqrt();
    let mut small = Vec::from_iter((0..=root).map(|v| v.saturating_sub(1)));
    let mut large = Vec::from_iter((0..=root).map(|i| n / i.max(1) - 1));
    for p in 2..=root {
        let smaller = small[p - 1];
        if small[p] > smaller {
            for i in 1..=root.min(n / (p * p)) {
                large[i] -= if i * p <= root {
                    large[i * p]
                } else {
                    small[n / (i * p)]
                } - smaller;
            }
            for v in (p * p..=root).rev() {
                small[v] -= small[v / p] - smaller;
            }
        }
    }
    large[1]
}

/// A linear sieve to n^(2/3), and blocks of equal quotients above it.
pub fn totient_sum(n: usize) -> u128 {
    let limit = (n as f64).powf(2.0 / 3.0) as usize;
    let (mut small, mut primes) = (vec![0; limit + 1], Vec::new());
    small[1] = 1;
    for i in 2..=limit {
        if small[i] == 0 {
            small[i] = i - 1;
            primes.push(i);
        }
        for &p in primes.iter().take_while(|&p| i * p <= limit) {
            small[i * p] = small[i] * if i % p == 0 { p } else { p - 1 };
            if i % p == 0 {
                break;
            }
        }
    }
    (1..=limit).for_each(|i| small[i] += small[i - 1]);
    let mut large = vec![0; n / limit + 1];
    for i in (1..large.len()).rev() {
        let (x, mut first) = (n / i, 2);
        large[i] = x as u128 * (x as u128 + 1) / 2;
        while first <= x {
            let (top, next) = (x / first, x / (x / first) + 1);
            let sum = if top <= limit {
                small[top] as u128
            } else {
                large[i * first]
            };
            large[i] -= (next - first) as u128 * sum;
            first = next;
        }
    }
    large[1]
}

/// The base must have an inverse, and the value must not be 1.
pub fn logarithm(base: u64, mut value: u64, modulus: u64) -> i64 {
    let (stride, mut babies, mut leap, mut power) = (modulus.isqrt() + 1, HashMap::new(), 1, 1);
    for baby in 0..stride {
        babies.insert(value, baby);
        (value, leap) = (value * base % modulus, leap * base % modulus);
    }
    let found = (1..=stride).find_map(|giant| {
        power = power * leap % modulus;
        Some(giant * stride - babies.get(&power)?)
    });
    found.map_or(-1, |it| it as i64)
}

/// The products of all bytes.
pub struct NimTable(Vec<u8>);

impl NimTable {
    pub fn new() -> Self {
        let products =
            (0..1 << 16).map(|pair| Self(Vec::new()).product(pair >> 8, pair & 255, 8) as u8);
        Self(products.collect())
    }

    pub fn product(&self, a: u64, b: u64, bits: u32) -> u64 {
        match bits {
            1 => a & b,
            8 if !self.0.is_empty() => self.0[(a << 8 | b) as usize].into(),
            _ => {
                let half = bits / 2;
                let [[a1, a0], [b1, b0]] = [a, b].map(|x| [x >> half, x % (1 << half)]);
                let times = |x, y| self.product(x, y, half);
                let low = times(a0, b0);
                (times(a0 ^ a1, b0 ^ b1) ^ low) << half
                    ^ low
                    ^ times(times(a1, b1), 1 << (half - 1))
            }
        }
    }
}
