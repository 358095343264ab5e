//! What a kernel may ask of a vector.

use crate::memory::{cast, cast_mut, Plain};
use std::mem::size_of;
use std::ops::{Add, Mul, Sub};

/// Something that is written once for the integer vectors of every instruction set.
pub trait WithInts {
    type Output;

    fn with<V: IntLanes>() -> Self::Output;
}

/// The same for floats. It is a trait of its own, so that a program without MTT needs no floats.
pub trait WithFloats {
    type Output;

    fn with<V: FloatLanes>() -> Self::Output;
}

/// A vector of numbers. Its operators work lane by lane, and wrap on integers.
///
/// # Safety
///
/// The size of the type must be that of `LANES` lanes.
pub unsafe trait Lanes:
    Plain + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    type Lane: Plain;
    const LANES: usize = size_of::<Self>() / size_of::<Self::Lane>();

    fn splat(value: Self::Lane) -> Self;

    /// Runs `body`, compiled with this vector's instructions. Only inlined code gets them, so
    /// the closure, and all that it calls on vectors, must be `#[inline(always)]` to be fast.
    fn compiled<T>(body: impl FnOnce() -> T) -> T;

    /// The numbers from `start` on.
    #[inline(always)]
    fn load(from: &[Self::Lane], start: usize) -> Self {
        let lanes = &from[start..start + Self::LANES];
        // SAFETY: the lanes are as large as a vector, for which any bits are valid.
        unsafe { lanes.as_ptr().cast::<Self>().read_unaligned() }
    }

    #[inline(always)]
    fn store(self, to: &mut [Self::Lane], start: usize) {
        to[start..start + Self::LANES].copy_from_slice(self.lanes());
    }

    #[inline(always)]
    fn lanes(&self) -> &[Self::Lane] {
        cast(std::slice::from_ref(self))
    }
}

/// Lanes of `u32`, with what modular arithmetic needs.
pub trait ModularLanes: Lanes<Lane = u32> {
    fn min(self, other: Self) -> Self;
    /// The high half of each product. The lanes of `factor` must be equal.
    fn mul_high(self, factor: Self) -> Self;
}

/// One register, of 8 or 16 lanes of `u32`.
pub trait IntLanes: ModularLanes {
    /// The vector for long loops: this one, or a twin of it.
    type Bulk: ModularLanes;
    /// Half as many lanes of `u64`.
    type Wide: Copy;

    /// The whole products of the even lanes.
    fn even_products(self, other: Self) -> Self::Wide;
    fn add_wide(x: Self::Wide, y: Self::Wide) -> Self::Wide;
    /// The low halves, in the even lanes. The odd lanes are arbitrary.
    fn low_halves(wide: Self::Wide) -> Self;
    /// Takes `bound * 2^32` from each lane that is at least that. The even lanes of `bounds` must be
    /// 0, and the odd ones `bound`.
    fn shrink_wide(wide: Self::Wide, bounds: Self) -> Self::Wide;
    /// Each low half, as a high half.
    fn raise(wide: Self::Wide) -> Self::Wide;
    /// The high halves of `even` in the even lanes, and those of `odd` in the odd lanes.
    fn high_halves(even: Self::Wide, odd: Self::Wide) -> Self;
}

/// Lanes of `f64`.
pub trait FloatLanes: Lanes<Lane = f64> {
    /// Whether a product and a sum take one instruction.
    const FUSES: bool = true;

    fn max(self, other: Self) -> Self;
    /// `self + x * y`, rounded once or twice.
    fn add_product(self, x: Self, y: Self) -> Self;
    /// `self - x * y`, rounded once or twice.
    fn sub_product(self, x: Self, y: Self) -> Self;
    /// `self - x * y`, rounded once.
    fn sub_product_fused(self, x: Self, y: Self) -> Self;
    /// `2 * self - other`, rounded once.
    fn reflect(self, other: Self) -> Self;
    /// The first `LANES` integers, which must be below 2^31.
    fn from_ints(ints: &[u32]) -> Self;

    /// The lanes from `start` on, of two vectors side by side. `start` is from 1 to `LANES`.
    #[inline(always)]
    fn slice_of(pair: [Self; 2], start: usize) -> Self {
        let mut slice = pair[0];
        for (index, lane) in cast_mut(std::slice::from_mut(&mut slice))
            .iter_mut()
            .enumerate()
        {
            let from = start + index;
            *lane = pair[from / Self::LANES].lanes()[from % Self::LANES];
        }
        slice
    }
}
