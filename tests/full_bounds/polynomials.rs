//! Problems whose answer is known by its values at some points.

use super::case::Case;
use super::field::{Field, POINT};

const POINTS: usize = 1 << 17;

/// Whether `f` has these values, at a dozen of the points that include the first and the last.
fn passes_through(field: Field, f: &[u64], points: &[u64], values: &[u64]) -> bool {
    let mut chosen = (0..12).map(|i| i * (POINTS - 1) / 11);
    chosen.all(|i| field.value(f, points[i]) == values[i])
}

pub fn evaluation(mut field: Field) -> Case {
    let (f, points) = (field.random(&[], POINTS), field.random(&[], POINTS));
    let lines = [&[POINTS as u64; 2][..], &f.clone(), &points.clone()];
    Case::new(&lines, move |values| {
        field.holds(values, POINTS) && passes_through(field, &f, &points, values)
    })
}

pub fn interpolation(mut field: Field) -> Case {
    let (points, values) = (field.powers(5, POINTS), field.random(&[], POINTS));
    let lines = [&[POINTS as u64][..], &points.clone(), &values.clone()];
    Case::new(&lines, move |f| {
        field.holds(f, POINTS) && passes_through(field, f, &points, &values)
    })
}

/// Powers of `POINT` obey any recurrence whose denominator is a multiple of `1 - POINT x`.
pub fn kth_term(mut field: Field) -> Case {
    let (order, k) = (100_000, 10u64.pow(18) - 1);
    let mut cofactor = field.random(&[1], order);
    cofactor.push(0);
    let coefficient = |pair: &[u64]| field.minus(field.times(POINT, pair[0]), pair[1]);
    let coefficients: Vec<_> = cofactor.windows(2).map(coefficient).collect();
    let lines = [
        &[order as u64, k][..],
        &field.powers(POINT, order),
        &coefficients,
    ];
    Case::new(&lines, move |term| term == [field.pow(POINT, k)])
}

/// The quotient and the remainder are both long.
pub fn division(mut field: Field) -> Case {
    let (n, m) = (500_000, 200_000);
    let (f, g) = (field.random(&[], n), field.random(&[], m));
    let [f_value, g_value] = [&f, &g].map(|it| field.value(it, POINT));
    Case::new(&[&[n as u64, m as u64], &f, &g], move |output| {
        field.holds(output, n + 2) && output[..2] == [n - m + 1, m - 1].map(|len| len as u64) && {
            let (whole, remainder) = output[2..].split_at(n - m + 1);
            let multiple = field.times(field.value(whole, POINT), g_value);
            field.minus(f_value, multiple) == field.value(remainder, POINT)
        }
    })
}

pub fn taylor_shift(mut field: Field) -> Case {
    let (len, shift) = (1 << 19, 161_803_398);
    let f = field.random(&[], len);
    let expected = field.value(&f, POINT + shift);
    Case::new(&[&[len as u64, shift], &f], move |g| {
        field.holds(g, len) && field.value(g, POINT) == expected
    })
}

/// As many factors as there can be, each of degree 1.
pub fn product(mut field: Field) -> Case {
    let count = 500_000;
    let factors: Vec<_> = (0..count).map(|_| field.random(&[1], 3)).collect();
    let values = factors.iter().map(|line| field.value(&line[1..], POINT));
    let expected = values.fold(1, |product, value| field.times(product, value));
    let header = [count as u64];
    let lines = std::iter::once(&header[..]).chain(factors.iter().map(Vec::as_slice));
    Case::new(&Vec::from_iter(lines), move |f| {
        field.holds(f, count + 1) && field.value(f, POINT) == expected
    })
}

/// The samples are those of `(x + POINT)^(n - 1)`. The new points wrap around, and meet the old ones.
pub fn shifted_samples(field: Field) -> Case {
    let (len, start) = (1 << 19, field.prime - 400_000);
    let at = move |x: u64| field.pow((x + POINT) % field.prime, len - 1);
    let samples: Vec<_> = (0..len).map(at).collect();
    Case::new(&[&[len, len, start], &samples], move |values| {
        let mut chosen = (0..len).step_by(97).chain([len - 1]);
        field.holds(values, len as usize) && chosen.all(|i| values[i as usize] == at(start + i))
    })
}
