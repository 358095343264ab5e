//! Remainder trees and recurrences, by whole products.

use super::series::{derivative, inverse, multiply, reflected, resized};
use ac_library::{ModInt998244353 as Mint, convolution};

fn reversed(f: &[Mint]) -> Vec<Mint> {
    f.iter().rev().copied().collect()
}

pub fn divide(f: &[Mint], g: &[Mint]) -> (Vec<Mint>, Vec<Mint>) {
    if f.len() < g.len() {
        return (Vec::new(), f.to_vec());
    }
    let len = f.len() - g.len() + 1;
    let whole = reversed(&multiply(&reversed(f), &inverse(&reversed(g), len), len));
    let multiple = multiply(&whole, g, g.len() - 1);
    (whole, f.iter().zip(multiple).map(|(a, b)| a - b).collect())
}

pub struct Tree<'a> {
    points: &'a [Mint],
    product: Vec<Mint>,
    children: Vec<Tree<'a>>,
}

impl<'a> Tree<'a> {
    pub fn new(points: &'a [Mint]) -> Self {
        let (product, children) = if let [point] = points {
            (vec![-*point, Mint::new(1)], Vec::new())
        } else {
            let halves: Vec<_> = points
                .chunks(points.len().div_ceil(2))
                .map(Self::new)
                .collect();
            (convolution(&halves[0].product, &halves[1].product), halves)
        };
        Self {
            points,
            product,
            children,
        }
    }

    /// Remainders down to 64 points, and then Horner's rule.
    pub fn evaluate(&self, f: &[Mint]) -> Vec<Mint> {
        let rest = divide(f, &self.product).1;
        if self.points.len() <= 64 {
            let at = |point| {
                rest.iter()
                    .rfold(Mint::new(0), |sum, term| sum * point + term)
            };
            return self.points.iter().map(at).collect();
        }
        self.children
            .iter()
            .flat_map(|child| child.evaluate(&rest))
            .collect()
    }

    pub fn interpolate(&self, values: &[Mint]) -> Vec<Mint> {
        let slopes = self.evaluate(&derivative(&self.product));
        self.combine(&Vec::from_iter(
            values.iter().zip(slopes).map(|(a, b)| a / b),
        ))
    }

    fn combine(&self, weights: &[Mint]) -> Vec<Mint> {
        let [left, right] = &self.children[..] else {
            return weights.to_vec();
        };
        let (low, high) = weights.split_at(left.points.len());
        let first = convolution(&left.combine(low), &right.product);
        let second = convolution(&right.combine(high), &left.product);
        first.iter().zip(second).map(|(a, b)| a + b).collect()
    }
}

pub fn taylor_shift(f: &[Mint], shift: Mint) -> Vec<Mint> {
    let len = f.len();
    let (mut factorials, mut powers) = (vec![Mint::new(1); len], vec![Mint::new(1); len]);
    for i in 1..len {
        factorials[i] = factorials[i - 1] * i;
        powers[i] = powers[i - 1] * shift;
    }
    let mut inverses = vec![factorials[len - 1].inv(); len];
    for i in (1..len).rev() {
        inverses[i - 1] = inverses[i] * i;
    }
    let times = |f: &[Mint], g: &[Mint]| Vec::from_iter(f.iter().zip(g).map(|(a, b)| a * b));
    let sums = multiply(
        &reversed(&times(f, &factorials)),
        &times(&powers, &inverses),
        len,
    );
    times(&reversed(&sums), &inverses)
}

/// There must be a factor.
pub fn product(factors: &[Vec<Mint>]) -> Vec<Mint> {
    match factors.split_at(factors.len() / 2) {
        ([], [factor]) => factor.clone(),
        (left, right) => convolution(&product(left), &product(right)),
    }
}

pub fn kth_term(initial: &[Mint], coefficients: &[Mint], mut k: usize) -> Mint {
    let mut q = vec![Mint::new(1)];
    q.extend(coefficients.iter().map(|&c| -c));
    let mut p = multiply(initial, &q, initial.len());
    while k > 0 {
        let other = reflected(&q);
        let half = |f, parity| convolution(f, &other).into_iter().skip(parity).step_by(2);
        (p, q) = (half(&p, k % 2).collect(), half(&q, 0).collect());
        k /= 2;
        // Later terms can no longer matter.
        p.truncate(k + 1);
        q.truncate(k + 1);
    }
    p[0]
}

pub fn berlekamp_massey(terms: &[Mint]) -> Vec<Mint> {
    let (mut rule, mut failed) = (vec![Mint::new(-1)], (vec![Mint::new(-1)], Mint::new(1), 0));
    for end in 1..=terms.len() {
        let error: Mint = rule
            .iter()
            .zip(terms[..end].iter().rev())
            .map(|(c, a)| c * a)
            .sum();
        if error.val() == 0 {
            continue;
        }
        let (gap, factor) = (end - failed.2, error / failed.1);
        let mut next = resized(&rule, rule.len().max(gap + failed.0.len()));
        next[gap..]
            .iter_mut()
            .zip(&failed.0)
            .for_each(|(c, old)| *c -= old * factor);
        if next.len() > rule.len() {
            failed = (rule, error, end);
        }
        rule = next;
    }
    rule.split_off(1)
}
