//! Safe views of memory as another type.

use std::mem::{align_of, size_of, size_of_val};

/// Numbers, and arrays and vectors of them.
///
/// # Safety
///
/// The type must have no padding, and any bits must be a valid value of it.
pub unsafe trait Plain: Copy {}

// SAFETY: any 32 bits are a `u32`.
unsafe impl Plain for u32 {}
// SAFETY: any 64 bits are an `f64`.
unsafe impl Plain for f64 {}
// SAFETY: an array is its items, with nothing between them.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

/// As many `U` as the items hold. Panics unless they are aligned for `U`.
#[inline(always)]
pub fn cast<T: Plain, U: Plain>(items: &[T]) -> &[U] {
    let len = cast_len::<T, U>(items);
    // SAFETY: the result is aligned and lies within `items`, whose bits are valid for any `Plain`.
    unsafe { std::slice::from_raw_parts(items.as_ptr().cast(), len) }
}

/// As [`cast`].
#[inline(always)]
pub fn cast_mut<T: Plain, U: Plain>(items: &mut [T]) -> &mut [U] {
    let len = cast_len::<T, U>(items);
    // SAFETY: as in `cast`, and whatever is written is a valid `T` too.
    unsafe { std::slice::from_raw_parts_mut(items.as_mut_ptr().cast(), len) }
}

#[inline(always)]
fn cast_len<T, U>(items: &[T]) -> usize {
    assert!(align_of::<T>() >= align_of::<U>() || items.as_ptr() as usize % align_of::<U>() == 0);
    size_of_val(items) / size_of::<U>()
}
