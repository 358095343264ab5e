//! What a kernel may ask of a vector. The x86 types may be used only under `dispatch!`.

/// A vector of `LANES` numbers, and nothing else.
pub(crate) trait Lanes: Copy {
    type Lane: Copy;
    const LANES: usize = std::mem::size_of::<Self>() / std::mem::size_of::<Self::Lane>();

    fn splat(value: Self::Lane) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// For integers, the low half of the product.
    fn times(self, other: Self) -> Self;

    /// The first `LANES` numbers of the slice.
    #[inline(always)]
    fn load(from: &[Self::Lane]) -> Self {
        // SAFETY: the slice is as large as the vector.
        unsafe { from[..Self::LANES].as_ptr().cast::<Self>().read_unaligned() }
    }

    #[inline(always)]
    fn flatten(vectors: &[Self]) -> &[Self::Lane] {
        // SAFETY: a vector is its lanes.
        unsafe { std::slice::from_raw_parts(vectors.as_ptr().cast(), vectors.len() * Self::LANES) }
    }
}

/// Wrapping `u32` lanes: 8 or 16.
pub(crate) trait IntLanes: Lanes<Lane = u32> {
    fn least(self, other: Self) -> Self;
    /// The high half of each product. The lanes of `factor` must be equal.
    fn times_high(self, factor: Self) -> Self;
    /// The low and high halves of the sums of `factors[i] * window[LANES - i + lane]`. The window
    /// has `2 * LANES + 1` numbers, of which the last is ignored.
    fn sliding_sum(window: &[u32], factors: &[u32]) -> (Self, Self);
}

/// `f64` lanes: 4 or 8.
pub(crate) trait FloatLanes: Lanes<Lane = f64> {
    /// `self * factor + term`, rounded once or twice.
    fn times_plus(self, factor: Self, term: Self) -> Self;
    /// `term - self * factor`, rounded once or twice.
    fn times_from(self, factor: Self, term: Self) -> Self;
    /// `term - self * factor`, rounded once.
    #[inline(always)]
    fn fused_from(self, factor: Self, term: Self) -> Self {
        self.times_from(factor, term)
    }
    /// The first `LANES` integers, which must be below 2^31.
    fn load_ints(from: &[u32]) -> Self;
    /// Stores `LANES` whole numbers, which must fit `i32`.
    fn store_ints(self, to: &mut [u32]);
}

/// Defines methods that are one intrinsic each.
#[cfg(target_arch = "x86_64")]
macro_rules! intrinsics {
    ($splat:ident; $($rest:tt)*) => {
        #[inline(always)]
        fn splat(value: Self::Lane) -> Self {
            unsafe { $splat(value as _) }
        }
        intrinsics!($($rest)*);
    };
    ($($method:ident($($operand:ident),*) = $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $method(self, $($operand: Self),*) -> Self {
            unsafe { $intrinsic(self, $($operand),*) }
        }
    )*};
}
#[cfg(target_arch = "x86_64")]
pub(super) use intrinsics;

/// Defines the methods that need 64-bit products, which x86 forms for the even lanes only.
/// `odd_down` copies the odd lanes to the even ones; `lows` and `highs` interleave halves.
#[cfg(target_arch = "x86_64")]
macro_rules! wide_products {
    ($mul:ident, $add:ident, $odd_down:ident, $lows:ident, $highs:ident) => {
        #[inline(always)]
        fn times_high(self, factor: Self) -> Self {
            unsafe { $highs($mul(self, factor), $mul($odd_down(self), factor)) }
        }

        #[inline(always)]
        fn sliding_sum(window: &[u32], factors: &[u32]) -> (Self, Self) {
            let (mut even, mut odd) = (Self::splat(0), Self::splat(0));
            let mut above = Self::load(&window[Self::LANES + 1..]);
            for i in 0..Self::LANES {
                let factor = Self::splat(factors[i]);
                odd = unsafe { $add(odd, $mul(above, factor)) };
                above = Self::load(&window[Self::LANES - i..]);
                even = unsafe { $add(even, $mul(above, factor)) };
            }
            ($lows(even, odd), $highs(even, odd))
        }
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use wide_products;

/// Defines the conversions between `f64` lanes and a vector of half the width.
#[cfg(target_arch = "x86_64")]
macro_rules! conversions {
    ($widen:ident, $narrow:ident) => {
        #[inline(always)]
        fn load_ints(from: &[u32]) -> Self {
            unsafe {
                $widen(std::ptr::read_unaligned(
                    from[..Self::LANES].as_ptr().cast(),
                ))
            }
        }

        #[inline(always)]
        fn store_ints(self, to: &mut [u32]) {
            unsafe {
                std::ptr::write_unaligned(to[..Self::LANES].as_mut_ptr().cast(), $narrow(self))
            }
        }
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use conversions;
