//! The quick check, for a large prime modulus: the residues themselves are evaluated, at a random point
//! of the field of `prime^2` elements. A wrong product of `n` coefficients has the right value at fewer
//! than `n` of the points.

use super::digits::round_product;
use crate::convolution::job::Job;
use crate::convolution::mtt::lattice::Lattice;
use crate::memory::prefetch_before;
use crate::number_theory::{is_prime, power};
use crate::simd::vectors::{FloatLanes, Twin};
use crate::transform::modular;
use crate::transform::vector::padded::Padded;
use std::array::from_fn;

/// How many vectors are added up before the sums are reduced. Each term is below 2^47, and four more
/// are carried, so the sums stay exact.
const BLOCK: usize = 56;
const LIMB: u64 = 1 << 16;

/// `a + b t`, where `t^2` is a residue with no square root.
type Element = [u64; 2];
/// An element as multiples of the [`UNITS`].
type Limbs<T> = [T; 4];
const UNITS: Limbs<Element> = [[1, 0], [LIMB, 0], [0, 1], [0, LIMB]];

/// Whether there are 2^50 points, and digits stay small enough to be made into residues.
pub fn suits(job: &Job, lattice: Lattice) -> bool {
    job.modulus > 1 << 25 && lattice.holds(job.fixed.len()) && is_prime(job.modulus.into())
}

pub struct Check {
    point: Point,
    /// The product of the operands' values.
    expected: Element,
}

impl Check {
    /// It comes before the transforms, which then find the operands in the cache.
    pub fn new<V: FloatLanes>(job: &Job, seed: u64) -> Self {
        let point = Point::new(job.modulus, seed, 2 * V::LANES);
        let other = point.value::<Twin<V>>(job.other);
        let fixed = match job.is_square() {
            true => other,
            false => point.value::<Twin<V>>(job.fixed),
        };
        let expected = point.field.times(fixed, other);
        Self { point, expected }
    }

    pub fn confirms<V: FloatLanes>(&self, product: &[u32]) -> bool {
        self.point.value::<Twin<V>>(product) == self.expected
    }
}

#[derive(Clone, Copy)]
struct Field {
    prime: u64,
    t_squared: u64,
}

impl Field {
    fn new(prime: u32) -> Self {
        let mut t_squared = 2;
        while modular::power(t_squared, prime / 2, prime) == 1 {
            t_squared += 1;
        }
        let prime = prime.into();
        Self { prime, t_squared }
    }

    fn times(self, x: Element, y: Element) -> Element {
        self.add_product([0, 0], x, y)
    }

    fn add_product(self, sum: Element, [a, b]: Element, [c, d]: Element) -> Element {
        let plain = a * c + b * d % self.prime * self.t_squared;
        [sum[0] + plain, sum[1] + a * d + b * c].map(|part| part % self.prime)
    }
}

struct Point {
    field: Field,
    element: Element,
    /// The point's power for each vector of a block.
    weights: [Limbs<f64>; BLOCK],
    /// The units, times the point's power for a whole block.
    carries: Limbs<Limbs<f64>>,
}

impl Point {
    fn new(prime: u32, seed: u64, lanes: usize) -> Self {
        let field = Field::new(prime);
        let element = [seed, seed / field.prime].map(|part| part % field.prime);
        let stride = power([1, 0], element, lanes as u64, |x, y| field.times(x, y));
        let limbs = |[a, b]: Element| [a % LIMB, a / LIMB, b % LIMB, b / LIMB].map(|it| it as f64);
        let (mut weights, mut weight) = ([[0.0; 4]; BLOCK], [1, 0]);
        for slot in &mut weights {
            *slot = limbs(weight);
            weight = field.times(weight, stride);
        }
        Self {
            field,
            element,
            weights,
            carries: UNITS.map(|unit| limbs(field.times(unit, weight))),
        }
    }

    fn value<V: FloatLanes>(&self, coefficients: &[u32]) -> Element {
        let (field, sums) = (self.field, self.lane_values::<V>(coefficients));
        (0..V::LANES).rfold([0, 0], |higher, lane| {
            let limb = |index: usize| (sums[index].lanes()[lane] + field.prime as f64) as u64;
            let term = from_fn(|part| limb(2 * part) + limb(2 * part + 1) * LIMB);
            field.add_product(term, higher, self.element)
        })
    }

    /// Horner's rule over the blocks, in each lane. The limbs come out between `-prime` and `prime`.
    fn lane_values<V: FloatLanes>(&self, coefficients: &[u32]) -> Limbs<V> {
        V::compiled(
            #[inline(always)]
            move || {
                let (mut tail, prime) = (Default::default(), self.field.prime as f64);
                let padded = Padded::new(coefficients, &mut tail);
                let mut higher = [V::splat(0.0); 4];
                for block in (0..coefficients.len().div_ceil(BLOCK * V::LANES)).rev() {
                    let mut sums = [V::splat(0.0); 4];
                    for (index, weight) in self.weights.iter().enumerate().rev() {
                        let start = (block * BLOCK + index) * V::LANES;
                        let residues = padded.at::<V>(start);
                        prefetch_before(residues);
                        add_multiple(&mut sums, V::from_ints(residues), weight);
                    }
                    for (&limb, carry) in higher.iter().zip(&self.carries) {
                        add_multiple(&mut sums, limb, carry);
                    }
                    for (limb, sum) in higher.iter_mut().zip(sums) {
                        *limb = sum.sub_product(round_product(sum, 1.0 / prime), V::splat(prime));
                    }
                }
                higher
            },
        )
    }
}

#[inline(always)]
fn add_multiple<V: FloatLanes>(sums: &mut Limbs<V>, factor: V, element: &Limbs<f64>) {
    for (sum, &limb) in sums.iter_mut().zip(element) {
        *sum = sum.add_product(factor, V::splat(limb));
    }
}
