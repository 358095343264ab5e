//! Arithmetic, with a big integer or any other on the right.

use super::value::BigInt;
use std::iter::{Product, Sum};
use std::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

macro_rules! operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $result:expr) => {
        impl<T: Into<Self>> $Op<T> for BigInt {
            type Output = Self;

            #[track_caller]
            fn $op(self, other: T) -> Self {
                let ($a, $b): (Self, Self) = (self, other.into());
                $result
            }
        }

        impl<T: Into<BigInt>> $Op<T> for &BigInt {
            type Output = BigInt;

            #[track_caller]
            fn $op(self, other: T) -> BigInt {
                self.clone().$op(other)
            }
        }

        impl<T: Into<Self>> $Assign<T> for BigInt {
            #[track_caller]
            fn $assign(&mut self, other: T) {
                *self = std::mem::take(self).$op(other);
            }
        }
    };
}
operator!(Add add, AddAssign add_assign, |a, b| a.plus(b));
operator!(Sub sub, SubAssign sub_assign, |a, b| a.plus(-b));
operator!(Mul mul, MulAssign mul_assign, |a, b| a.times(&b));
operator!(Div div, DivAssign div_assign, |a, b| a.div_rem(&b).0);
operator!(Rem rem, RemAssign rem_assign, |a, b| a.div_rem(&b).1);

impl Neg for BigInt {
    type Output = Self;

    fn neg(self) -> Self {
        Self::from_limbs(!self.is_negative, self.limbs)
    }
}

impl Neg for &BigInt {
    type Output = BigInt;

    fn neg(self) -> BigInt {
        -self.clone()
    }
}

impl<T: Into<Self>> Sum<T> for BigInt {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::default(), Self::add)
    }
}

/// It multiplies numbers of like size, so n digits in all cost O(n log^2 n).
impl<T: Into<Self>> Product<T> for BigInt {
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        let mut parts: Vec<Self> = Vec::new();
        for mut part in factors.map(Into::<Self>::into) {
            while parts
                .last()
                .is_some_and(|last| last.limbs.len() <= 2 * part.limbs.len())
            {
                part *= parts.pop().unwrap();
            }
            parts.push(part);
        }
        parts.into_iter().rfold(Self::from(1u64), Self::mul)
    }
}
