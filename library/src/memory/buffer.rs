//! Scratch memory that is aligned for any vector.

use super::allocation::zeroed;
use super::plain::{cast, cast_mut, Plain};

/// Words whose values are arbitrary until they are written.
pub struct Buffer {
    words: Vec<u32>,
    skipped: usize,
}

impl Buffer {
    /// The alignment in words. Fewer than these are skipped.
    pub const ALIGNMENT: usize = 16;

    pub fn new(len: usize) -> Self {
        let padded = len + Self::ALIGNMENT;
        #[cfg(feature = "tuning")]
        let words = super::spare::take(padded).unwrap_or_else(|| zeroed(padded));
        #[cfg(not(feature = "tuning"))]
        let words = zeroed(padded);
        let skipped = Self::skipped_in(&words);
        Self { words, skipped }
    }

    /// How many words come before the first aligned one.
    pub fn skipped_in(words: &[u32]) -> usize {
        (words.as_ptr() as usize / 4).wrapping_neg() % Self::ALIGNMENT
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.words.len() - Self::ALIGNMENT
    }

    #[inline]
    pub fn view<T: Plain>(&self) -> &[T] {
        cast(&self.words[self.skipped..][..self.len()])
    }

    #[inline]
    pub fn view_mut<T: Plain>(&mut self) -> &mut [T] {
        let len = self.len();
        cast_mut(&mut self.words[self.skipped..][..len])
    }

    /// All the memory, and where the buffer starts in it.
    #[cfg(feature = "vector-kernels")]
    pub fn into_parts(mut self) -> (Vec<u32>, usize) {
        (std::mem::take(&mut self.words), self.skipped)
    }
}

#[cfg(feature = "tuning")]
impl Drop for Buffer {
    fn drop(&mut self) {
        super::spare::keep(std::mem::take(&mut self.words));
    }
}
