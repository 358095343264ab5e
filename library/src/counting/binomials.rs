//! Binomial coefficients modulo a number with small prime powers, for any 64-bit `n`.
//!
//! Modulo a power of the prime p, let F(n) be the product of the numbers up to n that p does not
//! divide. Then n! is a power of p times F(n) F(n / p) F(n / p^2) and so on, and F repeats, up to
//! its sign. The Chinese remainder theorem joins the results for the prime powers.

use crate::number_theory::{inverse_mod, prime_powers};

const LARGEST_PRIME_POWER: u64 = 10_000_000;

/// C(n, k) modulo any number up to 10^7, prime or not, for any 64-bit `n` and `k`. A larger modulus
/// works too, if none of its prime powers is above 10^7.
///
/// ```
/// let binomials = library::counting::Binomials::modulo(1000);
/// assert_eq!(binomials.choose(20, 10), 756);
/// assert_eq!(binomials.choose(10u64.pow(18) + 3, 2), 3);
/// ```
#[derive(Clone)]
pub struct Binomials {
    modulus: u64,
    /// Each prime power, and the number that is 1 modulo it and 0 modulo the others.
    parts: Vec<(PrimePower, u64)>,
}

impl Binomials {
    /// The tables for `modulus`. Panics if it is 0, or if a prime power above 10^7 divides it.
    ///
    /// Time is linear in the sum of its prime powers, and memory is 8 bytes times that sum.
    #[track_caller]
    pub fn modulo(modulus: u32) -> Self {
        assert!(modulus > 0, "the modulus is 0");
        let modulus = u64::from(modulus);
        let mut parts = Vec::new();
        for (prime, exponent) in prime_powers(modulus) {
            let power = prime.pow(exponent);
            assert!(
                power <= LARGEST_PRIME_POWER,
                "the modulus {modulus} has the prime power {power}, which is above 10^7"
            );
            let others = modulus / power;
            let weight = others * inverse_mod(others, power).expect("they share no prime");
            parts.push((PrimePower::new(prime, exponent), weight));
        }
        Self { modulus, parts }
    }

    /// C(n, k), reduced by the modulus; 0 if `k > n`. O(log n) for each prime of the modulus.
    pub fn choose(&self, n: u64, k: u64) -> u32 {
        if k > n {
            return 0;
        }
        let term = |(part, weight): &(PrimePower, u64)| part.choose(n, k) * weight;
        (self.parts.iter().map(term).sum::<u64>() % self.modulus) as u32
    }
}

#[derive(Clone)]
struct PrimePower {
    prime: Divisor,
    exponent: u32,
    power: Divisor,
    /// F(i) and 1 / F(i), for `i` below the power.
    products: Vec<u32>,
    inverses: Vec<u32>,
}

impl PrimePower {
    fn new(prime: u64, exponent: u32) -> Self {
        let len = prime.pow(exponent) as usize;
        let (prime, power) = (Divisor::new(prime), Divisor::new(len as u64));
        let extended = |product: u32, i: usize| match prime.divide(i as u64).1 {
            0 => product,
            _ => power.times(product.into(), i as u32) as u32,
        };
        let mut products = vec![1; len];
        for i in 1..len {
            products[i] = extended(products[i - 1], i);
        }
        // The whole product is 1 or -1, so it is its own inverse.
        let mut inverses = vec![products[len - 1]; len];
        for i in (1..len).rev() {
            inverses[i - 1] = extended(inverses[i], i);
        }
        Self {
            prime,
            exponent,
            power,
            products,
            inverses,
        }
    }

    fn choose(&self, n: u64, k: u64) -> u64 {
        let carries = self.carries(k, n - k);
        if carries == self.exponent {
            return 0;
        }
        let power = self.power;
        // The arguments of F in n! / (k! (n - k)!).
        let mut arguments = [n, k, n - k];
        let (mut product, mut periods) = (self.prime.value.pow(carries), 0);
        while arguments[0] > 0 {
            let [top, left, right] = arguments.map(|argument| power.divide(argument));
            periods += top.0 - left.0 - right.0;
            let above = self.products[top.1 as usize];
            let below = u64::from(self.inverses[left.1 as usize]);
            let step = power.times(below, self.inverses[right.1 as usize]) as u32;
            product = power.times(power.times(product, above), step);
            arguments = arguments.map(|argument| self.prime.divide(argument).0);
        }
        match periods % 2 {
            0 => product,
            _ => power.times(product, self.products[self.products.len() - 1]),
        }
    }

    /// How many carries `a + b` has in the prime's base, up to the exponent. By Kummer's theorem,
    /// the prime divides C(a + b, a) that often.
    fn carries(&self, mut a: u64, mut b: u64) -> u32 {
        let (mut sum, mut carries) = (a + b, 0);
        while sum > 0 && carries < self.exponent {
            [sum, a, b] = [sum, a, b].map(|n| self.prime.divide(n).0);
            carries += (sum - a - b) as u32;
        }
        carries
    }
}

/// Divides by multiplying, which is several times as fast.
#[derive(Clone, Copy)]
struct Divisor {
    value: u64,
    reciprocal: u64,
}

impl Divisor {
    fn new(value: u64) -> Self {
        let reciprocal = u64::MAX / value;
        Self { value, reciprocal }
    }

    /// The quotient and the remainder. The estimate is short by at most one.
    fn divide(self, n: u64) -> (u64, u64) {
        let estimate = ((n as u128 * self.reciprocal as u128) >> 64) as u64;
        let quotient = estimate + u64::from(n - estimate * self.value >= self.value);
        (quotient, n - quotient * self.value)
    }

    /// `a * b` modulo the divisor, where `a` is below it.
    fn times(self, a: u64, b: u32) -> u64 {
        self.divide(a * u64::from(b)).1
    }
}
