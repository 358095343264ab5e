//! The work behind spectra and their products. It is not generic in the modulus, so that a program
//! compiles it once.

use super::butterflies::{Butterflies, CHUNK};
use super::modular::{factor, scale, shrink, spread};
use super::ntt::primes::PRIMES;
use super::ntt::{multiply_reflected, read_coefficients, Basis, Field, Ring};
use crate::memory::Buffer;
use crate::simd::{Cpu, IntLanes};
use std::rc::Rc;

/// A modulus with the roots for this many leaves is its own prime, whatever the size. Sizes can then
/// be halved and doubled without a change of primes.
const DIRECT_LEAVES: usize = 1 << 20;

/// A polynomial's leaves, modulo the modulus itself or modulo each of three primes.
pub struct Planes {
    pub cpu: Cpu,
    pub modulus: u32,
    pub size: usize,
    planes: Vec<Buffer>,
}

impl Planes {
    /// Planes whose values are still arbitrary.
    pub fn new(modulus: u32, size: usize) -> Self {
        let count = if Self::is_own_prime(modulus) { 1 } else { 3 };
        Self::with_count(Cpu::active(), modulus, size, count)
    }

    pub fn is_own_prime(modulus: u32) -> bool {
        Field::suits(modulus, DIRECT_LEAVES) && Field::find(modulus, 4).is_some()
    }

    /// Planes for the same primes, whose values are still arbitrary.
    pub fn resized(&self, size: usize) -> Self {
        Self::with_count(self.cpu, self.modulus, size, self.planes.len())
    }

    fn with_count(cpu: Cpu, modulus: u32, size: usize, count: usize) -> Self {
        Self {
            cpu,
            modulus,
            size,
            planes: (0..count).map(|_| Buffer::new(size)).collect(),
        }
    }

    pub fn is_direct(&self) -> bool {
        self.planes.len() == 1
    }

    fn basis(&self) -> Rc<Basis> {
        match self.is_direct() {
            true => Basis::of(self.modulus, &[self.modulus]),
            false => Basis::of(self.modulus, &PRIMES[..3]),
        }
    }

    /// Calls `visit` with each plane's index, field and leaves.
    fn for_each<V: IntLanes>(&mut self, mut visit: impl FnMut(usize, &Field, &mut [V])) {
        let basis = self.basis();
        for (index, field) in basis.fields(self.size / V::LANES).enumerate() {
            visit(index, &field, self.planes[index].view_mut());
        }
    }

    /// The polynomial modulo `x^size - 1`, for a size up to this one.
    pub fn prefix(&self, size: usize) -> Self {
        let mut prefix = self.resized(size);
        for (to, from) in prefix.planes.iter_mut().zip(&self.planes) {
            to.view_mut::<u32>().copy_from_slice(&from.view()[..size]);
        }
        prefix
    }

    pub fn forward<V: IntLanes>(&mut self, values: &[u32]) {
        self.for_each::<V>(|_, field, leaves| {
            for (half, data) in halves(leaves) {
                Butterflies::<V>::forward(Ring::new(field), data, half, values);
            }
        });
    }

    pub fn set_product<V: IntLanes>(&mut self, a: &Self, b: &Self) {
        self.for_each::<V>(|index, field, leaves| {
            let (a, b) = (a.planes[index].view(), b.planes[index].view());
            for (chunk, first) in leaves.chunks_mut(CHUNK).zip((0..).step_by(CHUNK)) {
                let range = first..first + chunk.len();
                chunk.copy_from_slice(&a[range.clone()]);
                Butterflies::<V>::multiply_leaves(Ring::new(field), chunk, first, &b[range]);
            }
        });
    }

