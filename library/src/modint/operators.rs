//! Arithmetic, with a residue or any integer on the right.

use super::ModInt;
use std::{iter, ops::*};

macro_rules! operator {
    ($Op:ident $op:ident $Assign:ident $assign:ident |$a:ident, $b:ident| $result:expr) => {
        impl<const M: u32, T: Into<Self>> $Op<T> for ModInt<M> {
            type Output = Self;
            fn $op(self, other: T) -> Self {
                let ($a, $b): (Self, Self) = (self, other.into());
                $result
            }
        }
        impl<const M: u32, T: Into<Self>> $Assign<T> for ModInt<M> {
            fn $assign(&mut self, other: T) {
                *self = self.$op(other);
            }
        }
    };
}
operator!(Add add AddAssign add_assign |a, b| Self::wrap(a.0 + b.0));
operator!(Sub sub SubAssign sub_assign |a, b| Self::wrap(a.0 + Self::modulus() - b.0));
operator!(Mul mul MulAssign mul_assign |a, b| Self::reduce(a.0 as u64 * b.0 as u64));
operator!(Div div DivAssign div_assign |a, b| a.mul(b.inv()));

impl<const M: u32> Neg for ModInt<M> {
    type Output = Self;
    fn neg(self) -> Self {
        Self(0) - self
    }
}

impl<const M: u32, T: Into<Self>> iter::Sum<T> for ModInt<M> {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self(0), Self::add)
    }
}

impl<const M: u32, T: Into<Self>> iter::Product<T> for ModInt<M> {
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        factors.fold(Self::wrap(1), Self::mul)
    }
}
