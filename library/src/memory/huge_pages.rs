//! Large allocations without a page fault for every 4 KiB, which would cost as much as a transform.

const PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;
/// More than the allocator puts before a vector.
const HEADER: usize = 64;

const MADVISE: usize = 28;
const MADV_HUGEPAGE: usize = 14;
const MADV_POPULATE_WRITE: usize = 23;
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
    // The header has put a small page at the start, and the move a table for them at the end.
    for page in [start, start + filled - HUGE_PAGE] {
        advise(page, 1, MADV_POPULATE_WRITE);
        advise(page, HUGE_PAGE - PAGE, MADV_COLLAPSE);
    }
    Some(vector)
}

/// It is only a hint: a kernel that lacks it returns an error, and nothing changes.
fn advise(start: usize, bytes: usize, advice: usize) {
    // SAFETY: no advice alters what memory holds, and the call changes only the named registers.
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

#[cfg(test)]
mod tests {
    use crate::memory::{reserved, zeroed};
    use std::process::Command;

    const VECTORS: usize = 12;

    /// The process's resident and reserved bytes.
    fn memory() -> [usize; 2] {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        ["VmRSS:", "VmSize:"].map(|key| {
            let line = status.lines().find_map(|line| line.strip_prefix(key));
            let kib = line.unwrap().trim_end_matches("kB").trim();
            kib.parse::<usize>().unwrap() << 10
        })
    }

    fn check_cost(len: usize) {
        let before = memory();
        let filled = |index: usize| {
            let mut vector: Vec<u32> = [reserved, zeroed][index % 2](len);
            assert!(vector.capacity() >= len && vector.iter().all(|&word| word == 0));
            assert_eq!(vector.len(), len * (index % 2));
            vector.clear();
            vector.resize(len, 1);
            vector
        };
        let _vectors: Vec<_> = std::hint::black_box((0..VECTORS).map(filled).collect());
        let allowed = VECTORS * 4 * len * 11 / 10 + 4_000_000;
        for (before, after) in before.into_iter().zip(memory()) {
            assert!(after - before <= allowed, "{before} bytes became {after}");
        }
    }

    /// Other tests would disturb the count, so each length gets a process of its own.
    #[test]
    fn huge_pages_cost_at_most_a_tenth_and_four_megabytes() {
        if let Ok(len) = std::env::var("VECTOR_LEN") {
            return check_cost(len.parse().unwrap());
        }
        for len in [
            270_000,
            480_000,
            490_000,
            1 << 19,
            530_000,
            800_000,
            970_000,
            1_100_000,
        ] {
            let output = Command::new(std::env::current_exe().unwrap())
                .arg("huge_pages_cost")
                .env("VECTOR_LEN", len.to_string())
                .output()
                .unwrap();
            let report = String::from_utf8_lossy(&output.stdout);
            assert!(report.contains("ok. 1 passed"), "{len} words: {report}");
        }
    }
}
