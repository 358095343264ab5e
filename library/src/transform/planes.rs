//! The work behind spectra and their products. It is not generic in the modulus, so that a program
//! compiles it once.

use super::basis::Basis;
use super::field::Field;
#[cfg(not(feature = "vector-kernels"))]
use super::plain::{coefficients::read_coefficients, plane};
use super::primes::PRIMES;
#[cfg(feature = "vector-kernels")]
use super::vector::{coefficients::read_coefficients, plane};
use crate::memory::Buffer;
use crate::simd::{kernel, Cpu};
use std::rc::Rc;

type Forward = fn(&Field, &mut Buffer, &[u32]);
type Pointwise = fn(&Field, &mut Buffer, [&Buffer; 2]);

/// A modulus with the roots for this many leaves is its own prime, whatever the size. Sizes can then
/// be halved and doubled without a change of primes.
const DIRECT_LEAVES: usize = 1 << 20;

/// A polynomial's transform: one plane modulo the modulus itself, or one modulo each of three primes.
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

    /// Each plane, with its index and the roots for a transform of `size`.
    fn with_fields(&mut self, size: usize, mut visit: impl FnMut(usize, &Field, &mut Buffer)) {
        let basis = self.basis();
        for (index, field) in basis.fields(size / self.cpu.lanes()).enumerate() {
            visit(index, &field, &mut self.planes[index]);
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

    pub fn forward(&mut self, values: &[u32]) {
        let forward = kernel!(self.cpu, plane::forward::<Ints>, Forward);
        self.with_fields(self.size, |_, field, plane| forward(field, plane, values));
    }

    pub fn set_product(&mut self, a: &Self, b: &Self) {
        let multiply = kernel!(self.cpu, plane::set_product::<Ints>, Pointwise);
        self.with_fields(self.size, |index, field, plane| {
            multiply(field, plane, [&a.planes[index], &b.planes[index]]);
        });
    }

    pub fn add_product(&mut self, a: &Self, b: &Self) {
        let add = kernel!(self.cpu, plane::add_product::<Ints>, Pointwise);
        self.with_fields(self.size, |index, field, plane| {
            add(field, plane, [&a.planes[index], &b.planes[index]]);
        });
    }

    /// `p` and `q` have twice the size.
    pub fn set_reflected_product(&mut self, p: &Self, q: &Self, parity: usize) {
        let multiply = kernel!(
            self.cpu,
            plane::set_reflected_product::<Ints>,
            fn(&Field, &mut Buffer, [&Buffer; 2], usize)
        );
        self.with_fields(p.size, |index, field, plane| {
            multiply(field, plane, [&p.planes[index], &q.planes[index]], parity);
        });
    }

    /// Writes a product's coefficients from `start` on.
    pub fn inverse(mut self, start: usize, out: &mut [u32]) {
        let inverse = kernel!(self.cpu, plane::inverse::<Ints>, fn(&Field, &mut Buffer));
        self.with_fields(self.size, |_, field, plane| inverse(field, plane));
        self.read(start, out);
    }

    /// The product with `values`, ready to be [read](Self::read).
    pub fn joined_product(&self, values: &[u32]) -> Self {
        let multiply = kernel!(
            self.cpu,
            plane::product::<Ints>,
            fn(&Field, &mut Buffer, &[u32], &Buffer)
        );
        let mut product = self.resized(self.size);
        product.with_fields(self.size, |index, field, plane| {
            multiply(field, plane, values, &self.planes[index]);
        });
        product
    }

    /// Writes a product's first coefficients, which must be all that are not zero, and gives their
    /// planes at twice the size.
    pub fn double(self, out: &mut [u32]) -> Self {
        #[cfg(feature = "vector-kernels")]
        if self.is_direct() {
            return self.double_directly(out);
        }
        let mut doubled = self.resized(2 * self.size);
        self.inverse(0, out);
        doubled.forward(out);
        doubled
    }

    /// With one prime, the product is already the first half of the doubled plane.
    #[cfg(feature = "vector-kernels")]
    fn double_directly(self, out: &mut [u32]) -> Self {
        let mut doubled = self.resized(2 * self.size);
        let copy = kernel!(
            self.cpu,
            plane::set_first_half::<Ints>,
            fn(&Field, &mut Buffer, &Buffer)
        );
        let forward = kernel!(self.cpu, plane::forward_second_half::<Ints>, Forward);
        doubled.with_fields(doubled.size, |index, field, plane| {
            copy(field, plane, &self.planes[index]);
        });
        self.inverse(0, out);
        doubled.with_fields(doubled.size, |_, field, plane| forward(field, plane, out));
        doubled
    }

    /// Writes the coefficients of a joined product from `start` on.
    pub fn read(&self, start: usize, out: &mut [u32]) {
        let read = kernel!(
            self.cpu,
            read_coefficients::<Ints>,
            fn(&Basis, &[Buffer], usize, &mut [u32])
        );
        read(&self.basis(), &self.planes, start, out);
    }
}
