//! Roots of unity modulo a prime, kept from one product to the next.

use crate::transform::modular::{factor, power, Factor};
use std::{cell::RefCell, rc::Rc};

const MAX_KNOWN: usize = 8;

thread_local!(static KNOWN: RefCell<Vec<Rc<Field>>> = const { RefCell::new(Vec::new()) });

#[derive(Clone)]
pub struct Field {
    pub prime: u32,
    /// The prime's inverse modulo 2^32.
    pub inverse: u32,
    /// A root of unity, whose order is the largest power of two that divides `prime - 1`.
    generator: u64,
    /// In bit-reversed order, so that a longer table starts with a shorter one.
    pub roots: Vec<Factor>,
    pub inverse_roots: Vec<Factor>,
}

impl Field {
    /// Whether a prime has the roots for a transform with this many leaves, and is small enough.
    pub const fn suits(prime: u32, leaves: usize) -> bool {
        1 < prime && prime < 1 << 30 && (prime as usize - 1) & (leaves - 1) == 0
    }

    /// The roots for a transform with this many leaves: a power of two from 4.
    pub fn find(prime: u32, leaves: usize) -> Option<Rc<Self>> {
        if !Self::suits(prime, leaves) {
            return None;
        }
        KNOWN.with_borrow_mut(|known| {
            if known.iter().all(|field| field.prime != prime) {
                known.truncate(MAX_KNOWN - 1);
                known.insert(0, Rc::new(Self::new(prime)?));
            }
            let field = known.iter_mut().find(|field| field.prime == prime)?;
            // Two leaves share a root.
            if field.roots.len() < leaves / 2 {
                Rc::make_mut(field).grow(leaves / 2);
            }
            Some(field.clone())
        })
    }

    /// Any root of -1 will do, so the modulus needs no primality test.
    fn new(prime: u32) -> Option<Self> {
        let order = 1 << (prime - 1).trailing_zeros();
        let mut candidates = (2..99).map(|base| power(base, prime / order, prime));
        let generator = candidates.find(|&x| power(x, order / 2, prime) == prime as u64 - 1)?;
        Some(Self {
            prime,
            inverse: prime.wrapping_pow(u32::MAX),
            generator,
            roots: vec![factor(1, prime)],
            inverse_roots: vec![factor(1, prime)],
        })
    }

    /// Entries need no division: each is a Shoup product, and 96 bits of the reciprocal give its
    /// quotient exactly.
    fn grow(&mut self, len: usize) {
        let (prime, roots) = (self.prime, &mut self.roots);
        let order = 1 << (prime - 1).trailing_zeros();
        let reciprocal = (1 << 96) / prime as u128;
        let mut known = roots.len();
        roots.resize(len, [0; 2]);
        self.inverse_roots.reserve(len - known);
        while known < len {
            let step = power(self.generator, order / (4 * known as u32), prime);
            let (old, new) = roots[..2 * known].split_at_mut(known);
            for (new, &mut [root, quotient]) in new.iter_mut().zip(old) {
                let rest = root as u64 * step - ((quotient as u64 * step) >> 32) * prime as u64;
                let next = rest.min(rest.wrapping_sub(prime as u64));
                *new = [next as u32, ((next as u128 * reciprocal) >> 64) as u32];
            }
            // Read backwards, the new roots are minus their inverses.
            let negated = |&[root, quotient]: &Factor| [prime - root, !quotient];
            self.inverse_roots.extend(new.iter().rev().map(negated));
            known *= 2;
        }
    }
}
