//! Large allocations without a page fault for every 4 KiB, which would cost as much as a transform.

const PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;
/// More than the allocator puts before a vector.
const HEADER: usize = 64;

const MADVISE: usize = 28;
const MADV_HUGEPAGE: usize = 14;
const MADV_COLLAPSE: usize = 25;

/// A vector with room for `len` items, on as many huge pages as it fills, or `None` if it fills none.
/// A last page counts as filled when rounding up to it adds at most a twelfth to the vector.
pub fn allocate<T>(len: usize, with_room_for: fn(usize) -> Vec<T>) -> Option<Vec<T>> {
    let item = std::mem::size_of::<T>();
    let bytes = len.checked_mul(item).filter(|&bytes| bytes < 1 << 30)?;
    let filled = (bytes + bytes / 12) / HUGE_PAGE * HUGE_PAGE;
    if filled == 0 {
        return None;
    }
    let mut vector = with_room_for(len);
    // Memory that the allocator recycles is best left alone. A mapping of its own starts a page.
    if vector.as_ptr() as usize % PAGE < HEADER {
        // Linux aligns a mapping only if it is whole huge pages. It stays in place when it shrinks.
        let whole = (bytes + HEADER).next_multiple_of(HUGE_PAGE);
        vector.reserve_exact((whole - HEADER) / item - vector.len());
        if filled < whole {
            vector.shrink_to(len);
        }
    }

    let start = vector.as_ptr() as usize;
    advise(start, vector.capacity() * item, MADV_HUGEPAGE);
    // The header has already put a small page at the start.
    advise(start, HUGE_PAGE - PAGE, MADV_COLLAPSE);
    Some(vector)
}

/// It is only a hint: a kernel that lacks it returns an error, and nothing changes.
fn advise(start: usize, bytes: usize, advice: usize) {
    // SAFETY: neither advice alters what memory holds, and the call changes only the named registers.
    unsafe {
        std::arch::asm!(
            "syscall",
            inout("rax") MADVISE => _,
            in("rdi") start - start % PAGE,
            in("rsi") bytes + start % PAGE,
            in("rdx") advice,
            out("rcx") _,
            out("r11") _,
        );
    }
}
