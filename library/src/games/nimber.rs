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
    powers: Vec<u16>,
}

impl Tables {
    fn new() -> Self {
        // A product is linear, so it is the sum of its bytes' products.
        let [low, high]: [[u16; 256]; 2] = [0, 8].map(|shift| {
            std::array::from_fn(|byte| by_halves((byte as u16) << shift, GENERATOR, 16))
        });
        let (mut logs, mut powers) = (Box::new([0; ORDER + 1]), Vec::with_capacity(2 * ORDER + 6));
        let mut power = 1;
        for log in 0..ORDER {
            logs[power as usize] = log as u16;
            powers.push(power);
            power = low[power as usize % 256] ^ high[power as usize / 256];
        }
        powers.extend_from_within(..);
        powers.extend_from_within(..6);
        Self { logs, powers }
    }

    /// `a b (2^15)^halves`.
    #[inline(always)]
    fn product_16(&self, a: u16, b: u16, halves: usize) -> u32 {
        if a == 0 || b == 0 {
            return 0;
        }
        let log = self.logs[a as usize] as usize + self.logs[b as usize] as usize;
        self.powers[log + 3 * halves].into()
    }

    #[inline(always)]
    fn product_32(&self, a: u32, b: u32) -> u64 {
        let low = self.product_16(a as u16, b as u16, 0);
        let mixed = self.product_16((a ^ a >> 16) as u16, (b ^ b >> 16) as u16, 0);
        let high = self.product_16((a >> 16) as u16, (b >> 16) as u16, 1);
        ((mixed ^ low) << 16 | (high ^ low)).into()
    }

    #[inline(always)]
    fn product_64(&self, a: u64, b: u64) -> u64 {
        let low = self.product_32(a as u32, b as u32);
        let mixed = self.product_32((a ^ a >> 32) as u32, (b ^ b >> 32) as u32);
        let high = self.product_32((a >> 32) as u32, (b >> 32) as u32);
        // `high` times 2^31.
        let halved = self.product_16((high ^ high >> 16) as u16, 1, 1) << 16
            | self.product_16((high >> 16) as u16, 1, 2);
        (mixed ^ low) << 32 | (halved as u64 ^ low)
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
