//! Residues from integers, and to and from text.

use super::residue::ModInt;
use std::{fmt, str::FromStr};

macro_rules! from_integers {
    ($($Integer:ty)*, |$value:ident| $reduced:expr) => {$(
        impl<const M: u32> From<$Integer> for ModInt<M> {
            #[track_caller]
            fn from($value: $Integer) -> Self {
                $reduced
            }
        }
    )*};
}
from_integers!(bool u8 u16 u32 u64 usize, |value| Self::reduce(value as u64));
from_integers!(i8 i16 i32 i64 isize, |value| {
    Self::from_reduced((value as i64).rem_euclid(Self::modulus().into()) as u32)
});
from_integers!(u128 i128, |value| {
    Self::from_reduced(value.rem_euclid(Self::modulus().into()) as u32)
});

impl<const M: u32> From<&Self> for ModInt<M> {
    fn from(residue: &Self) -> Self {
        *residue
    }
}

impl<const M: u32> FromStr for ModInt<M> {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        if digits.is_empty() {
            return Err("no digits");
        }
        let mut size = 0u64;
        for digit in digits.chars() {
            // Reducing only now and then leaves room for the next digit.
            if size >> 60 > 0 {
                size = Self::reduce(size).value().into();
            }
            size = size * 10 + digit.to_digit(10).ok_or("not a digit")? as u64;
        }
        if text.starts_with('-') {
            size = (Self::modulus() - Self::reduce(size).value()).into();
        }
        Ok(Self::reduce(size))
    }
}

impl<const M: u32> fmt::Display for ModInt<M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.value(), f)
    }
}

impl<const M: u32> fmt::Debug for ModInt<M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
