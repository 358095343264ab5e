//! The types that can be read.

use super::Io;
use crate::modint::ModInt;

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
pub trait Readable: Sized + 'static {
	/// Reads one value, or panics with what was expected.
	fn read(io: &mut Io) -> Self;

	/// What a token of up to 15 digits reads as, if that is known: the fast path of `read_vec`.
	/// Overriding it for each integer would cost bytes in bundles that read no vector.
	#[doc(hidden)]
	#[inline]
	fn from_integer(value: u64) -> Option<Self> {
		let mut result = None;
		macro_rules! try_as {
			($($T:ty)*) => {$(
				if let Some(slot) = <dyn std::any::Any>::downcast_mut::<Option<$T>>(&mut result) {
					*slot = <$T>::try_from(value).ok();
				}
			)*};
		}
		try_as!(u8 u16 u32 u64 usize i32 i64);
		result
	}
}

fn parse<T: std::str::FromStr>(token: &[u8]) -> T {
	let parsed = std::str::from_utf8(token).ok().filter(|t| !t.is_empty());
	parsed.and_then(|t| t.parse().ok()).unwrap_or_else(|| {
		let name = std::any::type_name::<T>();
		assert!(!token.is_empty(), "expected {name}, found end of input");
		panic!("expected {name}, found {:?}", String::from_utf8_lossy(token))
	})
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

	fn from_integer(value: u64) -> Option<Self> {
		Some(Self::reduce(value))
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
