//! One product that fits one transform.

use crate::memory::Buffer;
use crate::simd::Cpu;
#[cfg(feature = "vector-kernels")]
use crate::{simd::vectors::Lanes, transform::vector::order::Transform};

/// Gives a job's product. What it keeps must depend only on the job's `fixed`, `size`, `modulus`
/// and `cpu`.
pub type Method = fn(&mut Job) -> Vec<u32>;

pub struct Job<'a> {
    /// The operand that may take part in more products.
    pub fixed: &'a [u32],
    pub other: &'a [u32],
    /// A power of two from 64 to 2^26, and at least the product's length.
    pub size: usize,
    pub modulus: u32,
    pub cpu: Cpu,
    /// Where the transforms of `fixed` stay from one product to the next, if they do.
    pub kept: Option<&'a mut Vec<Buffer>>,
}

impl Job<'_> {
    pub fn len(&self) -> usize {
        self.fixed.len() + self.other.len() - 1
    }

    #[cfg(feature = "vector-kernels")]
    pub fn is_square(&self) -> bool {
        std::ptr::eq(self.fixed, self.other)
    }

    /// Lends a transform of `fixed`, which is computed unless it was kept. A method numbers its calls
    /// from 0, as `step`.
    pub fn with_transform(
        &mut self,
        step: usize,
        compute: impl FnOnce() -> Buffer,
        borrower: impl FnOnce(&Buffer),
    ) {
        let Some(kept) = &mut self.kept else {
            return borrower(&compute());
        };
        if kept.len() == step {
            kept.push(compute());
        }
        borrower(&kept[step]);
    }

    /// Writes one top block of the product.
    #[cfg(feature = "vector-kernels")]
    pub fn multiply<V: Lanes, T: Transform<V>>(
        &mut self,
        transform: T,
        step: usize,
        data: &mut [T::Item],
        block: usize,
    ) {
        let (fixed, other) = (self.fixed, (!self.is_square()).then_some(self.other));
        let words = std::mem::size_of_val(data) / 4;
        let forward = || {
            let mut leaves = Buffer::new(words);
            transform.forward(leaves.view_mut(), block, fixed);
            leaves
        };
        self.with_transform(step, forward, |factors| {
            transform.product(data, block, other, factors.view())
        });
    }
}
