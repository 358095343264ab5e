//! Big integers to and from other integers and text.

use super::limbs::{BASE, DIGITS};
use super::value::BigInt;
use crate::io::{nine_digits, value_of, Io, Readable, Writable};
use std::{fmt, str::FromStr};

macro_rules! from_integers {
    ($($Integer:ty)*) => {$(
        impl From<$Integer> for BigInt {
            fn from(value: $Integer) -> Self {
                let (mut size, mut limbs) = (value.abs_diff(0) as u128, Vec::new());
                while size > 0 {
                    limbs.push((size % BASE as u128) as u32);
                    size /= BASE as u128;
                }
                Self::from_limbs(value < 1, limbs)
            }
        }
    )*};
}
from_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl From<&Self> for BigInt {
    fn from(number: &Self) -> Self {
        number.clone()
    }
}

impl BigInt {
    /// The same number, or `None` if it does not fit. O(1).
    ///
    /// ```
    /// assert_eq!(library::bigint::BigInt::from(-10).pow(3).to_i128(), Some(-1000));
    /// ```
    pub fn to_i128(&self) -> Option<i128> {
        let sign = if self.is_negative { -1 } else { 1 };
        self.limbs.iter().try_rfold(0i128, |value, &limb| {
            value
                .checked_mul(BASE.into())?
                .checked_add(sign * limb as i128)
        })
    }

    fn from_text(text: &[u8]) -> Option<Self> {
        let (is_negative, digits) = match text {
            [sign @ (b'-' | b'+'), digits @ ..] => (*sign == b'-', digits),
            _ => (false, text),
        };
        let largest = digits
            .iter()
            .fold(0, |most, digit| (digit ^ b'0').max(most));
        if digits.is_empty() || largest > 9 {
            return None;
        }
        let parts = digits.rchunks_exact(DIGITS);
        let top = parts
            .remainder()
            .iter()
            .fold(0, |sum, &digit| sum * 10 + (digit ^ b'0') as u32);
        let value = |part: &[u8]| {
            let rest = u64::from_le_bytes(part[1..].try_into().unwrap()) & 0x0F0F_0F0F_0F0F_0F0F;
            (part[0] ^ b'0') as u32 * (BASE / 10) + value_of(rest) as u32
        };
        Some(Self::from_limbs(
            is_negative,
            parts.map(value).chain([top]).collect(),
        ))
    }

    /// Gives the digits, without the sign, a part at a time.
    fn for_digits(&self, mut take: impl FnMut(&[u8])) {
        let (&top, rest) = self.limbs.split_last().unwrap_or((&0, &[]));
        take(&nine_digits(top)[DIGITS - 1 - top.max(1).ilog10() as usize..]);
        for &limb in rest.iter().rev() {
            take(&nine_digits(limb));
        }
    }
}

impl FromStr for BigInt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::from_text(text.as_bytes()).ok_or("not an integer")
    }
}

impl fmt::Display for BigInt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut digits = Vec::new();
        self.for_digits(|part| digits.extend_from_slice(part));
        f.pad_integral(!self.is_negative, "", &String::from_utf8_lossy(&digits))
    }
}

impl fmt::Debug for BigInt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Readable for BigInt {
    fn read(io: &mut Io) -> Self {
        let mut buffers = io.buffers();
        let token = buffers.long_token();
        assert!(!token.is_empty(), "expected BigInt, found end of input");
        match Self::from_text(token) {
            Some(number) => number,
            None => panic!(
                "expected BigInt, found {:?}",
                String::from_utf8_lossy(token)
            ),
        }
    }
}

impl Writable for BigInt {
    fn write_to(&self, io: &mut Io) {
        if self.is_negative {
            io.put(b"-");
        }
        self.for_digits(|part| io.put(part));
    }
}
