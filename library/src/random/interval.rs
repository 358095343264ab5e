//! The ranges that [`Random::range`](super::Random::range) takes.

use std::ops::{Range, RangeInclusive};

/// `a..b` or `a..=b`, of integers of up to 64 bits. Users cannot name it, so it is free to change.
pub trait Interval<T> {
    /// The first value, and how many there are. Panics if there are none.
    #[track_caller]
    fn span(&self) -> (i128, u128);
}

/// An integer type of up to 64 bits.
pub trait Narrow: Copy {
    fn widen(self) -> i128;
    fn narrow(value: i128) -> Self;
}

macro_rules! narrow {
    ($($T:ty)*) => {$(
        impl Narrow for $T {
            fn widen(self) -> i128 {
                self as i128
            }

            fn narrow(value: i128) -> Self {
                value as Self
            }
        }
    )*};
}
narrow!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl<T: Narrow> Interval<T> for Range<T> {
    fn span(&self) -> (i128, u128) {
        let (start, end) = (self.start.widen(), self.end.widen());
        assert!(start < end, "the range {start}..{end} is empty");
        (start, start.abs_diff(end))
    }
}

impl<T: Narrow> Interval<T> for RangeInclusive<T> {
    fn span(&self) -> (i128, u128) {
        let (start, end) = (self.start().widen(), self.end().widen());
        assert!(start <= end, "the range {start}..={end} is empty");
        (start, start.abs_diff(end) + 1)
    }
}
