//! Arithmetic, with a residue or any integer on either side.

use super::residue::ModInt;
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

macro_rules! operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $result:expr) => {
        impl<const M: u32, T: Into<Self>> $Op<T> for ModInt<M> {
            type Output = Self;

            #[track_caller]
            fn $op(self, other: T) -> Self {
                let ($a, $b): (Self, Self) = (self, other.into());
                $result
            }
        }

        impl<const M: u32, T: Into<ModInt<M>>> $Op<T> for &ModInt<M> {
            type Output = ModInt<M>;

            #[track_caller]
            fn $op(self, other: T) -> ModInt<M> {
                (*self).$op(other)
            }
        }

        impl<const M: u32, T: Into<Self>> $Assign<T> for ModInt<M> {
            #[track_caller]
            fn $assign(&mut self, other: T) {
                *self = self.$op(other);
            }
        }
    };
}
operator!(Add add, AddAssign add_assign, |a, b| Self::wrap(a.value() + b.value()));
operator!(Sub sub, SubAssign sub_assign, |a, b| Self::wrap(a.value() + Self::modulus() - b.value()));
operator!(Mul mul, MulAssign mul_assign, |a, b| a.times(b));
operator!(Div div, DivAssign div_assign, |a, b| a.times(b.inv()));

/// There is no form for `&ModInt`. An integer has only one operator for references, and programs
/// rely on that to infer the type of `x` in `for x in &io.read_vec(n) { sum = sum + x }`.
macro_rules! integer_on_the_left {
    ($Op:ident $op:ident) => {
        integer_on_the_left!($Op $op: u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
    };
    ($Op:ident $op:ident: $($Integer:ty)*) => {$(
        impl<const M: u32> $Op<ModInt<M>> for $Integer {
            type Output = ModInt<M>;

            #[track_caller]
            fn $op(self, residue: ModInt<M>) -> ModInt<M> {
                ModInt::from(self).$op(residue)
            }
        }
    )*};
}
integer_on_the_left!(Add add);
integer_on_the_left!(Sub sub);
integer_on_the_left!(Mul mul);
integer_on_the_left!(Div div);

impl<const M: u32> Neg for ModInt<M> {
    type Output = Self;

    fn neg(self) -> Self {
        Self::wrap(Self::modulus() - self.value())
    }
}

impl<const M: u32> Neg for &ModInt<M> {
    type Output = ModInt<M>;

    fn neg(self) -> ModInt<M> {
        -*self
    }
}

impl<const M: u32, T: Into<Self>> Sum<T> for ModInt<M> {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::default(), Self::add)
    }
}

impl<const M: u32, T: Into<Self>> Product<T> for ModInt<M> {
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        factors.fold(Self::wrap(1), Self::mul)
    }
}
