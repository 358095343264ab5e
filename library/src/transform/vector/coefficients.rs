//! The last step of an inverse transform: from each plane's joined halves to the coefficients.

use super::arithmetic::{add_scaled, scale, shrink, spread};
use crate::memory::{trimmed, Buffer};
use crate::simd::vectors::{IntLanes, Lanes, ModularLanes};
use crate::transform::basis::{Basis, Term};
use crate::transform::modular::Factor;

/// The first `len` coefficients, in the first plane's own memory.
pub fn into_coefficients<V: IntLanes>(
    basis: &Basis,
    mut planes: Vec<Buffer>,
    len: usize,
) -> Vec<u32> {
    let half = planes[0].len() / 2;
    let (mut words, skipped) = planes.remove(0).into_parts();
    let (reader, slice) = (Reader::new::<V>(basis, half, &planes), &mut words[..]);
    V::compiled(
        #[inline(always)]
        move || {
            // The upper half starts where the end of the lower one is still to be read.
            let mut held = [0; 2 * Buffer::ALIGNMENT];
            for start in (0..half).step_by(V::Bulk::LANES) {
                let low = V::Bulk::load(slice, skipped + start);
                let high = V::Bulk::load(slice, skipped + half + start);
                reader.vector([low, high], start, false).store(slice, start);
                if half + start < len {
                    let upper = reader.vector([low, high], start, true);
                    match start < held.len() {
                        true => upper.store(&mut held, start),
                        false => upper.store(slice, half + start),
                    }
                }
            }
            slice[half..][..held.len()].copy_from_slice(&held);
        },
    );
    trimmed(words, len)
}

/// Writes the coefficients from `start` on.
pub fn read_coefficients<V: IntLanes>(
    basis: &Basis,
    planes: &[Buffer],
    start: usize,
    out: &mut [u32],
) {
    let (words, half) = (planes[0].view(), planes[0].len() / 2);
    let reader = Reader::new::<V>(basis, half, &planes[1..]);
    let (lower, upper) = out.split_at_mut(half.saturating_sub(start).min(out.len()));
    let read = |out: &mut [u32], start: usize, is_upper: bool| {
        V::compiled(
            #[inline(always)]
            move || {
                for (out, start) in out
                    .chunks_mut(V::Bulk::LANES)
                    .zip((start..).step_by(V::Bulk::LANES))
                {
                    // The last vector may have to begin early.
                    let at = start.min(half - V::Bulk::LANES);
                    let halves = [V::Bulk::load(words, at), V::Bulk::load(words, half + at)];
                    let vector = reader.vector(halves, at, is_upper);
                    match out.len() == V::Bulk::LANES {
                        true => vector.store(out, 0),
                        false => out.copy_from_slice(&vector.lanes()[start - at..][..out.len()]),
                    }
                }
            },
        )
    };
    read(lower, start, false);
    read(upper, start.saturating_sub(half), true);
}

/// What turns the first plane's values into coefficients.
#[derive(Clone, Copy)]
struct Reader<'a> {
    modulus: u32,
    is_direct: bool,
    terms: &'a [Term],
    excess: Factor,
    half: usize,
    other_planes: [&'a [u32]; 2],
    weights: [Factor; 3],
}

impl<'a> Reader<'a> {
    fn new<V: IntLanes>(basis: &'a Basis, half: usize, others: &'a [Buffer]) -> Self {
        let mut other_planes = [&[][..]; 2];
        for (words, plane) in other_planes.iter_mut().zip(others) {
            *words = plane.view();
        }
        Self {
            modulus: basis.modulus,
            is_direct: basis.is_direct(),
            terms: &basis.terms,
            excess: basis.excess,
            half,
            other_planes,
            weights: basis.weights(2 * half / V::LANES),
        }
    }

    /// The coefficients from `start` on in one half, given the first plane's two halves there.
    #[inline(always)]
    fn vector<V: ModularLanes>(&self, mut halves: [V; 2], start: usize, is_upper: bool) -> V {
        let modulus = V::splat(self.modulus);
        if self.is_direct {
            return shrink(join(halves, is_upper, &self.weights[0], modulus), modulus);
        }
        // `k` has 28 bits after the point, and starts at one half to round.
        let (mut sum, mut k) = (V::splat(0), V::splat(1 << 27));
        for (index, (term, weight)) in self.terms.iter().zip(&self.weights).enumerate() {
            if index > 0 {
                let plane = self.other_planes[index - 1];
                halves = [V::load(plane, start), V::load(plane, self.half + start)];
            }
            let y = join(halves, is_upper, weight, V::splat(term.prime));
            sum = add_scaled(sum, y, &term.share, modulus);
            k = k + y.mul_high(V::splat(term.reciprocal));
        }
        add_scaled(sum, k.mul_high(V::splat(1 << 4)), &self.excess, modulus)
    }
}

/// One side of the top butterfly, whose root is 1, times a weight.
#[inline(always)]
fn join<V: ModularLanes>([x, y]: [V; 2], is_upper: bool, weight: &Factor, prime: V) -> V {
    let joined = if is_upper {
        x + (prime + prime) - y
    } else {
        x + y
    };
    scale(joined, spread(weight), prime)
}
