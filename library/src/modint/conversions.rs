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
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        let mut size = None;
        for digit in digits.chars() {
            let sum = size.unwrap_or(0) * 10 + digit.to_digit(10).ok_or("not a digit")? as u64;
            size = Some(if sum >> 59 > 0 {
                Self::from(sum).0 as u64
            } else {
                sum
            });
        }
        let sign = if text.starts_with('-') { -1 } else { 1 };
        Ok((size.ok_or("no digits")? as i64 * sign).into())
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
