//! The types that can be read.

use super::digits::split_integer;
use super::stream::{Buffers, Io};
use crate::modint::ModInt;
use std::str::{self, FromStr};

/// A type that [`Io::read`] can read. Implement it for your own.
///
/// ```
/// use library::io::{Io, Readable};
///
/// struct Vertex(usize);
///
/// impl Readable for Vertex {
///     fn read(io: &mut Io) -> Self {
///         Vertex(io.read::<usize>() - 1)
///     }
/// }
/// let Vertex(first) = Io::over("1".as_bytes(), std::io::sink()).read();
/// assert_eq!(first, 0);
/// ```
pub trait Readable: Sized {
    /// Whether `read` gives `try_from` of a token of digits, so that vector code may do its work.
    #[doc(hidden)]
    const READS_AS_TRY_FROM_U64: bool = false;

    /// Reads one value, or panics with what was expected.
    #[track_caller]
    fn read(io: &mut Io) -> Self;
}

/// The next token, by `str::parse`. ASCII is much quicker to recognize than UTF-8.
#[track_caller]
fn parse<T: FromStr>(buffers: &mut Buffers) -> T {
    let (token, name) = (buffers.token(), std::any::type_name::<T>());
    assert!(!token.is_empty(), "expected {name}, found end of input");
    let text = match token.is_ascii() {
        // SAFETY: ASCII is UTF-8.
        true => Ok(unsafe { str::from_utf8_unchecked(token) }),
        false => str::from_utf8(token),
    };
    if let Ok(Ok(value)) = text.map(str::parse) {
        return value;
    }
    let token = String::from_utf8_lossy(token);
    panic!("expected {name}, found {token:?}")
}

/// The next token, the quick way if it is a usual integer whose size and sign `convert` accepts.
#[inline]
#[track_caller]
fn integer<T: FromStr>(io: &mut Io, signed: bool, convert: fn(u64, i8) -> Option<T>) -> T {
    let buffers = &mut *io.buffers();
    if let Some((size, sign, rest)) = split_integer(buffers.input.unread(), signed) {
        if let Some(value) = convert(size, sign) {
            buffers.input.start = buffers.input.end - rest.len();
            return value;
        }
    }
    parse(buffers)
}

macro_rules! integers {
    ($($T:ty)*) => {$(
        impl Readable for $T {
            const READS_AS_TRY_FROM_U64: bool = true;

            #[inline]
            fn read(io: &mut Io) -> Self {
                integer(io, Self::MIN != 0, |n, sign| Some(Self::try_from(n).ok()? * sign as Self))
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl<const M: u32> Readable for ModInt<M> {
    const READS_AS_TRY_FROM_U64: bool = true;

    #[inline]
    fn read(io: &mut Io) -> Self {
        integer(io, false, |size, _| Some(Self::reduce(size)))
    }
}

macro_rules! parsed {
    ($($T:ty)*) => {$(
        impl Readable for $T {
            fn read(io: &mut Io) -> Self {
                parse(&mut io.buffers())
            }
        }
    )*};
}
parsed!(f32 f64 char String);

/// It uses a loop, as a panic inside a closure would not name the solution's line.
impl<T: Readable, const N: usize> Readable for [T; N] {
    fn read(io: &mut Io) -> Self {
        let mut values = [(); N].map(|()| None);
        for value in &mut values {
            *value = Some(T::read(io));
        }
        values.map(Option::unwrap)
    }
}

macro_rules! tuples {
    ($(($($T:ident)+))*) => {$(
        impl<$($T: Readable),+> Readable for ($($T,)+) {
            fn read(io: &mut Io) -> Self {
                ($($T::read(io),)+)
            }
        }
    )*};
}
tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F));
