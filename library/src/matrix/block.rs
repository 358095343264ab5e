//! The vector kernel of the matrix product.
//!
//! A *panel* of the right side, one vector wide, is copied to stay in the fastest cache. Four rows of the
//! left side meet it at once. Their sums are kept in 64 bits, and reduced only at the panel's end.

use crate::simd::vectors::IntLanes;
use crate::simd::{kernel, Cpu};
use crate::transform::modular::{factor, Factor};
use crate::transform::vector::arithmetic::add_scaled;
use std::ops::Range;

/// The most rows of a panel.
const DEPTH: usize = 256;
/// So many rows of sums, with an even and an odd half each, fit the registers of AVX2.
const ROWS: usize = 4;
/// No vector has more lanes.
const MAX_LANES: usize = 16;

type Kernel = fn(&mut [u32], [&[u32]; 2], usize, Range<usize>, u32);

/// As [`super::product::add_product`], for operands that are not empty.
pub fn add_product(
    sums: &mut [u32],
    operands: [&[u32]; 2],
    width: usize,
    columns: Range<usize>,
    modulus: u32,
) {
    kernel!(Cpu::active(), by_panels::<Ints>, Kernel)(sums, operands, width, columns, modulus);
}

fn by_panels<V: IntLanes>(
    sums: &mut [u32],
    [a, b]: [&[u32]; 2],
    width: usize,
    columns: Range<usize>,
    modulus: u32,
) {
    let (depth, reduction) = (b.len() / width, Reduction::modulo(modulus));
    let height = a.len() / depth;
    let mut panel = Vec::with_capacity(depth.min(DEPTH));
    V::compiled(
        #[inline(always)]
        || {
            for (part, top) in b.chunks(DEPTH * width).zip((0..).step_by(DEPTH)) {
                for left in columns.clone().step_by(V::LANES) {
                    let lanes = V::LANES.min(columns.end - left);
                    panel.clear();
                    for row in part.chunks(width) {
                        let even: V = load(&row[left..], lanes);
                        panel.push([even, load(&row[left + 1..], lanes - 1)]);
                    }
                    for first in (0..height).step_by(ROWS) {
                        // Past the last row, it is repeated, and the sums are not used.
                        let row = |i: usize| &a[(first + i).min(height - 1) * depth + top..];
                        let tile = reduction.tile([row(0), row(1), row(2), row(3)], &panel);
                        for (wide, i) in tile.into_iter().zip(first..height) {
                            let place = &mut sums[i * width + left..];
                            store(reduction.add(load::<V>(place, lanes), wide), place, lanes);
                        }
                    }
                }
            }
        },
    );
}

/// The first `len` values. The other lanes are any residues.
#[inline(always)]
fn load<V: IntLanes>(values: &[u32], len: usize) -> V {
    if values.len() >= V::LANES {
        return V::load(values, 0);
    }
    let mut padded = [0; MAX_LANES];
    padded[..len].copy_from_slice(&values[..len]);
    V::load(&padded, 0)
}

#[inline(always)]
fn store<V: IntLanes>(vector: V, to: &mut [u32], len: usize) {
    match len == V::LANES {
        true => vector.store(to, 0),
        false => to[..len].copy_from_slice(&vector.lanes()[..len]),
    }
}

/// Keeps sums of products in 64 bits. Let B be the largest multiple of the modulus up to 2^31. A sum
/// below `B 2^32` may grow by as much again, and one subtraction brings it back.
struct Reduction {
    modulus: u32,
    /// B in the odd lanes.
    bounds: [u32; MAX_LANES],
    /// How many products add up to at most `B 2^32`: at least two, and eight below 2^30.
    run: usize,
    /// 1 and 2^32.
    weights: [Factor; 2],
}

impl Reduction {
    fn modulo(modulus: u32) -> Self {
        let (bound, wide) = ((1 << 31) / modulus * modulus, modulus as u64);
        Self {
            modulus,
            bounds: std::array::from_fn(|lane| bound * (lane as u32 % 2)),
            run: (((bound as u64) << 32) / (wide * wide)).min(DEPTH as u64) as usize,
            weights: [1, 1 << 32].map(|weight| factor(weight % wide, modulus)),
        }
    }

    /// The products of each row with the panel's even and odd columns.
    #[inline(always)]
    fn tile<V: IntLanes>(&self, rows: [&[u32]; ROWS], panel: &[[V; 2]]) -> [[V::Wide; 2]; ROWS] {
        let mut tile = [[V::splat(0).even_products(V::splat(0)); 2]; ROWS];
        let len = panel.len();
        let rows = [
            &rows[0][..len],
            &rows[1][..len],
            &rows[2][..len],
            &rows[3][..len],
        ];
        let mut left_in_run = self.run;
        for (k, terms) in panel.iter().enumerate() {
            for (sums, row) in tile.iter_mut().zip(rows) {
                for (sum, term) in sums.iter_mut().zip(terms) {
                    *sum = V::add_wide(*sum, term.even_products(V::splat(row[k])));
                }
            }
            left_in_run -= 1;
            if left_in_run == 0 {
                left_in_run = self.run;
                for sums in &mut tile {
                    for sum in sums {
                        *sum = V::shrink_wide(*sum, V::load(&self.bounds, 0));
                    }
                }
            }
        }
        tile
    }

    /// `residues` plus the sums, reduced.
    #[inline(always)]
    fn add<V: IntLanes>(&self, residues: V, [even, odd]: [V::Wide; 2]) -> V {
        let (low, high) = (
            V::high_halves(V::raise(even), V::raise(odd)),
            V::high_halves(even, odd),
        );
        let modulus = V::splat(self.modulus);
        let sums = add_scaled(residues, low, &self.weights[0], modulus);
        add_scaled(sums, high, &self.weights[1], modulus)
    }
}
