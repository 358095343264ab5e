//! Cyclic products modulo one prime below 2^30.
//!
//! Values stay below four times the prime on the way down, and below twice on the way up.

use super::*;

/// It is passed by value, so that it stays in registers.
#[derive(Clone, Copy)]
pub struct Ring<'a> {
    pub prime: u32,
    /// The prime's inverse modulo 2^32.
    pub inverse: u32,
    /// What products are multiplied by.
    pub weight: Factor,
    pub table: &'a [Factor],
}

impl<V: IntLanes> Butterflies<V> for Ring<'_> {
    type Item = V;
    const TOP: usize = 0;

    /// Mirrored between its powers of two, an index gives minus the inverse.
    #[inline(always)]
    fn root<const UP: bool>(self, block: usize) -> [V; 2] {
        let mirrored = (block + 1).next_power_of_two() / 2 * 3 - block;
        spread(self.table[if UP { mirrored } else { block + 1 }])
    }

    #[inline(always)]
    fn butterfly<const UP: bool>(self, [x, y]: [V; 2], root: [V; 2]) -> [V; 2] {
        let (prime, twice) = (V::splat(self.prime), V::splat(2 * self.prime));
        if UP {
            let difference = y.plus(twice).minus(x);
            return [shrink(x.plus(y), twice), scale(difference, root, prime)];
        }
        let (x, y) = (shrink(x, twice), scale(y, root, prime));
        [x.plus(y), x.plus(twice).minus(y)]
    }

    #[inline(always)]
    fn quad<const UP: bool>(
        self,
        [mut w, mut x, mut y, mut z]: [V; 4],
        [root, left, right]: [[V; 2]; 3],
    ) -> [V; 4] {
        if UP {
            [[w, x], [y, z]] = [
                self.butterfly::<UP>([w, x], left),
                self.butterfly::<UP>([y, z], right),
            ];
        }
        [[w, y], [x, z]] = [
            self.butterfly::<UP>([w, y], root),
            self.butterfly::<UP>([x, z], root),
        ];
        if !UP {
            [[w, x], [y, z]] = [
                self.butterfly::<UP>([w, x], left),
                self.butterfly::<UP>([y, z], right),
            ];
        }
        [w, x, y, z]
    }

    /// The operand must be below four times the prime.
    #[inline(always)]
    fn item(self, values: Padded, half: usize, start: usize, len: usize) -> V {
        let low = V::load(values.at::<V>(start));
        if start + len >= values.0.len() {
            return low;
        }
        self.butterfly::<false>(
            [low, V::load(values.at::<V>(start + len))],
            self.root::<false>(0),
        )[half]
    }

    /// Modulo `x^LANES - w`, every rotation of a leaf is a slice of its window, `(w * leaf, leaf)`.
    /// Sixteen products of residues fit 64 bits, with a high half below four times the prime.
    /// The second loop reads only the windows that the first wrote.
    #[inline(always)]
    fn multiply(self, leaves: &mut [V], first: usize, factors: &[V]) {
        let (prime, twice) = (V::splat(self.prime), V::splat(2 * self.prime));
        let mut windows = [std::mem::MaybeUninit::uninit(); CHUNK];
        for (((window, &leaf), &factor), block) in
            windows.iter_mut().zip(&*leaves).zip(factors).zip(first..)
        {
            let leaf = shrink(scale(leaf, spread(self.weight), prime), prime);
            let turned = shrink(scale(leaf, self.root::<false>(block / 2), prime), prime);
            let turned = if block % 2 == 0 {
                turned
            } else {
                prime.minus(turned)
            };
            window.write([turned, leaf, shrink(shrink(factor, twice), prime)]);
        }
        for (window, leaf) in windows.iter().zip(leaves).take(factors.len()) {
            let window = V::flatten(unsafe { window.assume_init_ref() });
            let (low, high) = V::sliding_sum(window, &window[2 * V::LANES..]);
            let signed =
                shrink(high, twice).minus(low.times(V::splat(self.inverse)).times_high(prime));
            *leaf = signed.least(signed.plus(twice));
        }
    }
}
