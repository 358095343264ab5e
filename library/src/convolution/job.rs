//! One product that fits one transform.

use crate::memory::Buffer;
use crate::simd::{Cpu, Lanes};
use crate::transform::butterflies::Butterflies;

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

    pub fn is_square(&self) -> bool {
        std::ptr::eq(self.fixed, self.other)
    }

    /// Writes one top block of the product. A method numbers its calls from 0, as `step`.
    pub fn multiply<V: Lanes, R: Butterflies<V>>(
        &mut self,
        ring: R,
        step: usize,
        data: &mut [R::Item],
        block: usize,
    ) {
        let other = (!self.is_square()).then_some(self.other);
        let mut scratch = Vec::new();
        let (transforms, index) = match &mut self.kept {
            Some(kept) => (&mut **kept, step),
            None => (&mut scratch, 0),
        };
        if transforms.len() == index {
            let mut transform = Buffer::new(std::mem::size_of_val(data) / 4);
            ring.forward(transform.view_mut(), block, self.fixed);
            transforms.push(transform);
        }
        ring.product(data, block, other, transforms[index].view());
    }
}
