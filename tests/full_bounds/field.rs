//! Plain arithmetic modulo a prime, and seeded residues.

/// Where identities are compared. It has no relation to the inputs, so it is as good as random.
pub const POINT: u64 = 314_159_265;

#[derive(Clone, Copy)]
pub struct Field {
    pub prime: u64,
    seed: u64,
}

impl Field {
    pub fn new(prime: u64) -> Self {
        Self { prime, seed: 1 }
    }

    /// A seeded number below 2^48.
    pub fn bits(&mut self) -> u64 {
        self.seed = self.seed.wrapping_mul(6364136223846793005).wrapping_add(1);
        self.seed >> 16
    }

    /// `len` residues: those of `start`, and then random ones.
    pub fn random(&mut self, start: &[u64], len: usize) -> Vec<u64> {
        let rest = (start.len()..len).map(|_| self.bits() % self.prime);
        start.iter().copied().chain(rest).collect()
    }

    /// Whether these are `len` residues.
    pub fn holds(self, f: &[u64], len: usize) -> bool {
        f.len() == len && f.iter().all(|&term| term < self.prime)
    }

    pub fn times(self, x: u64, y: u64) -> u64 {
        x * y % self.prime
    }

    pub fn minus(self, x: u64, y: u64) -> u64 {
        (x + self.prime - y) % self.prime
    }

    pub fn pow(self, base: u64, exponent: u64) -> u64 {
        (0..64).rfold(1, |power, bit| {
            let factor = if exponent >> bit & 1 == 1 { base } else { 1 };
            self.times(self.times(power, power), factor)
        })
    }

    pub fn inverse(self, x: u64) -> u64 {
        self.pow(x, self.prime - 2)
    }

    pub fn dot(self, xs: &[u64], ys: &[u64]) -> u64 {
        let products = xs.iter().zip(ys).map(|(x, y)| (x * y) as u128);
        (products.sum::<u128>() % self.prime as u128) as u64
    }

    /// The first `len` powers.
    pub fn powers(self, base: u64, len: usize) -> Vec<u64> {
        let powers = std::iter::successors(Some(1), |&power| Some(self.times(power, base)));
        powers.take(len).collect()
    }

    pub fn value(self, f: &[u64], point: u64) -> u64 {
        f.iter()
            .rfold(0, |sum, term| (sum * point + term) % self.prime)
    }

    /// `x f'`.
    pub fn slope(self, f: &[u64]) -> Vec<u64> {
        (0..).zip(f).map(|(i, &term)| self.times(i, term)).collect()
    }

    /// The value at `POINT` of the first `g.len()` terms of `f g`. `f` must be at least as long.
    pub fn product_value(self, f: &[u64], g: &[u64]) -> u64 {
        // Term i of f meets all but the last i terms of g.
        let (mut sum, mut start_of_g, mut power) = (0, 0, 1);
        for (f_term, g_term) in f[..g.len()].iter().rev().zip(g) {
            start_of_g = (start_of_g + g_term * power) % self.prime;
            power = self.times(power, POINT);
            sum = (sum * POINT + f_term * start_of_g) % self.prime;
        }
        sum
    }
}