    pub fn add_product<V: IntLanes>(&mut self, a: &Self, b: &Self) {
        let mut scratch = Buffer::new(self.size.min(CHUNK * V::LANES));
        let terms = scratch.view_mut::<V>();
        self.for_each::<V>(|index, field, leaves| {
            let (a, b) = (a.planes[index].view(), b.planes[index].view());
            for (sums, first) in leaves.chunks_mut(CHUNK).zip((0..).step_by(CHUNK)) {
                let range = first..first + sums.len();
                terms.copy_from_slice(&a[range.clone()]);
                Butterflies::<V>::multiply_leaves(Ring::new(field), terms, first, &b[range]);
                add(sums, terms, field.prime);
            }
        });
    }

    /// `p` and `q` have twice the size.
    pub fn set_reflected_product<V: IntLanes>(&mut self, p: &Self, q: &Self, parity: usize) {
        let basis = self.basis();
        for (index, field) in basis.fields(p.size / V::LANES).enumerate() {
            let p = p.planes[index].view::<V>().chunks(CHUNK);
            let q = q.planes[index].view().chunks(CHUNK);
            let out = self.planes[index].view_mut().chunks_mut(CHUNK / 2);
            for (chunk, (out, (p, q))) in out.zip(p.zip(q)).enumerate() {
                multiply_reflected(&field, out, chunk * CHUNK, [p, q], parity);
            }
        }
    }

    /// Writes a product's coefficients from `start` on. The planes are left arbitrary.
    pub fn inverse<V: IntLanes>(&mut self, start: usize, out: &mut [u32]) {
        self.for_each::<V>(|_, field, leaves| {
            for (half, data) in halves(leaves) {
                Butterflies::<V>::inverse(Ring::new(field), data, half);
            }
        });
        read_coefficients::<V>(&self.basis(), &self.planes, start, out);
    }

    /// Writes the coefficients from `start` on of the product with `values`.
    pub fn multiply<V: IntLanes>(&self, values: &[u32], start: usize, out: &mut [u32]) {
        let mut product = self.resized(self.size);
        product.for_each::<V>(|index, field, leaves| {
            for (half, data) in halves(leaves) {
                let factors = &self.planes[index].view()[half * data.len()..][..data.len()];
                Butterflies::<V>::product(Ring::new(field), data, half, Some(values), factors);
            }
        });
        read_coefficients::<V>(&self.basis(), &product.planes, start, out);
    }

    /// Writes a product's first coefficients, which must be all that are not zero, and gives their
    /// planes at twice the size. A direct product is already the first half of those.
    pub fn double<V: IntLanes>(&mut self, out: &mut [u32]) -> Self {
        let mut doubled = self.resized(2 * self.size);
        if !self.is_direct() {
            self.inverse::<V>(0, out);
            doubled.forward::<V>(out);
            return doubled;
        }
        doubled.for_each::<V>(|_, field, leaves| {
            let (first, second) = leaves.split_at_mut(leaves.len() / 2);
            undo_reduction(first, self.planes[0].view(), field.prime);
            self.inverse::<V>(0, out);
            Butterflies::<V>::forward(Ring::new(field), second, 1, out);
        });
        doubled
    }
}

fn halves<V>(leaves: &mut [V]) -> [(usize, &mut [V]); 2] {
    let (first, second) = leaves.split_at_mut(leaves.len() / 2);
    [(0, first), (1, second)]
}

fn add<V: IntLanes>(sums: &mut [V], terms: &[V], prime: u32) {
    V::compiled(
        #[inline(always)]
        move || {
            for (sum, &term) in sums.iter_mut().zip(terms) {
                *sum = shrink(*sum + term, V::splat(2 * prime));
            }
        },
    )
}

/// Copies a product's leaves, times the 2^32 that Montgomery's reduction took.
fn undo_reduction<V: IntLanes>(to: &mut [V], from: &[V], prime: u32) {
    let radix = factor((1 << 32) % prime as u64, prime);
    V::compiled(
        #[inline(always)]
        move || {
            for (to, &from) in to.iter_mut().zip(from) {
                *to = scale(from, spread(&radix), V::splat(prime));
            }
        },
    )
}
