//! Transforms one bit at a time, and sequences that come from factorials.

use super::series::inverse;
use ac_library::{ModInt998244353 as Mint, convolution};

fn transform<T>(values: &mut [T], step: impl Fn(&mut T, &mut T)) {
    for bit in 0..values.len().ilog2() {
        for block in values.chunks_mut(2 << bit) {
            let (lows, highs) = block.split_at_mut(1 << bit);
            lows.iter_mut().zip(highs).for_each(|(x, y)| step(x, y));
        }
    }
}

fn multiply(a: &mut [Mint], b: &[Mint]) {
    a.iter_mut().zip(b).for_each(|(x, y)| *x *= y);
}

pub fn xor(mut a: Vec<Mint>, mut b: Vec<Mint>) -> Vec<Mint> {
    let step = |x: &mut Mint, y: &mut Mint| (*x, *y) = (*x + *y, *x - *y);
    transform(&mut a, step);
    transform(&mut b, step);
    multiply(&mut a, &b);
    transform(&mut a, step);
    let scale = Mint::new(a.len()).inv();
    a.into_iter().map(|it| it * scale).collect()
}

pub fn and(mut a: Vec<Mint>, mut b: Vec<Mint>) -> Vec<Mint> {
    transform(&mut a, |x, y| *x += *y);
    transform(&mut b, |x, y| *x += *y);
    multiply(&mut a, &b);
    transform(&mut a, |x, y| *x -= *y);
    a
}

pub fn subset(a: &[Mint], b: &[Mint]) -> Vec<Mint> {
    const RANKS: usize = 21;
    let rank = |set: usize| set.count_ones() as usize;
    let [mut a, b] = [a, b].map(|values| {
        let mut ranked = vec![[Mint::new(0); RANKS]; values.len()];
        for (set, &value) in values.iter().enumerate() {
            ranked[set][rank(set)] = value;
        }
        transform(&mut ranked, |x, y| {
            y.iter_mut().zip(x).for_each(|(y, x)| *y += *x)
        });
        ranked
    });
    for (set, (x, y)) in a.iter_mut().zip(&b).enumerate() {
        let term = |k: usize| {
            (k.saturating_sub(rank(set))..=k.min(rank(set)))
                .map(|i| x[i] * y[k - i])
                .sum()
        };
        *x = std::array::from_fn(term);
    }
    transform(&mut a, |x, y| {
        y.iter_mut().zip(x).for_each(|(y, x)| *y -= *x)
    });
    a.iter()
        .enumerate()
        .map(|(set, ranks)| ranks[rank(set)])
        .collect()
}

/// Entry 0 belongs to the number 1.
pub fn gcd(a: &[Mint], b: &[Mint]) -> Vec<Mint> {
    let multiples = |values: &[Mint], i: usize| values[i..].iter().step_by(i + 1).sum::<Mint>();
    let mut c = vec![Mint::new(0); a.len()];
    for i in (0..a.len()).rev() {
        c[i] = multiples(a, i) * multiples(b, i) - multiples(&c, i);
    }
    c
}

/// The products of the first 0, 1, 2, ... factors, and their inverses.
fn running_products(factors: &[Mint]) -> [Vec<Mint>; 2] {
    let mut products = vec![Mint::new(1)];
    factors
        .iter()
        .for_each(|it| products.push(it * products[products.len() - 1]));
    let mut inverses = vec![products[factors.len()].inv(); products.len()];
    (0..factors.len())
        .rev()
        .for_each(|i| inverses[i] = inverses[i + 1] * factors[i]);
    [products, inverses]
}

fn factorials(limit: usize) -> [Vec<Mint>; 2] {
    running_products(&Vec::from_iter((1..=limit).map(Mint::new)))
}

pub fn shift(samples: &[Mint], start: Mint, len: usize) -> Vec<Mint> {
    let (n, [_, over]) = (samples.len(), factorials(samples.len()));
    let weight = |i: usize| samples[i] * over[i] * over[n - 1 - i] * [1, -1][(n - 1 - i) % 2];
    let gaps = (1..n + len).map(|i| Mint::raw((start + i - n).val().max(1)));
    let [products, inverses] = running_products(&Vec::from_iter(gaps));
    let reciprocals = Vec::from_iter(products.iter().zip(&inverses[1..]).map(|(x, y)| x * y));
    let sums = convolution(&Vec::from_iter((0..n).map(weight)), &reciprocals);
    let value = |k: usize| match samples.get((start + k).val() as usize) {
        Some(&sample) => sample,
        None => sums[n - 1 + k] * products[n + k] * inverses[k],
    };
    (0..len).map(value).collect()
}

pub fn bernoulli(n: usize) -> Vec<Mint> {
    let [factorials, inverses] = factorials(n + 1);
    let mut numbers = inverse(&inverses[1..], n + 1);
    multiply(&mut numbers, &factorials);
    numbers
}
