//! The types that can be read.

use super::Io;
use crate::modint::ModInt;
use std::str;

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
    /// Reads one value, or panics with what was expected.
    #[track_caller]
    fn read(io: &mut Io) -> Self;
}

/// ASCII is UTF-8, and much quicker to recognize.
#[track_caller]
fn parse<T: str::FromStr>(token: &[u8]) -> T {
    let text = if token.is_ascii() {
        Ok(unsafe { str::from_utf8_unchecked(token) })
    } else {
        str::from_utf8(token)
    };
    let name = std::any::type_name::<T>();
    assert!(!token.is_empty(), "expected {name}, found end of input");
    match text.map(str::parse) {
        Ok(Ok(value)) => value,
        _ => panic!(
            "expected {name}, found {:?}",
            String::from_utf8_lossy(token)
        ),
    }
}

macro_rules! parsed {
	($($T:ty)*) => {$(
		impl Readable for $T {
			fn read(io: &mut Io) -> Self {
				parse(io.token())
			}
		}
	)*};
}
parsed!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 char String);

impl<const M: u32> Readable for ModInt<M> {
    fn read(io: &mut Io) -> Self {
        parse(io.token())
    }
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    fn read(io: &mut Io) -> Self {
        std::array::from_fn(|_| io.read())
    }
}

macro_rules! tuples {
	($($($T:ident)+,)*) => {$(
		impl<$($T: Readable),+> Readable for ($($T,)+) {
			fn read(io: &mut Io) -> Self {
				($($T::read(io),)+)
			}
		}
	)*};
}
tuples!(A B, A B C, A B C D, A B C D E, A B C D E F,);
