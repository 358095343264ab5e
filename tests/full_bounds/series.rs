//! Problems whose answer is known by an identity of truncated products.

use super::case::Case;
use super::field::{Field, POINT};

const LEN: usize = 500_000;
const COMPOSED_LEN: usize = 1 << 17;

/// The input is a length and a series, and the output is a series of that length.
fn unary(field: Field, f: Vec<u64>, test: impl Fn(&[u64], &[u64]) -> bool + 'static) -> Case {
    Case::new(&[&[f.len() as u64], &f.clone()], move |g| {
        field.holds(g, f.len()) && test(&f, g)
    })
}

pub fn inverse(mut field: Field, len: usize) -> Case {
    let f = field.random(&[], len);
    unary(field, f, move |f, g| field.product_value(f, g) == 1)
}

/// Whether `power` is `exp log`, by `power' = log' power`.
fn is_exp(field: Field, log: &[u64], power: &[u64]) -> bool {
    let slope = field.value(&field.slope(power), POINT);
    (log[0], power[0]) == (0, 1) && field.product_value(&field.slope(log), power) == slope
}

pub fn log(mut field: Field) -> Case {
    let f = field.random(&[1], LEN);
    unary(field, f, move |f, g| is_exp(field, g, f))
}

pub fn exp(mut field: Field) -> Case {
    let f = field.random(&[0], LEN);
    unary(field, f, move |f, g| is_exp(field, f, g))
}

/// `f g' = k f' g`.
pub fn power(mut field: Field) -> Case {
    let (f, exponent) = (field.random(&[], LEN), 10u64.pow(18));
    Case::new(&[&[LEN as u64, exponent], &f.clone()], move |g| {
        let right = || {
            field.times(
                exponent % field.prime,
                field.product_value(&field.slope(&f), g),
            )
        };
        field.holds(g, LEN)
            && g[0] == field.pow(f[0], exponent)
            && field.product_value(&f, &field.slope(g)) == right()
    })
}

pub fn sqrt(mut field: Field) -> Case {
    let f = field.random(&[0, 0, field.times(POINT, POINT)], LEN);
    unary(field, f, move |f, g| {
        field.product_value(g, g) == field.value(f, POINT)
    })
}

/// With `f = 1 / (1 - c x)`, which is dense, `f(g) (1 - c g) = 1`.
pub fn composition(mut field: Field) -> Case {
    let (ratio, g) = (271_828_182, field.random(&[0], COMPOSED_LEN));
    let f = field.powers(ratio, COMPOSED_LEN);
    Case::new(&[&[COMPOSED_LEN as u64], &f, &g.clone()], move |h| {
        let product = || field.times(ratio, field.product_value(&g, h));
        field.holds(h, COMPOSED_LEN) && field.minus(field.value(h, POINT), product()) == 1
    })
}

/// With `f = (a x + b x^2) / (1 - c x)`, which is dense, `a g + b g^2 = x (1 - c g)`.
pub fn reversion(field: Field) -> Case {
    let [a, b, c] = [141_421_356, 173_205_080, 223_606_797];
    let second = (a * c + b) % field.prime;
    let rest = field.powers(c, COMPOSED_LEN - 2).into_iter();
    let f = [0, a]
        .into_iter()
        .chain(rest.map(|power| field.times(second, power)));
    unary(field, f.collect(), move |_, g| {
        let left = (a * field.value(g, POINT) + b * field.product_value(g, g)) % field.prime;
        let shifted = field.times(c, field.value(&g[..g.len() - 1], POINT));
        g[0] == 0 && left == field.times(POINT, field.minus(1, shifted))
    })
}

/// Random terms need a recurrence of half their number. Their product with its denominator ends there.
pub fn recurrence(mut field: Field) -> Case {
    let (len, order) = (10_000, 5_000);
    let terms = field.random(&[], len);
    Case::new(&[&[len as u64], &terms.clone()], move |output| {
        let mut denominator = output.to_vec();
        denominator.resize(len, 0);
        denominator[0] = field.prime - 1;
        let value = |len| field.product_value(&denominator, &terms[..len]);
        field.holds(output, order + 1) && output[0] == order as u64 && value(order) == value(len)
    })
}

/// With `f = (e^x - 1) / x`, the sum of `B(i) x^i / i!` is `1 / f`.
pub fn bernoulli(field: Field) -> Case {
    Case::new(&[&[LEN as u64]], move |numbers| {
        let top = LEN as u64 + 1;
        let mut inverse_factorials =
            vec![field.inverse((1..=top).fold(1, |x, i| field.times(x, i)))];
        for i in (1..=top).rev() {
            inverse_factorials.push(field.times(i, *inverse_factorials.last().unwrap()));
        }
        inverse_factorials.reverse();
        let terms = numbers.iter().zip(&inverse_factorials);
        let terms = || Vec::from_iter(terms.map(|(&x, &y)| field.times(x, y)));
        field.holds(numbers, LEN + 1)
            && field.product_value(&inverse_factorials[1..], &terms()) == 1
    })
}
