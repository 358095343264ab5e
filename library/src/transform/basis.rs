//! The primes that stand in for a modulus, with the constants that lead back to it.

use super::field::Field;
use super::primes::{cofactor, weight};
use crate::transform::modular::{factor, Factor};
use std::{cell::RefCell, rc::Rc};

thread_local!(static LAST: RefCell<Option<Rc<Basis>>> = const { RefCell::new(None) });

/// The names are those of [`primes`](super::primes).
pub struct Basis {
    pub modulus: u32,
    pub terms: Vec<Term>,
    /// -P, modulo the modulus.
    pub excess: Factor,
}

pub struct Term {
    pub prime: u32,
    /// 1 / (P / prime), modulo the prime.
    weight: u64,
    /// P / prime, modulo the modulus.
    pub share: Factor,
    /// 2^60 / prime.
    pub reciprocal: u32,
}

impl Basis {
    /// `primes` is the modulus alone, or up to three of [`PRIMES`](super::primes::PRIMES).
    pub fn of(modulus: u32, primes: &[u32]) -> Rc<Self> {
        LAST.with_borrow_mut(|last| match last {
            Some(last) if last.modulus == modulus && last.primes().eq(primes) => last.clone(),
            _ => last.insert(Rc::new(Self::new(modulus, primes))).clone(),
        })
    }

    fn new(modulus: u32, primes: &[u32]) -> Self {
        let term = |&prime: &u32| Term {
            prime,
            weight: weight(primes, prime),
            share: factor(cofactor(primes, prime, modulus), modulus),
            reciprocal: ((1 << 60) / prime as u64) as u32,
        };
        let excess = modulus as u64 - cofactor(primes, 0, modulus);
        Self {
            modulus,
            terms: primes.iter().map(term).collect(),
            excess: factor(excess % modulus as u64, modulus),
        }
    }

    /// Whether the modulus is the only prime.
    pub fn is_direct(&self) -> bool {
        self.primes().eq(&[self.modulus])
    }

    fn primes(&self) -> impl Iterator<Item = &u32> {
        self.terms.iter().map(|term| &term.prime)
    }

    /// For each prime, what a joined product must be multiplied by. Montgomery's reduction has divided
    /// it by 2^32, and joining has multiplied it by the number of leaves.
    pub fn weights(&self, leaves: usize) -> [Factor; 3] {
        let mut weights = [[0; 2]; 3];
        for (weight, term) in weights.iter_mut().zip(&self.terms) {
            let scaled = term.weight << (32 - leaves.ilog2());
            *weight = factor(scaled % term.prime as u64, term.prime);
        }
        weights
    }

    /// Each prime's roots, for a transform with this many leaves.
    pub fn fields(&self, leaves: usize) -> impl Iterator<Item = Rc<Field>> + '_ {
        let field = move |&prime| Field::find(prime, leaves).expect("a prime lacks the roots");
        self.primes().map(field)
    }
}
