//! Each thread's last few large buffers, kept because fresh pages are slow to get.

use std::{cell::RefCell, ops::Range};

const MAX_COUNT: usize = 6;
/// In words. The allocator recycles shorter buffers well, and longer ones would hold too much.
const LENGTHS: Range<usize> = 1 << 13..3 << 20;

thread_local!(static SPARE: RefCell<Vec<Vec<u32>>> = const { RefCell::new(Vec::new()) });

/// A vector of exactly `len` words, if one was kept.
pub fn take(len: usize) -> Option<Vec<u32>> {
    SPARE.with_borrow_mut(|spare| {
        let index = spare.iter().position(|words| words.len() == len)?;
        Some(spare.remove(index))
    })
}

pub fn keep(words: Vec<u32>) {
    if LENGTHS.contains(&words.len()) {
        // This fails only while the thread ends.
        let _ = SPARE.try_with(|spare| {
            let mut spare = spare.borrow_mut();
            spare.truncate(MAX_COUNT - 1);
            spare.insert(0, words);
        });
    }
}
