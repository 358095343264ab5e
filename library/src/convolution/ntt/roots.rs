//! Roots of unity modulo a prime, kept from one product to the next.

use super::*;

pub struct Roots {
    pub prime: u32,
    /// -1, then the roots in bit-reversed order.
    pub table: Vec<Factor>,
}

thread_local!(static KNOWN: RefCell<Vec<Rc<Roots>>> = RefCell::default());

impl Roots {
    /// The roots for a transform of `size` coefficients, if the modulus has them and is below 2^30.
    /// Two leaves share a root.
    pub fn find(prime: u32, size: usize) -> Option<Rc<Self>> {
        let len = size / (2 * InstructionSet::active().words());
        if prime >= 1 << 30 || prime == 1 || prime as usize % (2 * len) != 1 {
            return None;
        }
        KNOWN.with_borrow_mut(|known| {
            let fits = |roots: &Rc<Self>| roots.prime == prime && roots.table.len() > len;
            if !known.iter().any(fits) {
                known.truncate(7);
                known.insert(0, Rc::new(Self::compute(prime, len as u32)?));
            }
            known.iter().find(|roots| fits(roots)).cloned()
        })
    }

    /// Any root of -1 will do, so the modulus needs no primality test. Entries need no division: each
    /// is a Shoup product, and 96 bits of the reciprocal give its quotient exactly.
    fn compute(prime: u32, len: u32) -> Option<Self> {
        let mut candidates = (2..99).map(|base| power(base, prime / (2 * len), prime));
        let root = candidates.find(|&root| power(root, len, prime) == prime as u64 - 1)?;
        let mut table = reserved(len as usize + 1);
        table.extend([factor(prime as u64 - 1, prime), factor(1, prime)]);
        let reciprocal = (1 << 96) / prime as u128;
        for level in 0..len.ilog2() {
            let step = power(root, len >> (level + 1), prime);
            for i in 1..table.len() {
                let [entry, quotient] = table[i].map(u64::from);
                let rest = entry * step - ((quotient * step) >> 32) * prime as u64;
                let next = rest.min(rest.wrapping_sub(prime as u64));
                table.push([next as u32, ((next as u128 * reciprocal) >> 64) as u32]);
            }
        }
        Some(Self { prime, table })
    }
}
