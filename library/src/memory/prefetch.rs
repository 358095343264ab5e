//! A hint to the cache.

/// Asks for the memory a little way after an item, which a loop will soon reach.
#[inline(always)]
pub fn prefetch<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    for line in 0..std::mem::size_of::<T>().div_ceil(64) {
        use std::arch::x86_64::{_mm_prefetch, _MM_HINT_T0};
        const DISTANCE: usize = 2 << 10;
        let address = (_item as *const T).cast::<i8>();
        // SAFETY: a prefetch reads nothing and never faults, and every x86-64 processor has it.
        unsafe { _mm_prefetch(address.wrapping_add(DISTANCE + 64 * line), _MM_HINT_T0) };
    }
}
