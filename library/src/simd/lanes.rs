//! What a kernel may ask of a vector. The x86 types may be used only under `dispatch!`.

/// A vector of `LANES` numbers, and nothing else.
pub trait Lanes: Copy {
    type Lane: Copy;
    const LANES: usize = std::mem::size_of::<Self>() / std::mem::size_of::<Self::Lane>();

    fn splat(value: Self::Lane) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// For integers, the low half of the product.
    fn times(self, other: Self) -> Self;

    /// Compiles `kernel` once, however many callers it has, which shortens a bundle's compile time.
    #[inline(never)]
    fn apart(kernel: impl FnOnce()) {
        kernel()
    }

    /// The first `LANES` numbers of the slice, which are as large as the vector.
    #[inline(always)]
    fn load(from: &[Self::Lane]) -> Self {
        unsafe { from[..Self::LANES].as_ptr().cast::<Self>().read_unaligned() }
    }

    /// Sound because a vector is its lanes.
    fn flatten(vectors: &[Self]) -> &[Self::Lane] {
        unsafe { std::slice::from_raw_parts(vectors.as_ptr().cast(), vectors.len() * Self::LANES) }
    }
}

/// Wrapping `u32` lanes: 8 or 16.
pub trait IntLanes: Lanes<Lane = u32> {
    fn least(self, other: Self) -> Self;
    /// The high half of each product. The lanes of `factor` must be equal.
    fn times_high(self, factor: Self) -> Self;
    /// The low and high halves of the sums of `factors[i] * window[LANES - i + lane]`. The window
    /// has `2 * LANES + 1` numbers, of which the last is ignored.
    fn sliding_sum(window: &[u32], factors: &[u32]) -> (Self, Self);
}

/// `f64` lanes: 4 or 8.
pub trait FloatLanes: Lanes<Lane = f64> {
    fn most(self, other: Self) -> Self;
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
    fn from_ints(ints: &[u32]) -> Self;
}
