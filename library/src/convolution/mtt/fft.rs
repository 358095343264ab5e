//! Complex butterflies and leaves, with real and imaginary parts in separate vectors.

use super::*;

pub type Complex<V> = [V; 2];

pub type Roots = Vec<[f64; 2]>;

#[inline(always)]
fn turn<V: FloatLanes>([re, im]: Complex<V>, [cos, sin]: Complex<V>) -> Complex<V> {
    [
        im.times_from(sin, re.times(cos)),
        re.times_plus(sin, im.times(cos)),
    ]
}

#[derive(Clone, Copy)]
pub struct Ring<'a> {
    pub table: &'a [[f64; 2]],
    pub lattice: &'a Lattice,
    /// A residue stands for `u + v * slope`.
    pub slope: f64,
}

impl Ring<'_> {
    #[inline(always)]
    fn real<V: FloatLanes>(self, values: Padded, start: usize) -> V {
        let [u, v] = split::<V>(self.lattice, values, start);
        v.times_plus(V::splat(self.slope), u)
    }

    /// The numbers at `start`, plus those after `len` more times the half's root of `i`.
    #[inline(always)]
    fn folded<V: FloatLanes>(
        self,
        values: Padded,
        half: usize,
        start: usize,
        len: usize,
    ) -> Complex<V> {
        let turned =
            V::splat(0.5f64.sqrt() * [1.0, -1.0][half]).times(self.real(values, start + len));
        [turned.plus(self.real(values, start)), turned]
    }
}

impl<V: FloatLanes> Butterflies<V> for Ring<'_> {
    type Item = Complex<V>;
    /// Modulo x^n - i, a real polynomial of 2n coefficients folds into n complex ones.
    const TOP: usize = 2;

    #[inline(always)]
    fn root<const UP: bool>(self, block: usize) -> Complex<V> {
        let [cos, sin] = self.table[block];
        [V::splat(cos), V::splat(if UP { -sin } else { sin })]
    }

    #[inline(always)]
    fn butterfly<const UP: bool>(
        self,
        [x, y]: [Complex<V>; 2],
        root: Complex<V>,
    ) -> [Complex<V>; 2] {
        let [sum, difference] = cross(x, if UP { y } else { turn(y, root) });
        [
            sum,
            if UP {
                turn(difference, root)
            } else {
                difference
            },
        ]
    }

    /// Three independent products, where two levels of butterflies would wait for two in a row.
    /// The block's root is the square of its left half's, and the right half's is `i` times that.
    #[inline(always)]
    fn quad<const UP: bool>(
        self,
        [w, x, y, z]: [Self::Item; 4],
        [second, first, _]: [[V; 2]; 3],
    ) -> [Self::Item; 4] {
        let third = turn(first, second);
        let [w, x, y, z] = if UP {
            [w, x, y, z]
        } else {
            [w, turn(y, second), turn(x, first), turn(z, third)]
        };
        let ([a, b], [c, d]) = (cross(w, x), cross(y, z));
        let ([w, x], y, z) = (
            cross(a, c),
            [b[0].minus(d[1]), b[1].plus(d[0])],
            [b[0].plus(d[1]), b[1].minus(d[0])],
        );
        if UP {
            [w, turn(z, first), turn(x, second), turn(y, third)]
        } else {
            [w, x, y, z]
        }
    }

    /// The halves are modulo `x^len - sqrt(i)` and `x^len + sqrt(i)`.
    #[inline(always)]
    fn item(self, values: Padded, half: usize, start: usize, len: usize) -> Complex<V> {
        let low = self.folded(values, half, start, len);
        if start + 2 * len >= values.0.len() {
            return low;
        }
        let [re, im] = self.folded(values, half, start + 2 * len, len);
        [low[0].minus(im), low[1].plus(re)]
    }

    /// Modulo `x^LANES - w`, every rotation of a leaf is a slice of its window, `(w * leaf, leaf)`.
    /// Four sums hide the latency of their steps. The second loop reads only the windows that the first wrote.
    #[inline(always)]
    fn multiply(self, leaves: &mut [Complex<V>], first: usize, factors: &[Complex<V>]) {
        let mut windows = [std::mem::MaybeUninit::uninit(); CHUNK];
        for ((window, &leaf), block) in windows.iter_mut().zip(&*leaves).zip(first..) {
            let (root, sign) = (
                self.root::<false>(block / 2),
                V::splat([1.0, -1.0][block % 2]),
            );
            let [re, im] = turn(leaf, root);
            window.write([re.times(sign), leaf[0], im.times(sign), leaf[1]]);
        }
        for ((window, leaf), factor) in windows.iter().zip(leaves).zip(factors) {
            let (window, mut sums) = (
                V::flatten(unsafe { window.assume_init_ref() }),
                [V::splat(0.0); 4],
            );
            for i in 0..V::LANES {
                for (pair, sum) in sums.iter_mut().enumerate() {
                    let rotated = V::load(&window[(pair % 2 * 2 + 1) * V::LANES - i..]);
                    *sum = rotated
                        .times_plus(V::splat(V::flatten(factor)[pair / 2 * V::LANES + i]), *sum);
                }
            }
            *leaf = [sums[0].minus(sums[3]), sums[1].plus(sums[2])];
        }
    }
}

/// The sum and the difference.
#[inline(always)]
fn cross<V: FloatLanes>(x: Complex<V>, y: Complex<V>) -> [Complex<V>; 2] {
    [
        [x[0].plus(y[0]), x[1].plus(y[1])],
        [x[0].minus(y[0]), x[1].minus(y[1])],
    ]
}
