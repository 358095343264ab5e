//! Constants modulo a number up to 2^31 that is known only at run time.

/// A residue and its quotient `residue * 2^32 / modulus`, for Shoup's multiplication.
pub type Factor = [u32; 2];

pub fn factor(residue: u64, modulus: u32) -> Factor {
    [residue as u32, ((residue << 32) / modulus as u64) as u32]
}

pub fn power(mut base: u64, mut exponent: u32, modulus: u32) -> u64 {
    let mut result = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = result * base % modulus as u64;
        }
        base = base * base % modulus as u64;
        exponent /= 2;
    }
    result
}
