//! Residues from integers, and to and from text.

use super::ModInt;
use std::fmt;

macro_rules! from_integers {
    ($($wide:ty: $($integer:ty)*;)*) => {$($(
        impl<const M: u32> From<$integer> for ModInt<M> {
            fn from(value: $integer) -> Self {
                Self((value as $wide).rem_euclid(Self::modulus() as $wide) as u32)
            }
        }
    )*)*};
}
from_integers!(u64: u8 u16 u32 u64 usize; i64: i8 i16 i32 i64 isize; u128: u128; i128: i128;);

impl<const M: u32> From<&Self> for ModInt<M> {
    fn from(residue: &Self) -> Self {
        *residue
    }
}

impl<const M: u32> std::str::FromStr for ModInt<M> {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text).bytes();
        if digits.len() == 0 || !digits.clone().all(|b| b.is_ascii_digit()) {
            return Err("expected a decimal integer");
        }
        let size = digits.fold(Self(0), |sum, b| sum * 10 + (b - b'0'));
        Ok(if text.starts_with('-') { -size } else { size })
    }
}

macro_rules! formats {
    ($($Format:ident)*) => {$(
        impl<const M: u32> fmt::$Format for ModInt<M> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                fmt::Display::fmt(&self.0, f)
            }
        }
    )*};
}
formats!(Display Debug);
