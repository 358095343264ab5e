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
    pub weight: u64,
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

    fn primes(&self) -> impl Iterator<Item = &u32> {
        self.terms.iter().map(|term| &term.prime)
    }

    /// Each prime's roots, for a transform with this many leaves.
    pub fn fields(&self, leaves: usize) -> impl Iterator<Item = Rc<Field>> + '_ {
        let field = move |&prime| Field::find(prime, leaves).expect("a prime lacks the roots");
        self.primes().map(field)
    }
}
