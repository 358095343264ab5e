//! Products modulo an odd 64-bit number, with no division.

/// A residue `x` is held as `x * 2^64` modulo the modulus: its Montgomery form.
#[derive(Clone, Copy)]
pub struct Montgomery {
    modulus: u64,
    /// 1 / modulus, modulo 2^64.
    inverse: u64,
}

impl Montgomery {
    pub fn modulo(odd: u64) -> Self {
        // An odd number is its own inverse in three bits, and each Newton step doubles those.
        let refine = |x: u64, _| x.wrapping_mul(2u64.wrapping_sub(x.wrapping_mul(odd)));
        Self {
            modulus: odd,
            inverse: (0..5).fold(odd, refine),
        }
    }

    pub fn form_of(self, value: u64) -> u64 {
        (((value as u128) << 64) % self.modulus as u128) as u64
    }

    /// The form of the product of two forms. It subtracts the multiple of the modulus that has
    /// the same low half, and keeps the high half.
    pub fn times(self, a: u64, b: u64) -> u64 {
        let product = a as u128 * b as u128;
        let multiple = (product as u64).wrapping_mul(self.inverse) as u128 * self.modulus as u128;
        self.minus((product >> 64) as u64, (multiple >> 64) as u64)
    }

    /// `a - b`, where both are below the modulus.
    pub fn minus(self, a: u64, b: u64) -> u64 {
        let borrowed = if a < b { self.modulus } else { 0 };
        a.wrapping_sub(b).wrapping_add(borrowed)
    }
}
