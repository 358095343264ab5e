//! The largest input of each series and counting problem, and a check of the output that takes linear
//! time and none of the library. The series benchmark uses them too.

mod case;
mod field;
mod numbers;
mod polynomials;
mod series;

pub use case::Case;
use field::Field;

/// A problem's folder, and what makes its case.
type Problem = (&'static str, fn(Field) -> Case);

#[rustfmt::skip]
pub const PROBLEMS: [Problem; 17] = [
    ("library-checker-inv-of-formal-power-series", |field| series::inverse(field, 500_000)),
    ("library-checker-log-of-formal-power-series", series::log),
    ("library-checker-exp-of-formal-power-series", series::exp),
    ("library-checker-pow-of-formal-power-series", series::power),
    ("library-checker-sqrt-of-formal-power-series", series::sqrt),
    ("library-checker-multipoint-evaluation", polynomials::evaluation),
    ("library-checker-polynomial-interpolation", polynomials::interpolation),
    ("library-checker-kth-term-of-linearly-recurrent-sequence", polynomials::kth_term),
    ("library-checker-division-of-polynomials", polynomials::division),
    ("library-checker-polynomial-taylor-shift", polynomials::taylor_shift),
    ("library-checker-product-of-polynomial-sequence", polynomials::product),
    ("library-checker-composition-of-formal-power-series-large", series::composition),
    ("library-checker-compositional-inverse-of-formal-power-series-large", series::reversion),
    ("library-checker-find-linear-recurrence", series::recurrence),
    ("library-checker-binomial-coefficient", numbers::binomials),
    ("library-checker-factorize", numbers::factors),
    ("luogu-p4239", |field| series::inverse(field, 100_000)),
];

/// The problem's case modulo this prime, or `None` for a problem that has none.
pub fn case(problem: &str, modulus: u64) -> Option<Case> {
    let (_, make) = PROBLEMS.iter().find(|(folder, _)| *folder == problem)?;
    Some(make(Field::new(modulus)))
}

/// The modulus in the problem's statement.
pub fn modulus_of(problem: &str) -> u64 {
    match problem {
        "luogu-p4239" => 1_000_000_007,
        _ => 998_244_353,
    }
}
