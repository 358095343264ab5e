//! Hints to the cache.

/// How many bytes ahead a loop asks for memory.
const DISTANCE: isize = 2 << 10;

/// Asks for the memory a little way after an item, which a loop will soon reach.
#[inline(always)]
pub fn prefetch<T: ?Sized>(item: &T) {
    prefetch_at(item, DISTANCE);
}

/// The same for a loop that runs backwards.
#[inline(always)]
pub fn prefetch_before<T: ?Sized>(item: &T) {
    prefetch_at(item, -DISTANCE);
}

#[inline(always)]
fn prefetch_at<T: ?Sized>(_item: &T, _distance: isize) {
    #[cfg(target_arch = "x86_64")]
    for line in 0..std::mem::size_of_val(_item).div_ceil(64) {
        use std::arch::x86_64::{_mm_prefetch, _MM_HINT_T0};
        let address = (_item as *const T).cast::<i8>().wrapping_offset(_distance);
        // SAFETY: a prefetch reads nothing and never faults, and every x86-64 processor has it.
        unsafe { _mm_prefetch(address.wrapping_add(64 * line), _MM_HINT_T0) };
    }
}
