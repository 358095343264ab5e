//! The product of many polynomials, by halves of about equal length.

use crate::{convolution::convolve, modint::ModInt};

/// Up to this length, a product grows by one factor at a time, which costs less than a call of `convolve`.
const MAX_DIRECT: usize = 17;

/// The product of all the factors, whose degree is the sum of theirs. It is 1 if there are none, and
/// empty if one is empty.
///
/// It takes any modulus, and never panics. O(n log n log k) for k factors of n coefficients in all.
///
/// ```
/// use library::{modint::ModInt, polynomial::product};
///
/// let factors = (1..=3).map(|i| [i, 1].map(ModInt::<101>::from));
/// assert_eq!(product(factors), [6, 11, 6, 1].map(ModInt::from));
/// ```
pub fn product<const M: u32>(
    factors: impl IntoIterator<Item = impl AsRef<[ModInt<M>]>>,
) -> Vec<ModInt<M>> {
    let (mut parts, mut part) = (Vec::new(), vec![ModInt::from(1)]);
    for factor in factors {
        let factor = factor.as_ref();
        if factor.is_empty() {
            return Vec::new();
        }
        if part.len() + factor.len() - 1 <= MAX_DIRECT {
            multiply_directly(&mut part, factor);
        } else {
            parts.push(std::mem::replace(&mut part, factor.to_vec()));
        }
    }
    parts.push(part);
    by_halves(&mut parts)
}

fn multiply_directly<const M: u32>(f: &mut Vec<ModInt<M>>, g: &[ModInt<M>]) {
    let len = f.len();
    f.resize(len + g.len() - 1, ModInt::default());
    for i in (0..len).rev() {
        let term = std::mem::take(&mut f[i]);
        for (sum, &factor) in f[i..].iter_mut().zip(g) {
            *sum += term * factor;
        }
    }
}

/// The product of at least one part. It takes their contents.
fn by_halves<const M: u32>(parts: &mut [Vec<ModInt<M>>]) -> Vec<ModInt<M>> {
    if let [part] = parts {
        return std::mem::take(part);
    }
    let degree: usize = parts.iter().map(|part| part.len() - 1).sum();
    let (mut middle, mut left_degree) = (1, parts[0].len() - 1);
    while middle + 1 < parts.len() && 2 * left_degree + parts[middle].len() <= degree {
        left_degree += parts[middle].len() - 1;
        middle += 1;
    }
    let (left, right) = parts.split_at_mut(middle);
    convolve(&by_halves(left), &by_halves(right))
}
