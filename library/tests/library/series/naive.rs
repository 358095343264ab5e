//! Each operation from its definition, one term at a time.

use library::modint::ModInt;

type Terms<const M: u32> = Vec<ModInt<M>>;

pub fn resized<const M: u32>(f: &[ModInt<M>], len: usize) -> Terms<M> {
    let zeros = std::iter::repeat(ModInt::from(0));
    f.iter().copied().chain(zeros).take(len).collect()
}

pub fn trimmed<const M: u32>(mut f: Terms<M>) -> Terms<M> {
    while f.last() == Some(&ModInt::from(0)) {
        f.pop();
    }
    f
}

pub fn multiply<const M: u32>(f: &[ModInt<M>], g: &[ModInt<M>], len: usize) -> Terms<M> {
    let mut product = resized(&[], len);
    for (i, &x) in f.iter().enumerate().take(len) {
        for (sum, &y) in product[i..].iter_mut().zip(g) {
            *sum += x * y;
        }
    }
    product
}

pub fn quotient<const M: u32>(f: &[ModInt<M>], g: &[ModInt<M>], len: usize) -> Terms<M> {
    let (mut terms, scale) = (resized(f, len), g[0].inv());
    for i in 0..len {
        let term = terms[i] * scale;
        for (rest, &y) in terms[i..].iter_mut().zip(g) {
            *rest -= term * y;
        }
        terms[i] = term;
    }
    terms
}

/// From `g' = f' g`.
pub fn exp<const M: u32>(f: &[ModInt<M>], len: usize) -> Terms<M> {
    let (f, mut g) = (resized(f, len), resized(&[ModInt::from(1)], len));
    for i in 1..len {
        g[i] = (1..=i).map(|j| f[j] * j * g[i - j]).sum::<ModInt<M>>() / i;
    }
    g
}

pub fn power<const M: u32>(f: &[ModInt<M>], exponent: u64, len: usize) -> Terms<M> {
    if exponent == 0 {
        return resized(&[ModInt::from(1)], len);
    }
    let root = power(f, exponent / 2, len);
    let square = multiply(&root, &root, len);
    match exponent % 2 {
        0 => square,
        _ => multiply(&square, f, len),
    }
}

/// By Horner's rule, so `g` may start with any constant.
pub fn compose<const M: u32>(f: &[ModInt<M>], g: &[ModInt<M>], len: usize) -> Terms<M> {
    f.iter().rfold(resized(&[], len), |sum, &term| {
        let mut sum = multiply(&sum, g, len);
        sum.iter_mut()
            .take(1)
            .for_each(|constant| *constant += term);
        sum
    })
}

pub fn evaluate<const M: u32>(f: &[ModInt<M>], points: &[ModInt<M>]) -> Terms<M> {
    let at = |&point: &ModInt<M>| f.iter().rfold(ModInt::from(0), |sum, &c| sum * point + c);
    points.iter().map(at).collect()
}

/// Long division.
pub fn divide<const M: u32>(f: &[ModInt<M>], g: &[ModInt<M>]) -> (Terms<M>, Terms<M>) {
    let (mut rest, g) = (f.to_vec(), trimmed(g.to_vec()));
    let mut whole = resized(&[], (f.len() + 1).saturating_sub(g.len()));
    let scale = g[g.len() - 1].inv();
    for i in (0..whole.len()).rev() {
        whole[i] = rest[i + g.len() - 1] * scale;
        for (rest, &y) in rest[i..].iter_mut().zip(&g) {
            *rest -= whole[i] * y;
        }
    }
    (trimmed(whole), trimmed(rest))
}

/// The initial terms, and more by the recurrence until there are `len`.
pub fn sequence<const M: u32>(initial: &[ModInt<M>], rule: &[ModInt<M>], len: usize) -> Terms<M> {
    let mut terms = initial.to_vec();
    while terms.len() < len {
        terms.push(terms.iter().rev().zip(rule).map(|(&a, &c)| a * c).sum());
    }
    terms
}

/// By the remainder of `x^k` modulo the characteristic polynomial.
pub fn kth_term<const M: u32>(initial: &[ModInt<M>], rule: &[ModInt<M>], k: u64) -> ModInt<M> {
    let mut characteristic: Terms<M> = rule.iter().rev().map(|&c| -c).collect();
    characteristic.push(ModInt::from(1));
    let mut rest = vec![ModInt::from(1)];
    for bit in (0..64).rev() {
        let mut square = multiply(&rest, &rest, 2 * rest.len());
        if k >> bit & 1 == 1 {
            square.insert(0, ModInt::from(0));
        }
        rest = divide(&square, &characteristic).1;
    }
    rest.iter().zip(initial).map(|(&r, &a)| r * a).sum()
}
