//! Complex roots of unity, each within 2^-52 of its true value.
//!
//! A root is `coarse + coarse * (fine - 1)`, where `fine` turns by less than 1/20. Both are computed
//! with 62 bits after the point, so nothing depends on the system's `sin`. With u = 2^-53, rounding
//! `coarse` and the sum costs u / sqrt(2) each, and the small product less than u / 4.

use crate::memory::reserved;
use std::{cell::RefCell, rc::Rc};

/// Each is a cosine and a sine.
type Roots = Vec<[f64; 2]>;
/// A complex number with 62 bits after the point.
type Precise = [i128; 2];
const ONE: i128 = 1 << 62;
const PI: i128 = 0xC90F_DAA2_2168_C235;

/// The top block. Modulo its `x^n - i`, a real polynomial of `2n` coefficients folds into `n`
/// complex ones.
pub const TOP: usize = 2;

thread_local!(static KNOWN: RefCell<Rc<Roots>> = RefCell::default());

/// At least `len` roots in bit-reversed order: 1, i, sqrt(i), i sqrt(i) and so on.
pub fn table(len: usize) -> Rc<Roots> {
    KNOWN.with_borrow_mut(|known| {
        if known.len() < len {
            let split = len.ilog2() / 3 + 6;
            let rounded = |root: Precise| root.map(|part| part as f64 / ONE as f64);
            let coarse: Roots = products(0..split).into_iter().map(rounded).collect();
            let mut table = reserved(len);
            for [cos, sin] in products(split..len.ilog2() + 1) {
                let [c, d] = rounded([cos - ONE, sin]);
                let turned = coarse
                    .iter()
                    .map(|[a, b]| [a + (a * c - b * d), b + (a * d + b * c)]);
                table.extend(turned.take(len - table.len()));
            }
            *known = Rc::new(table);
        }
        known.clone()
    })
}

/// The root for every index that has only these bits. Bit `b` turns by pi / 2^(b + 1).
fn products(bits: std::ops::Range<u32>) -> Vec<Precise> {
    let mut roots = vec![[ONE, 0]];
    for bit in bits {
        let (mut term, mut turn) = ([ONE, 0], [ONE, 0]);
        for k in 1..26 {
            term = multiply(term, [0, PI >> (bit + 1)]).map(|part| part / k);
            turn = [turn[0] + term[0], turn[1] + term[1]];
        }
        for i in 0..roots.len() {
            roots.push(multiply(roots[i], turn));
        }
    }
    roots
}

fn multiply([a, b]: Precise, [c, d]: Precise) -> Precise {
    [a * c - b * d, a * d + b * c].map(|part| (part + ONE / 2) >> 62)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roots_match_sine_and_cosine() {
        for (index, root) in table(3 << 15).iter().enumerate() {
            let turns = (index as u32).reverse_bits() as f64 / 2f64.powi(32);
            let (sine, cosine) = (turns * std::f64::consts::PI).sin_cos();
            // Most of this is the rounding of the angle above.
            assert!((root[0] - cosine).hypot(root[1] - sine) < 5e-16, "{index}");
        }
    }

    #[test]
    fn fixed_point_roots_square_to_their_parents() {
        let roots = products(0..18);
        for (child, parent) in roots.iter().step_by(2).zip(&roots) {
            let square = multiply(*child, *child);
            // 2^-53 is 512 units.
            assert!((square[0] - parent[0]).abs() + (square[1] - parent[1]).abs() < 128);
        }
    }
}
