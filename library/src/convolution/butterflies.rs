//! The order of butterflies, for NTT and FFT alike: radix 4, depth first, with no bit reversal.
//!
//! Block `k` of any level holds a polynomial modulo `x^len - root(k)^2`. It splits into blocks `2k`
//! and `2k + 1`, modulo `x^(len/2) - root(k)` and `x^(len/2) + root(k)`. Splitting stops at leaves
//! of one vector, which are multiplied directly.

use super::*;

/// How many vectors go through their last levels together, in the first-level cache.
pub const CHUNK: usize = 64;

/// Arithmetic on vectors `V`, and the transforms made of it. A root takes two vectors.
pub trait Butterflies<V: Lanes>: Copy {
    type Item: Copy;
    /// The index of the block that is the whole polynomial.
    const TOP: usize;

    /// The root of a block, or what undoes it on the way `UP`.
    fn root<const UP: bool>(self, block: usize) -> [V; 2];
    /// `(x + root * y, x - root * y)`, or `(x + y, (x - y) / root)` for the way `UP`.
    fn butterfly<const UP: bool>(self, pair: [Self::Item; 2], root: [V; 2]) -> [Self::Item; 2];
    /// Two levels of butterflies, on one item of each quarter of a block, with its root and its halves'.
    fn quad<const UP: bool>(self, items: [Self::Item; 4], roots: [[V; 2]; 3]) -> [Self::Item; 4];
    /// The item at `start` of one half of the top block, straight from an operand. A half has `len` lanes.
    fn item(self, values: Padded, half: usize, start: usize, len: usize) -> Self::Item;
    /// Multiplies up to a chunk of leaves, from block `first` on, by as many `factors`.
    fn multiply(self, leaves: &mut [Self::Item], first: usize, factors: &[Self::Item]);

    /// The product times its number of leaves, in `words` words. One half is finished before the other
    /// is begun, so the first operand's transform takes half as much memory.
    fn product(self, words: usize, job: &mut Job) -> Buffer {
        let ([fixed, other], mut product) = (job.operands, Buffer::of(words));
        let (whole, is_square) = (product.view_mut(), job.is_square());
        let len = whole.len() / 2;
        for (data, block) in whole.chunks_mut(len).zip(2 * Self::TOP..) {
            let plane = job.known.next().unwrap_or_else(|| {
                let mut plane = Buffer::of(words / 2);
                self.fill(plane.view_mut(), block, fixed);
                (0..len)
                    .step_by(CHUNK)
                    .for_each(|start| self.descend(plane.view_mut(), block, start));
                plane
            });
            match is_square {
                true => data.copy_from_slice(plane.view()),
                false => self.fill(data, block, other),
            }
            for (factors, start) in plane.view().chunks(CHUNK).zip((0..).step_by(CHUNK)) {
                if !is_square {
                    self.descend(data, block, start);
                }
                let leaves = &mut data[start..][..factors.len()];
                V::apart(inlined!(move || self.multiply(
                    leaves,
                    block * len + start,
                    factors
                )));
                self.ascend(data, block, start);
            }
            if let Some(kept) = &mut job.kept {
                kept.push(plane);
            }
        }
        self.level::<true>(whole, Self::TOP, 2 * len, 4);
        product
    }

    /// Writes one half of an operand, split once more, which saves a pass.
    fn fill(self, data: &mut [Self::Item], block: usize, values: &[u32]) {
        V::apart(inlined!(move || {
            let (tail, len, root) = (
                tail(values),
                data.len() * V::LANES,
                self.root::<false>(block),
            );
            let (values, (low, high)) = (Padded(values, &tail), data.split_at_mut(data.len() / 2));
            for (i, (x, y)) in low.iter_mut().zip(high).enumerate() {
                let (half, start) = (block % 2, i * V::LANES);
                let pair = [
                    self.item(values, half, start, len),
                    self.item(values, half, start + len / 2, len),
                ];
                [*x, *y] = self.butterfly::<false>(pair, root);
            }
        }))
    }

    /// Splits the chunk at `start` into leaves. It must be called for each chunk of a filled half in order.
    fn descend(self, data: &mut [Self::Item], block: usize, start: usize) {
        let mut len = data.len() / 2;
        while len > 1 {
            if start & (len - 1) == 0 {
                self.cover::<false>(data, block, start, len);
            }
            len >>= radix(len) / 2;
        }
    }

    /// Joins the leaves of the chunk at `start`, and then every block that it completes, up to quarters.
    fn ascend(self, data: &mut [Self::Item], block: usize, start: usize) {
        let (end, mut len) = (data.len().min(start + CHUNK), 1);
        while len < data.len() / 2 {
            len = (data.len() / 2).min(4 * len);
            if end & (len - 1) == 0 {
                self.cover::<true>(data, block, start.min(end - len), len);
            }
        }
    }

    /// Splits or joins the blocks of `len` vectors that cover the chunk at `start`.
    fn cover<const UP: bool>(
        self,
        data: &mut [Self::Item],
        block: usize,
        start: usize,
        len: usize,
    ) {
        let (first, end) = (
            (block * data.len() + start) >> len.ilog2(),
            data.len().min(start + len.max(CHUNK)),
        );
        self.level::<UP>(&mut data[start..end], first, len, radix(len))
    }

    /// Splits or joins blocks of `len` vectors, from block `first` on.
    fn level<const UP: bool>(
        self,
        data: &mut [Self::Item],
        first: usize,
        len: usize,
        radix: usize,
    ) {
        V::apart(inlined!(move || {
            let (mut rest, mut index) = (data, first);
            while !rest.is_empty() {
                let (block, later) = rest.split_at_mut(len);
                let (root, (low, high)) = (self.root::<UP>(index), block.split_at_mut(len / 2));
                if radix == 2 {
                    for (x, y) in low.iter_mut().zip(high) {
                        [*x, *y] = self.butterfly::<UP>([*x, *y], root);
                    }
                } else {
                    let roots = [
                        root,
                        self.root::<UP>(2 * index),
                        self.root::<UP>(2 * index + 1),
                    ];
                    let ((a, b), (c, d)) = (low.split_at_mut(len / 4), high.split_at_mut(len / 4));
                    for (((a, b), c), d) in a.iter_mut().zip(b).zip(c).zip(d) {
                        [*a, *b, *c, *d] = self.quad::<UP>([*a, *b, *c, *d], roots);
                    }
                }
                (rest, index) = (later, index + 1);
            }
        }))
    }
}

/// Four for a power of four, else two.
fn radix(len: usize) -> usize {
    4 >> (len.ilog2() % 2)
}
