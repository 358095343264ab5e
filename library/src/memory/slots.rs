//! Scratch space on the stack.

use std::mem::MaybeUninit;

/// Fills the slots with the item for each index, which spares clearing them first.
#[inline(always)]
pub fn initialize<T>(slots: &mut [MaybeUninit<T>], item: impl Fn(usize) -> T) -> &mut [T] {
    for (index, slot) in slots.iter_mut().enumerate() {
        slot.write(item(index));
    }
    // SAFETY: every slot now holds a `T`, which has the layout of `MaybeUninit<T>`.
    unsafe { std::slice::from_raw_parts_mut(slots.as_mut_ptr().cast(), slots.len()) }
}
