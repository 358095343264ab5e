//! The lattice points under a line, counted by swapping the axes as in Euclid's algorithm.

/// The sum of `floor((a i + b) / m)` for `i` in `0..n`. `a` and `b` may be negative.
///
/// Panics unless `n >= 0` and `m > 0`, or if the sum does not fit 128 bits. O(log m).
///
/// ```
/// // 0 + 1 + 1 + 2
/// assert_eq!(library::number_theory::floor_sum(4, 10, 6, 4), 4);
/// ```
#[track_caller]
pub fn floor_sum(n: i64, m: i64, a: i64, b: i64) -> i128 {
    assert!(
        n >= 0 && m > 0,
        "expected n >= 0 and m > 0, found {n} and {m}"
    );
    let [n, m, a, b] = [n, m, a, b].map(i128::from);
    // Only the slope's whole part can overflow: the rest is below 2^127 in size.
    let rest = n * b.div_euclid(m) + below_line(n, m, a.rem_euclid(m), b.rem_euclid(m));
    let whole = (n * (n - 1) / 2).checked_mul(a.div_euclid(m));
    let sum = whole.and_then(|whole| whole.checked_add(rest));
    sum.expect("the sum does not fit 128 bits")
}

/// The same for `a` and `b` in `0..m`.
fn below_line(mut n: i128, mut m: i128, mut a: i128, mut b: i128) -> i128 {
    let mut sum = 0;
    while a * n + b >= m {
        let top = a * n + b;
        (n, b, m, a) = (top / m, top % m, a, m);
        sum += n * (n - 1) / 2 * (a / m) + n * (b / m);
        (a, b) = (a % m, b % m);
    }
    sum
}
