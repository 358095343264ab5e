//! Roots of unity modulo a prime, kept from one product to the next.

use super::super::modular::{factor, power, Factor};
use std::{cell::RefCell, rc::Rc};

pub(super) struct Roots {
    pub prime: u32,
    /// The inverse of the prime modulo 2^32.
    pub montgomery: u32,
    /// The roots in bit-reversed order, and their inverses.
    pub tables: [Vec<Factor>; 2],
}

thread_local!(static KNOWN: RefCell<Vec<Rc<Roots>>> = const { RefCell::new(Vec::new()) });

impl Roots {
    /// The roots for a transform of `size` coefficients, if the modulus has them and is below 2^30.
    pub fn find(prime: u32, size: usize) -> Option<Rc<Self>> {
        // A leaf has at least 8 coefficients, and two leaves share a root.
        let len = size / 16;
        if !(2..1 << 30).contains(&prime) || (prime as usize - 1) % (2 * len) != 0 {
            return None;
        }
        KNOWN.with_borrow_mut(|known| {
            let fits = |roots: &&Rc<Self>| roots.prime == prime && roots.tables[0].len() >= len;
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
        let tables = [root, power(root, 2 * len - 1, prime)].map(|root| {
            let mut table = Vec::with_capacity(len as usize);
            table.push(factor(1, prime));
            for level in 0..len.ilog2() {
                let step = power(root, len >> (level + 1), prime);
                for i in 0..1 << level {
                    table.push(factor(table[i][0] as u64 * step % prime as u64, prime));
                }
            }
            table
        });
        let montgomery = prime.wrapping_pow(u32::MAX);
        Some(Self {
            prime,
            montgomery,
            tables,
        })
    }
}
