//! The types that can be printed.

use super::decimal::{append_signed, append_unsigned};
use super::stream::Io;
use crate::modint::ModInt;
use std::collections::{BTreeSet, HashSet, VecDeque};

/// A type that [`Io::print`] can print. Implement it for your own.
///
/// ```
/// use library::io::{Io, Writable};
///
/// struct Vertex(usize);
///
/// impl Writable for Vertex {
///     fn write_to(&self, io: &mut Io) {
///         (self.0 + 1).write_to(io);
///     }
/// }
/// let mut output = Vec::new();
/// Io::over(std::io::empty(), &mut output).print([Vertex(0), Vertex(4)]);
/// assert_eq!(output, b"1 5\n");
/// ```
pub trait Writable {
    /// Prints the value, with nothing before or after it.
    fn write_to(&self, io: &mut Io);
}

macro_rules! writable {
    ($($T:ty)*, |$value:ident, $io:ident| $write:expr) => {$(
        impl Writable for $T {
            #[inline]
            fn write_to(&$value, $io: &mut Io) {
                $write;
            }
        }
    )*};
}
writable!(u8 u16 u32 u64 usize, |self, io| append_unsigned(&mut io.buffers().output, *self as _));
writable!(i8 i16 i32 i64 isize, |self, io| append_signed(&mut io.buffers().output, *self as _));
writable!(str String, |self, io| io.put(self.as_bytes()));
writable!(char, |self, io| self.encode_utf8(&mut [0; 4]).write_to(io));
writable!(u128 i128 f32 f64, |self, io| {
    std::io::Write::write_fmt(&mut io.buffers().output, format_args!("{self}")).unwrap()
});

impl<const M: u32> Writable for ModInt<M> {
    fn write_to(&self, io: &mut Io) {
        append_unsigned(&mut io.buffers().output, self.value().into());
    }
}

impl<T: Writable + ?Sized> Writable for &T {
    fn write_to(&self, io: &mut Io) {
        T::write_to(self, io);
    }
}

pub fn write_spaced(values: impl IntoIterator<Item = impl Writable>, io: &mut Io) {
    for (i, value) in values.into_iter().enumerate() {
        if i > 0 {
            io.put(b" ");
        }
        value.write_to(io);
    }
}

macro_rules! collections {
    ($($C:ty, [$($generic:tt)*])*) => {$(
        impl<T: Writable, $($generic)*> Writable for $C {
            fn write_to(&self, io: &mut Io) {
                write_spaced(self, io);
            }
        }
    )*};
}
collections!([T], [] [T; N], [const N: usize] Vec<T>, [] VecDeque<T>, [] BTreeSet<T>, [] HashSet<T, S>, [S]);

macro_rules! tuples {
    ($(($($T:ident $index:tt),+))*) => {$(
        impl<A: Writable, $($T: Writable),+> Writable for (A, $($T),+) {
            fn write_to(&self, io: &mut Io) {
                self.0.write_to(io);
                $(io.put(b" "); self.$index.write_to(io);)+
            }
        }
    )*};
}
tuples!((B 1) (B 1, C 2) (B 1, C 2, D 3) (B 1, C 2, D 3, E 4) (B 1, C 2, D 3, E 4, F 5));
