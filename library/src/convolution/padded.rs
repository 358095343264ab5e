//! An operand that zeros follow, so that whole vectors can be read anywhere.

use super::*;

/// The values, and their [`tail`].
#[derive(Clone, Copy)]
pub struct Padded<'a>(pub &'a [u32], pub &'a [u32; 32]);

/// The values after the last whole sixteen, then zeros.
pub fn tail(values: &[u32]) -> [u32; 32] {
    let (rest, mut tail) = (values.chunks_exact(16).remainder(), [0; 32]);
    tail[..rest.len()].copy_from_slice(rest);
    tail
}

/// Makes a branch of what would be a slower selection.
#[cold]
fn rarely() {}

impl<'a> Padded<'a> {
    /// The lanes of the vector at `start`, which must be a multiple of their number. One comparison
    /// checks both ends of the range.
    #[inline(always)]
    pub fn at<V: Lanes>(self, start: usize) -> &'a [u32] {
        if start < self.0.len().saturating_sub(V::LANES - 1) {
            return unsafe { self.0.get_unchecked(start..start + V::LANES) };
        }
        rarely();
        &self.1[(start - self.0.len() / 16 * 16).min(16)..][..V::LANES]
    }
}
