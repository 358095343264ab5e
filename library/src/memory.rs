//! Large allocations without a page fault for every 4 KiB, which would cost as much as a transform.

use std::{cell::RefCell, mem};

const HUGE_PAGE: usize = 2 << 20;
const MADV_HUGEPAGE: usize = 14;
const MADV_COLLAPSE: usize = 25;

/// An empty vector that is about to get `len` items.
///
/// With the allocator's header, a large one is whole huge pages, which Linux aligns. The header has
/// by then put a small page at the start, so that part is collapsed.
pub fn reserved<T>(len: usize) -> Vec<T> {
	let item = mem::size_of::<T>();
	let huge = (len.min(1 << 30) as u64 * item as u64 + (1 << 19)) >> 21;
	if !(1..512).contains(&huge) {
		return Vec::with_capacity(len);
	}
	let huge = huge as usize * HUGE_PAGE;
	let vector = Vec::with_capacity((huge + HUGE_PAGE - 64) / item);
	advise(vector.as_ptr() as usize, huge, MADV_HUGEPAGE);
	advise(vector.as_ptr() as usize, HUGE_PAGE, MADV_COLLAPSE);
	vector
}

/// Scratch words, aligned for any vector. They start with arbitrary values.
pub struct Buffer {
	words: Vec<u32>,
	skip: usize,
}

thread_local!(static SPARE: RefCell<Vec<Vec<u32>>> = RefCell::default());

impl Buffer {
	pub fn of(len: usize) -> Self {
		let align = if len < 1 << 18 { 16 } else { HUGE_PAGE / 4 };
		let fits = |words: &Vec<u32>| (len + align..4 * len).contains(&words.capacity());
		let mut words = SPARE.with_borrow_mut(Vec::pop).filter(fits).unwrap_or_else(|| vec![0; len + align]);
		let skip = (words.as_ptr() as usize / 4).wrapping_neg() % align;
		if align > 16 {
			advise(words.as_ptr() as usize + 4 * skip, 4 * len, MADV_HUGEPAGE);
		}
		words.resize(skip + len, 0);
		Self { words, skip }
	}

	/// The words as `T`. That must be a number or a vector of numbers, for which any bits are valid.
	pub fn view<T>(&self) -> &[T] {
		unsafe { self.words[self.skip..].align_to().1 }
	}

	/// As [`view`](Self::view).
	pub fn view_mut<T>(&mut self) -> &mut [T] {
		unsafe { self.words[self.skip..].align_to_mut().1 }
	}
}

impl Clone for Buffer {
	fn clone(&self) -> Self {
		let mut copy = Self::of(self.words.len() - self.skip);
		copy.view_mut::<u32>().copy_from_slice(self.view());
		copy
	}
}

impl Drop for Buffer {
	/// Keeps a few for the next product. `try_with` fails only while the thread ends.
	fn drop(&mut self) {
		let _ = SPARE.try_with(|spare| {
			if spare.borrow().len() < 6 && self.words.len() < 3 << 20 {
				spare.borrow_mut().push(mem::take(&mut self.words));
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
