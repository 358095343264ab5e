//! The types that [`Io::print_integers`](super::Io::print_integers) takes.

use super::writable::Writable;
use crate::modint::ModInt;
use std::borrow::Cow;

/// Any integer type or residue. Users cannot name it, so it is free to change.
pub trait Integer: Writable + Sized {
    /// The values as `u32`, if all fit.
    fn as_words(values: &[Self]) -> Option<Cow<'_, [u32]>>;
}

macro_rules! narrowed {
    ($($T:ty)*) => {$(
        impl Integer for $T {
            fn as_words(values: &[Self]) -> Option<Cow<'_, [u32]>> {
                let fits = u32::try_from(values.iter().fold(0, |bits, x| bits | x)).is_ok();
                fits.then(|| values.iter().map(|&x| x as u32).collect())
            }
        }
    )*};
}
narrowed!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl<const M: u32> Integer for ModInt<M> {
    fn as_words(values: &[Self]) -> Option<Cow<'_, [u32]>> {
        Some(Self::as_values(values).into())
    }
}
