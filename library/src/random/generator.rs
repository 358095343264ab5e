//! The generator, and single random values.

use super::interval::{Interval, Narrow};

/// A small random generator: SplitMix64. A seed gives the same values on every system. It is not
/// for cryptography.
///
/// ```
/// let mut random = library::random::Random::new(1);
/// let n = random.range(1..=10);
/// let values = random.vec(n, -5..=5);
/// assert!(values.len() == n && values.iter().all(|x| (-5..=5).contains(x)));
/// ```
#[derive(Clone, Debug)]
pub struct Random {
    state: u64,
}

impl Random {
    /// The generator for any seed. O(1).
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// The generator and the size that `ladder stress` asks for, with the arguments `SEED SIZE`.
    /// Panics unless the program's first two arguments are such numbers.
    ///
    /// ```no_run
    /// let (mut random, size) = library::random::Random::from_arguments();
    /// println!("{}", random.range(1..=size));
    /// ```
    #[track_caller]
    pub fn from_arguments() -> (Self, usize) {
        let number = |index| std::env::args_os().nth(index)?.to_str()?.parse().ok();
        let (Some(seed), Some(size)) = (number(1), number(2)) else {
            panic!("expected two numbers as the program's arguments: SEED SIZE");
        };
        (Self::new(seed), size as usize)
    }

    /// 64 random bits. O(1).
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let x = (self.state ^ self.state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let x = (x ^ x >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        x ^ x >> 31
    }

    /// A uniform integer in `a..b` or `a..=b`, of any type of up to 64 bits.
    /// Panics if the range is empty. Expected O(1).
    #[track_caller]
    pub fn range<T: Narrow>(&mut self, range: impl Interval<T>) -> T {
        let (first, count) = range.span();
        T::narrow(first + self.below(count))
    }

    /// A uniform number from 0 up to, but without, 1. O(1).
    pub fn float(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// `true` with this probability. Panics unless it is from 0 to 1. O(1).
    #[track_caller]
    pub fn chance(&mut self, probability: f64) -> bool {
        assert!(
            (0.0..=1.0).contains(&probability),
            "expected a probability from 0 to 1, found {probability}"
        );
        self.float() < probability
    }

    /// One of the options, each as likely. Panics if there are none. Expected O(1).
    ///
    /// ```
    /// let mut random = library::random::Random::new(1);
    /// let word: Vec<u8> = (0..5).map(|_| random.pick(b"ab")).collect();
    /// assert!(word.iter().all(|letter| b"ab".contains(letter)));
    /// ```
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        assert!(!options.is_empty(), "there is nothing to pick from");
        options[self.range(0..options.len())].clone()
    }

    /// A uniform integer below `count`, which is from 1 to 2^64. It is the high half of a product.
    /// The low halves that would make some results more likely are drawn again.
    pub(super) fn below(&mut self, count: u128) -> i128 {
        loop {
            let product = self.bits() as u128 * count;
            let low = product as u64 as u128;
            if low >= count || low >= (1 << 64) % count {
                return (product >> 64) as i128;
            }
        }
    }
}
