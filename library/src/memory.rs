//! Large allocations without a page fault for every 4 KiB, which would cost as much as a transform.

use std::{cell::RefCell, mem};

const HUGE_PAGE: usize = 2 << 20;
const MADV_HUGEPAGE: usize = 14;
const MADV_COLLAPSE: usize = 25;

/// An empty vector that is about to get `len` items.
pub fn reserved<T>(len: usize) -> Vec<T> {
    on_huge_pages(len, Vec::with_capacity)
}

/// With the allocator's header, a large vector is whole huge pages, which Linux aligns. The header has
/// by then put a small page at the start, so that part is collapsed.
fn on_huge_pages<T>(len: usize, allocate: fn(usize) -> Vec<T>) -> Vec<T> {
    let item = mem::size_of::<T>();
    let huge = (len.min(1 << 30) as u64 * item as u64 + (1 << 20)) >> 21;
    if !(1..512).contains(&huge) {
        return allocate(len);
    }
    let huge = huge as usize * HUGE_PAGE;
    let vector = allocate((huge + HUGE_PAGE - 64) / item);
    advise(vector.as_ptr() as usize, huge, MADV_HUGEPAGE);
    advise(vector.as_ptr() as usize, HUGE_PAGE, MADV_COLLAPSE);
    vector
}

thread_local!(static SPARE: RefCell<Vec<Vec<u32>>> = RefCell::default());

/// `len` words and one vector's more, with arbitrary values.
pub fn scratch(len: usize) -> Vec<u32> {
    let spare = SPARE.with_borrow_mut(|spare| {
        Some(spare.remove(spare.iter().position(|it| it.len() == len + 16)?))
    });
    let mut words = spare.unwrap_or_else(|| on_huge_pages(len + 16, |len| vec![0; len]));
    words.truncate(len + 16);
    words
}

/// The first `len` words, to keep. Reallocating for a few spare ones would slow short products.
pub fn trimmed(mut words: Vec<u32>, len: usize) -> Vec<u32> {
    words.truncate(len);
    words.shrink_to(len + 64);
    words
}

/// Scratch words, aligned for any vector.
pub struct Buffer {
    pub words: Vec<u32>,
    pub span: std::ops::Range<usize>,
}

impl Buffer {
    pub fn of(len: usize) -> Self {
        let words = scratch(len);
        let skip = (words.as_ptr() as usize / 4).wrapping_neg() % 16;
        Self {
            words,
            span: skip..skip + len,
        }
    }

    /// The words as `T`. That must be a number or a vector of numbers, for which any bits are valid.
    pub fn view<T>(&self) -> &[T] {
        unsafe { self.words[self.span.clone()].align_to().1 }
    }

    /// As [`view`](Self::view).
    pub fn view_mut<T>(&mut self) -> &mut [T] {
        unsafe { self.words[self.span.clone()].align_to_mut().1 }
    }
}

impl Drop for Buffer {
    /// Keeps the last few for the next product. `try_with` fails only while the thread ends.
    fn drop(&mut self) {
        let _ = SPARE.try_with(|spare| {
            if (1..3 << 20).contains(&self.words.len()) {
                spare.borrow_mut().truncate(5);
                spare.borrow_mut().insert(0, mem::take(&mut self.words));
            }
        });
    }
}

/// Linux's `madvise`, on pages that we own. It is safe because neither advice alters their contents.
/// It is only a hint: a kernel that lacks it returns an error, and nothing changes.
fn advise(_start: usize, _bytes: usize, _advice: usize) {
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    unsafe {
        std::arch::asm!(
            "syscall", inout("rax") 28usize => _, in("rdi") _start & !4095, in("rsi") _bytes,
            in("rdx") _advice, out("rcx") _, out("r11") _,
        );
    }
}
