//! Two vectors as one. Each step of a long calculation then has a second one beside it that does not
//! wait for it, which keeps the processor busy.

use super::lanes::{FloatLanes, Lanes, ModularLanes};
use crate::memory::Plain;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Twin<V>(pub V, pub V);

/// Defines methods that call the same method on each vector.
macro_rules! on_both {
    ($($method:ident($($operand:ident),*)),*) => {$(
        #[inline(always)]
        fn $method(self, $($operand: Self),*) -> Self {
            Self(self.0.$method($($operand.0),*), self.1.$method($($operand.1),*))
        }
    )*};
}

// SAFETY: two fields of one plain type leave no padding.
unsafe impl<V: Plain> Plain for Twin<V> {}

// SAFETY: it is two vectors, and has the lanes of both.
unsafe impl<V: Lanes> Lanes for Twin<V> {
    type Lane = V::Lane;

    #[inline(always)]
    fn splat(value: V::Lane) -> Self {
        Self(V::splat(value), V::splat(value))
    }

    #[inline(always)]
    fn compiled<T>(body: impl FnOnce() -> T) -> T {
        V::compiled(body)
    }
}

impl<V: Lanes> Add for Twin<V> {
    type Output = Self;
    on_both!(add(other));
}

impl<V: Lanes> Sub for Twin<V> {
    type Output = Self;
    on_both!(sub(other));
}

impl<V: Lanes> Mul for Twin<V> {
    type Output = Self;
    on_both!(mul(other));
}

impl<V: ModularLanes> ModularLanes for Twin<V> {
    on_both!(min(other), mul_high(factor));
}

impl<V: FloatLanes> FloatLanes for Twin<V> {
    const FUSES: bool = V::FUSES;

    on_both!(max(other), reflect(other));
    on_both!(add_product(x, y), sub_product(x, y));
    on_both!(sub_product_fused(x, y));

    #[inline(always)]
    fn from_ints(ints: &[u32]) -> Self {
        Self(V::from_ints(ints), V::from_ints(&ints[V::LANES..]))
    }
}
