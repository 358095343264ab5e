//! An operand that zeros follow, so that whole vectors can be read anywhere.

use crate::memory::cast;
use crate::simd::vectors::Lanes;

/// The most lanes that a vector has.
const WIDEST: usize = 32;

/// The values after the last whole [`WIDEST`], then zeros.
type Tail = [[u32; WIDEST]; 2];

#[derive(Clone, Copy)]
pub struct Padded<'a> {
    pub values: &'a [u32],
    tail: &'a Tail,
}

impl<'a> Padded<'a> {
    /// `tail` must be all zeros.
    pub fn new(values: &'a [u32], tail: &'a mut Tail) -> Self {
        let rest = values.chunks_exact(WIDEST).remainder();
        tail[0][..rest.len()].copy_from_slice(rest);
        Self { values, tail }
    }

    /// The lanes of the vector at `start`, which must be a multiple of their number.
    #[inline(always)]
    pub fn at<V: Lanes>(self, start: usize) -> &'a [u32] {
        if start < self.values.len().saturating_sub(V::LANES - 1) {
            // SAFETY: `start + LANES` is at most the length. Indexing would compare twice.
            return unsafe { self.values.get_unchecked(start..start + V::LANES) };
        }
        rarely();
        let in_tail = start - self.values.len() / WIDEST * WIDEST;
        &cast(self.tail)[in_tail.min(WIDEST)..][..V::LANES]
    }
}

/// Makes a branch of what would be a slower selection.
#[cold]
#[inline]
fn rarely() {}
