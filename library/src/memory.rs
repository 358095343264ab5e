//! Large allocations without a page fault for every 4 KiB, which would cost as much as a transform.

use std::cell::RefCell;

const HUGE_PAGE: usize = 2 << 20;
const MADV_HUGEPAGE: usize = 14;
const MADV_COLLAPSE: usize = 25;

/// An empty vector that is about to get `len` items.
pub(crate) fn reserved<T>(len: usize) -> Vec<T> {
    let item = std::mem::size_of::<T>();
    let huge = len.saturating_mul(item).saturating_add(HUGE_PAGE / 4) / HUGE_PAGE * HUGE_PAGE;
    if !(1..1 << 30).contains(&huge) {
        return Vec::with_capacity(len);
    }
    // With the allocator's header this is whole huge pages, which Linux aligns. The header has
    // already put a small page at the start.
    let vector = Vec::with_capacity((huge + HUGE_PAGE - 64) / item);
    advise(vector.as_ptr() as usize, huge, MADV_HUGEPAGE);
    advise(vector.as_ptr() as usize, HUGE_PAGE, MADV_COLLAPSE);
    vector
}

/// Scratch words, aligned for any vector. They start with arbitrary values.
pub(crate) struct Buffer {
    words: Vec<u32>,
    skip: usize,
    len: usize,
}

thread_local!(static SPARE: RefCell<Vec<(Vec<u32>, usize)>> = const { RefCell::new(Vec::new()) });

impl Buffer {
    pub(crate) fn of(len: usize) -> Self {
        let spare = SPARE.with_borrow_mut(Vec::pop);
        let spare = spare.filter(|(words, skip)| (len..4 * len).contains(&(words.len() - skip)));
        let (words, skip) = spare.unwrap_or_else(|| {
            let align = if len >= 1 << 18 { HUGE_PAGE } else { 64 };
            let words = vec![0; len + align / 4];
            let skip = (words.as_ptr() as usize).wrapping_neg() % align / 4;
            if align == HUGE_PAGE {
                advise(words[skip..].as_ptr() as usize, 4 * len, MADV_HUGEPAGE);
            }
            (words, skip)
        });
        Self { words, skip, len }
    }

    /// The words as `T`, which must be a number or a vector of numbers.
    pub(crate) fn view<T: Copy>(&self) -> &[T] {
        // SAFETY: any bits are a valid number.
        unsafe { self.words[self.skip..][..self.len].align_to().1 }
    }

    pub(crate) fn view_mut<T: Copy>(&mut self) -> &mut [T] {
        // SAFETY: any bits are a valid number.
        unsafe { self.words[self.skip..][..self.len].align_to_mut().1 }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // A few stay for the next product. That fails only while the thread ends.
        let _ = SPARE.try_with(|spare| {
            if spare.borrow().len() < 6 && self.len <= 1 << 21 {
                let words = std::mem::take(&mut self.words);
                spare.borrow_mut().push((words, self.skip));
            }
        });
    }
}

/// Only a hint: a kernel that lacks it returns an error, and nothing changes.
#[allow(unused_variables)]
fn advise(start: usize, bytes: usize, advice: usize) {
    // SAFETY: this is `madvise` on pages that we own, and neither advice alters their contents.
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    unsafe {
        std::arch::asm!(
            "syscall",
            inout("rax") 28usize => _,
            in("rdi") start & !4095,
            in("rsi") bytes,
            in("rdx") advice,
            out("rcx") _,
            out("r11") _,
        );
    }
}
