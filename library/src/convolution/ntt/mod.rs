//! Exact products by number-theoretic transforms: one if the modulus has the roots, else up to three.

pub mod primes;
mod roots;
mod transform;

use super::*;
use {primes::*, roots::Roots, transform::Ring};

/// The primes that the products of an operand of `len` coefficients take.
pub fn primes_for(len: usize, size: usize, modulus: u32) -> Vec<u32> {
    Roots::find(modulus, size).map_or_else(
        || enough_for(len as f64 * (modulus as f64).powi(2)),
        |_| vec![modulus],
    )
}

/// For an operand of `len` coefficients, and products of up to `size`: a power of two from 64 to 2^26.
pub fn plan(len: usize, size: usize, modulus: u32) -> Plan {
    let (set, primes) = (InstructionSet::active(), primes_for(len, size, modulus));
    let prepare = |&prime: &u32| (Roots::find(prime, size).unwrap(), weight(&primes, prime));
    let roots: Vec<_> = primes.iter().map(prepare).collect();
    Box::new(move |job| {
        let part = |(roots, weight): &(Rc<_>, _)| {
            dispatch!(set, product::<Ints>(roots, *weight, size, job))
        };
        let parts = roots.iter().map(part).collect();
        Some(dispatch!(
            set,
            recombine::<Ints>(parts, &primes, job.len(), modulus)
        ))
    })
}

/// `weight` times the product, in values below twice the prime. Montgomery's reduction divides it by
/// 2^32, and the way up multiplies it by the number of leaves; the ring's weight undoes both.
#[inline(always)]
fn product<V: IntLanes>(
    &Roots { prime, ref table }: &Roots,
    weight: u64,
    size: usize,
    job: &mut Job,
) -> Buffer {
    let weight = factor(
        (weight << 32) / (size / V::LANES) as u64 % prime as u64,
        prime,
    );
    Butterflies::<V>::product(
        Ring {
            prime,
            inverse: prime.wrapping_pow(u32::MAX),
            weight,
            table,
        },
        size,
        job,
    )
}
