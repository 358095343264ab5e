//! Each thread's last few buffers, kept because fresh memory is slow to get and to clear.

use std::cell::RefCell;

/// How many short buffers are kept, and how many long ones.
const MAX_COUNT: usize = 6;
/// In words. Short buffers come and go often, and must not push the long ones out.
const LONG: usize = 1 << 15;
const TOO_LONG: usize = 3 << 20;

thread_local!(static SPARE: RefCell<[Vec<Vec<u32>>; 2]> = RefCell::default());

/// A vector of exactly `len` words, if one was kept.
pub fn take(len: usize) -> Option<Vec<u32>> {
    SPARE.with_borrow_mut(|spare| {
        let kept = &mut spare[usize::from(len >= LONG)];
        let index = kept.iter().rposition(|words| words.len() == len)?;
        Some(kept.remove(index))
    })
}

pub fn keep(words: Vec<u32>) {
    if (1..TOO_LONG).contains(&words.len()) {
        // This fails only while the thread ends.
        let _ = SPARE.try_with(|spare| {
            let kept = &mut spare.borrow_mut()[usize::from(words.len() >= LONG)];
            if kept.len() == MAX_COUNT {
                kept.remove(0);
            }
            kept.push(words);
        });
    }
}
