//! Roots of unity modulo a prime, kept from one product to the next.

use super::super::modular::{factor, power, Factor};
use crate::simd::InstructionSet;
use std::{cell::RefCell, rc::Rc};

pub(super) struct Roots {
    pub prime: u32,
    /// The inverse of the prime modulo 2^32.
    pub montgomery: u32,
    /// -1, then the roots in bit-reversed order.
    pub table: Vec<Factor>,
}

thread_local!(static KNOWN: RefCell<Vec<Rc<Roots>>> = const { RefCell::new(Vec::new()) });

impl Roots {
    /// The roots for a transform of `size` coefficients, if the modulus has them and is below 2^30.
    pub fn find(prime: u32, size: usize) -> Option<Rc<Self>> {
        // Two leaves share a root.
        let len = size / (2 * InstructionSet::active().words());
        if !(2..1 << 30).contains(&prime) || (prime as usize - 1) % (2 * len) != 0 {
            return None;
        }
        KNOWN.with_borrow_mut(|known| {
            let fits = |roots: &&Rc<Self>| roots.prime == prime && roots.table.len() > len;
            if let Some(roots) = known.iter().find(fits) {
                return Some(roots.clone());
            }
            let roots = Rc::new(Self::compute(prime, len as u32)?);
            known.retain(|old| old.prime != prime);
            known.truncate(7);
            known.insert(0, roots.clone());
            Some(roots)
        })
    }

    fn compute(prime: u32, len: u32) -> Option<Self> {
        // Any root of -1 will do, so the modulus needs no primality test.
        let mut candidates = (2..99).map(|base| power(base, prime / (2 * len), prime));
        let root = candidates.find(|&root| power(root, len, prime) == prime as u64 - 1)?;
        let montgomery = prime.wrapping_pow(u32::MAX);
        let mut table = Vec::with_capacity(len as usize + 1);
        table.extend([factor(prime as u64 - 1, prime), factor(1, prime)]);
        for level in 0..len.ilog2() {
            let [step, quotient] = factor(power(root, len >> (level + 1), prime), prime);
            let times_step = |x: u32| {
                let excess = ((x as u64 * quotient as u64) >> 32) as u32;
                let lazy = x
                    .wrapping_mul(step)
                    .wrapping_sub(excess.wrapping_mul(prime));
                lazy.min(lazy.wrapping_sub(prime))
            };
            table.extend_from_within(1..);
            // A quotient and its remainder determine each other modulo 2^32, with no division.
            for [root, quotient] in &mut table[1 + (1 << level)..] {
                let remainder = times_step(quotient.wrapping_mul(prime).wrapping_neg());
                (*root, *quotient) = (
                    times_step(*root),
                    remainder.wrapping_neg().wrapping_mul(montgomery),
                );
            }
        }
        Some(Self {
            prime,
            montgomery,
            table,
        })
    }
}
