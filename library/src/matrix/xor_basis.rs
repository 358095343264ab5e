//! The numbers that XORs of some given ones can make.

/// A basis of 64-bit numbers under XOR. Its *span* is the XORs of all its subsets, with 0 for the empty
/// one. Every method costs at most one step for each bit. For longer vectors, see
/// [`BitMatrix`](super::BitMatrix).
///
/// ```
/// let basis: library::matrix::XorBasis = [3, 5, 6].into_iter().collect();
/// assert_eq!((basis.rank(), basis.max_with(0)), (2, 6));
/// assert!(basis.contains(6) && !basis.contains(1));
/// assert_eq!(basis.nth(2), Some(5)); // of 0, 3, 5, 6
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct XorBasis {
    /// Ascending. No vector has the highest bit of another.
    vectors: Vec<u64>,
}

impl XorBasis {
    /// The basis whose span is only 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a number, and tells whether the span grew.
    pub fn insert(&mut self, value: u64) -> bool {
        let new = self.min_with(value);
        if new != 0 {
            for vector in &mut self.vectors {
                *vector = (*vector ^ new).min(*vector);
            }
            let place = self.vectors.partition_point(|&vector| vector < new);
            self.vectors.insert(place, new);
        }
        new != 0
    }

    /// Whether the span has this number.
    pub fn contains(&self, value: u64) -> bool {
        self.min_with(value) == 0
    }

    /// The least XOR of `value` with a number of the span.
    pub fn min_with(&self, value: u64) -> u64 {
        self.vectors
            .iter()
            .fold(value, |x, vector| x.min(x ^ vector))
    }

    /// The greatest XOR of `value` with a number of the span.
    pub fn max_with(&self, value: u64) -> u64 {
        !self.min_with(!value)
    }

    /// The number of the span that has `index` smaller ones, or `None` if the span is too small.
    pub fn nth(&self, index: u64) -> Option<u64> {
        let chosen = self
            .vectors
            .iter()
            .enumerate()
            .filter(|(bit, _)| index >> bit & 1 == 1);
        ((index as u128) < 1 << self.rank()).then(|| chosen.fold(0, |x, (_, vector)| x ^ vector))
    }

    /// The number of vectors. The span has 2^rank numbers.
    pub fn rank(&self) -> usize {
        self.vectors.len()
    }

    /// The vectors, ascending. Equal spans have equal vectors.
    pub fn vectors(&self) -> &[u64] {
        &self.vectors
    }
}

impl Extend<u64> for XorBasis {
    fn extend<I: IntoIterator<Item = u64>>(&mut self, values: I) {
        for value in values {
            self.insert(value);
        }
    }
}

impl FromIterator<u64> for XorBasis {
    fn from_iter<I: IntoIterator<Item = u64>>(values: I) -> Self {
        let mut basis = Self::new();
        basis.extend(values);
        basis
    }
}
