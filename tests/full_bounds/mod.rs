//! The largest input of each problem, and a check of the output that is quick and uses none of the
//! library. The benchmarks use them too.

mod big_integers;
mod case;
mod convolutions;
mod field;
mod matrices;
mod numbers;
mod polynomials;
mod series;

pub use case::Case;
use field::Field;

/// A problem's folder, and what makes its case.
type Problem = (&'static str, fn(Field) -> Case);

#[rustfmt::skip]
pub const PROBLEMS: &[Problem] = &[
    ("library-checker-convolution-mod", convolutions::plain),
    ("library-checker-convolution-mod-1000000007", convolutions::plain),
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
    ("library-checker-matrix-product", matrices::product),
    ("library-checker-matrix-det", matrices::determinant),
    ("library-checker-matrix-det-arbitrary-mod", matrices::composite_determinant),
    ("library-checker-inverse-matrix", matrices::inverse),
    ("library-checker-system-of-linear-equations", matrices::system),
    ("library-checker-characteristic-polynomial", matrices::characteristic),
    ("library-checker-pow-of-matrix", matrices::power),
    ("library-checker-matrix-det-mod-2", matrices::bit_determinant),
    ("library-checker-bitwise-xor-convolution", convolutions::xor),
    ("library-checker-bitwise-and-convolution", convolutions::and),
    ("library-checker-subset-convolution", convolutions::subset),
    ("library-checker-gcd-convolution", convolutions::gcd),
    ("library-checker-shift-of-sampling-points-of-polynomial", polynomials::shifted_samples),
    ("library-checker-bernoulli-number", series::bernoulli),
    ("library-checker-counting-primes", numbers::prime_count),
    ("library-checker-sum-of-totient-function", numbers::totient_sum),
    ("library-checker-discrete-logarithm-mod", numbers::logarithms),
    ("library-checker-nim-product-64", numbers::nim_products),
    ("library-checker-multiplication-of-big-integers", big_integers::product),
    ("library-checker-division-of-big-integers", big_integers::division),
];

/// The problem's case modulo this prime, or `None` for a problem that has none.
pub fn case(problem: &str, modulus: u64) -> Option<Case> {
    let (_, make) = PROBLEMS.iter().find(|(folder, _)| *folder == problem)?;
    Some(make(Field::new(modulus)))
}

/// The modulus in the problem's statement.
pub fn modulus_of(problem: &str) -> u64 {
    match problem {
        "luogu-p4239" | "library-checker-convolution-mod-1000000007" => 1_000_000_007,
        _ => 998_244_353,
    }
}
