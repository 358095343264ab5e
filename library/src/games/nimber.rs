//! Nimbers: Grundy values as a field. The sum is XOR, and the product gives the value of games such as
//! turning the corners of a rectangle of coins.
//!
//! With `X = 2^k` for a power of two `k`, the nimbers below `X^2` are the `a X + b`, and
//! `X X = X + X / 2`. Two such steps lead down to 16 bits, where tables of logarithms multiply.

use crate::io::{Io, Readable, Writable};
use crate::number_theory::power;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Sub, SubAssign};
use std::{fmt, sync::OnceLock};

/// A nimber below 2^64. `+` and `-` are XOR, and `*` is the nim product: each costs O(1). `/` costs and
/// panics as [`inv`](Self::inv) does. The first product builds 384 KiB of tables.
///
/// ```
/// use library::games::nimber::Nimber;
///
/// assert_eq!(Nimber(2) * Nimber(2), Nimber(3));
/// assert_eq!(Nimber(8) * Nimber(8) + Nimber(1), Nimber(12));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(pub u64);

impl Nimber {
    /// This nimber to any power, with 0^0 = 1. O(log exponent).
    ///
    /// ```
    /// use library::games::nimber::Nimber;
    ///
    /// assert_eq!(Nimber(2).pow(3), Nimber(1));
    /// ```
    pub fn pow(self, exponent: u64) -> Self {
        power(Self(1), self, exponent, Self::mul)
    }

    /// The inverse. Panics if the nimber is 0. It costs 127 products.
    ///
    /// ```
    /// use library::games::nimber::Nimber;
    ///
    /// assert_eq!(Nimber(2).inv(), Nimber(3));
    /// ```
    #[track_caller]
    pub fn inv(self) -> Self {
        assert!(self.0 != 0, "the nimber 0 has no inverse");
        self.pow(u64::MAX - 1)
    }
}

/// How many nimbers of 16 bits are not 0.
const ORDER: usize = (1 << 16) - 1;
/// Its powers are all of those, and its cube is 2^15. So 3 in a logarithm is a factor of `X / 2`.
const GENERATOR: u16 = 10279;

struct Tables {
    logs: Box<[u16; ORDER + 1]>,
    /// Twice round, so that sums of logarithms need no reduction.
    powers: Box<[u16; 2 * (ORDER + 1) + 6]>,
}

impl Tables {
    fn new() -> Self {
        // A product is linear, so it is the sum of its bytes' products.
        let [low, high]: [[u16; 256]; 2] = [0, 8].map(|shift| {
            std::array::from_fn(|byte| by_halves((byte as u16) << shift, GENERATOR, 16))
        });
        let (mut logs, mut powers) = (Box::new([0; ORDER + 1]), Box::new([0; 2 * (ORDER + 1) + 6]));
        let mut power = 1;
        for (log, place) in powers.iter_mut().enumerate() {
            (*place, logs[power as usize]) = (power, (log % ORDER) as u16);
            power = low[power as usize % 256] ^ high[power as usize / 256];
        }
        Self { logs, powers }
    }

    /// The product `a b`, as a function that gives it times (2^15)^halves.
    #[inline(always)]
    fn product_16(&self, a: u64, b: u64) -> impl Fn(usize) -> u64 + '_ {
        let (a, b) = (a as u16 as usize, b as u16 as usize);
        let log = self.logs[a] as usize + self.logs[b] as usize;
        move |halves| u64::from(self.powers[log + 3 * halves]) * u64::from(a * b != 0)
    }

    /// Karatsuba's three products of the halves of 32-bit nimbers: low, mixed and high.
    #[inline(always)]
    fn parts(&self, a: u64, b: u64) -> [impl Fn(usize) -> u64 + '_; 3] {
        let mixed = self.product_16(a ^ a >> 16, b ^ b >> 16);
        [
            self.product_16(a, b),
            mixed,
            self.product_16(a >> 16, b >> 16),
        ]
    }

    #[inline(always)]
    fn product_32(&self, a: u64, b: u64) -> u64 {
        let [low, mixed, high] = self.parts(a, b);
        (mixed(0) ^ low(0)) << 16 | (high(1) ^ low(0))
    }

    /// The product times 2^31.
    #[inline(always)]
    fn halved_product_32(&self, a: u64, b: u64) -> u64 {
        let [low, mixed, high] = self.parts(a, b);
        (mixed(1) ^ high(2)) << 16 | (mixed(2) ^ low(2))
    }

    #[inline(always)]
    fn product_64(&self, a: u64, b: u64) -> u64 {
        let (low, mixed) = (
            self.product_32(a, b),
            self.product_32(a ^ a >> 32, b ^ b >> 32),
        );
        (mixed ^ low) << 32 | (self.halved_product_32(a >> 32, b >> 32) ^ low)
    }
}

/// The product of nimbers of so many bits, without tables.
fn by_halves(a: u16, b: u16, bits: u32) -> u16 {
    if a < 2 || b < 2 {
        return a * b;
    }
    let half = bits / 2;
    let [[a1, a0], [b1, b0]] = [a, b].map(|x| [x >> half, x % (1 << half)]);
    let low = by_halves(a0, b0, half);
    let high = by_halves(by_halves(a1, b1, half), 1 << (half - 1), half);
    (by_halves(a0 ^ a1, b0 ^ b1, half) ^ low) << half | (high ^ low)
}

fn product(a: u64, b: u64) -> u64 {
    static TABLES: OnceLock<Tables> = OnceLock::new();
    TABLES.get_or_init(Tables::new).product_64(a, b)
}

macro_rules! operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $result:expr) => {
        #[allow(clippy::suspicious_arithmetic_impl)]
        impl $Op for Nimber {
            type Output = Self;

            #[track_caller]
            fn $op(self, $b: Self) -> Self {
                let $a = self;
                Self($result)
            }
        }

        impl $Assign for Nimber {
            #[track_caller]
            fn $assign(&mut self, other: Self) {
                *self = self.$op(other);
            }
        }
    };
}
operator!(Add add, AddAssign add_assign, |a, b| a.0 ^ b.0);
operator!(Sub sub, SubAssign sub_assign, |a, b| a.0 ^ b.0);
operator!(Mul mul, MulAssign mul_assign, |a, b| product(a.0, b.0));
operator!(Div div, DivAssign div_assign, |a, b| product(a.0, b.inv().0));

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl Readable for Nimber {
    fn read(io: &mut Io) -> Self {
        Self(io.read())
    }
}

impl Writable for Nimber {
    fn write_to(&self, io: &mut Io) {
        self.0.write_to(io);
    }
}
