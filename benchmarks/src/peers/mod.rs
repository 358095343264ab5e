//! What a Rust contestant writes today: proconio, a `BufWriter`, and a crate or the textbook's algorithm.

mod convolution;
mod matrices;
mod numbers;
mod polynomials;
mod sequences;
mod series;

use ac_library::ModInt998244353 as Mint;
use dashu_int::{IBig, ops::DivRem};
use proconio::{input, source::once::OnceSource};
use std::fmt::Display;
use std::io::{BufWriter, Error, Result, StdinLock, StdoutLock, Write, stdin, stdout};

type Input = OnceSource<StdinLock<'static>>;
type Output = BufWriter<StdoutLock<'static>>;
type Solver = fn(&mut Input, &mut Output) -> Result<()>;

fn line(output: &mut Output, values: impl IntoIterator<Item = impl Display>) -> Result<()> {
    for (i, value) in values.into_iter().enumerate() {
        write!(output, "{}{value}", if i > 0 { " " } else { "" })?;
    }
    writeln!(output)
}

/// A solver that reads the variables, and prints each item of the expression as a line.
macro_rules! lines {
    ($($name:ident: $kind:tt),* => $lines:expr) => {
        |input, output| {
            input!(from input, $($name: $kind),*);
            $lines.into_iter().try_for_each(|values| line(output, values))
        }
    };
}

/// The name of the problem's peer, and its solution. They take only the inputs that the benchmark gives.
#[rustfmt::skip]
pub fn of(problem: &str) -> Option<(&'static str, Solver)> {
    let name = problem.strip_prefix("library-checker-")?;
    let peer = match name {
        "convolution-mod" | "convolution-mod-1000000007" => "ac-library-rs",
        "multiplication-of-big-integers" | "division-of-big-integers" => "dashu",
        _ => "textbook",
    };
    Some((peer, match &*name.replace("-of-formal-power-series", "") {
        "convolution-mod" => |input, output| convolution::solve(998_244_353, input, output),
        "convolution-mod-1000000007" => |input, output| convolution::solve(1_000_000_007, input, output),

        "inv" => lines!(n: usize, f: [Mint; n] => [series::inverse(&f, n)]),
        "log" => lines!(n: usize, f: [Mint; n] => [series::log(&f, n)]),
        "exp" => lines!(n: usize, f: [Mint; n] => [series::exp(&f, n)]),
        "pow" => lines!(n: usize, k: u64, f: [Mint; n] => [series::power(&f, k)]),
        "sqrt" => lines!(n: usize, f: [Mint; n] => [series::sqrt(&f)]),
        "composition-large" => lines!(n: usize, f: [Mint; n], g: [Mint; n] => [series::compose(&f, &g)]),
        "compositional-inverse-large" => lines!(n: usize, f: [Mint; n] => [series::compositional_inverse(&f)]),

        "division-of-polynomials" => lines!(n: usize, m: usize, f: [Mint; n], g: [Mint; m] => {
            let (whole, rest) = polynomials::divide(&f, &g);
            [vec![whole.len().into(), rest.len().into()], whole, rest]
        }),
        "multipoint-evaluation" => lines!(n: usize, m: usize, f: [Mint; n], x: [Mint; m] => [polynomials::Tree::new(&x).evaluate(&f)]),
        "polynomial-interpolation" => lines!(n: usize, x: [Mint; n], y: [Mint; n] => [polynomials::Tree::new(&x).interpolate(&y)]),
        "polynomial-taylor-shift" => lines!(n: usize, c: Mint, f: [Mint; n] => [polynomials::taylor_shift(&f, c)]),
        "product-of-polynomial-sequence" => lines!(n: usize, factors: [(usize, [Mint; 2]); n] => {
            [polynomials::product(&Vec::from_iter(factors.into_iter().map(|it| it.1)))]
        }),
        "kth-term-of-linearly-recurrent-sequence" => {
            lines!(d: usize, k: usize, a: [Mint; d], c: [Mint; d] => [[polynomials::kth_term(&a, &c, k)]])
        }
        "find-linear-recurrence" => lines!(n: usize, a: [Mint; n] => {
            let rule = polynomials::berlekamp_massey(&a);
            [vec![rule.len().into()], rule]
        }),

        "matrix-product" => lines!(n: usize, m: usize, k: usize, a: [[Mint; m]; n], b: [[Mint; k]; m] => matrices::product(&a, &b)),
        "matrix-det" => lines!(n: usize, a: [[Mint; n]; n] => [[matrices::determinant(a)]]),
        "matrix-det-arbitrary-mod" => lines!(n: usize, m: u32, a: [[u32; n]; n] => [[matrices::composite_determinant(a, m)]]),
        "inverse-matrix" => lines!(n: usize, a: [[Mint; n]; n] => matrices::inverse(a)),
        "system-of-linear-equations" => lines!(n: usize, m: usize, a: [[Mint; m]; n], b: [Mint; n] => matrices::solve(a, &b)),
        "characteristic-polynomial" => lines!(n: usize, a: [[Mint; n]; n] => [matrices::characteristic(a)]),
        "pow-of-matrix" => lines!(n: usize, k: u64, a: [[Mint; n]; n] => matrices::power(&a, k)),
        "matrix-det-mod-2" => lines!(n: usize, a: [String; n] => [[matrices::bit_determinant(&a)]]),

        "bitwise-xor-convolution" => lines!(n: usize, a: [Mint; 1 << n], b: [Mint; 1 << n] => [sequences::xor(a, b)]),
        "bitwise-and-convolution" => lines!(n: usize, a: [Mint; 1 << n], b: [Mint; 1 << n] => [sequences::and(a, b)]),
        "subset-convolution" => lines!(n: usize, a: [Mint; 1 << n], b: [Mint; 1 << n] => [sequences::subset(&a, &b)]),
        "gcd-convolution" => lines!(n: usize, a: [Mint; n], b: [Mint; n] => [sequences::gcd(&a, &b)]),
        "shift-of-sampling-points-of-polynomial" => lines!(n: usize, m: usize, c: Mint, f: [Mint; n] => [sequences::shift(&f, c, m)]),
        "bernoulli-number" => lines!(n: usize => [sequences::bernoulli(n)]),

        "counting-primes" => lines!(n: usize => [[numbers::count_primes(n)]]),
        "sum-of-totient-function" => lines!(n: usize => [[numbers::totient_sum(n) % 998_244_353]]),
        "discrete-logarithm-mod" => lines!(t: usize, queries: [(u64, u64, u64); t] => {
            queries.into_iter().map(|(x, y, m)| [numbers::logarithm(x, y, m)])
        }),
        "nim-product-64" => lines!(t: usize, pairs: [(u64, u64); t] => {
            let table = numbers::NimTable::new();
            pairs.into_iter().map(move |(a, b)| [table.product(a, b, 64)])
        }),
        "multiplication-of-big-integers" => lines!(t: usize, pairs: [(String, String); t] => {
            pairs.iter().map(|(a, b)| [big(a) * big(b)])
        }),
        "division-of-big-integers" => lines!(t: usize, pairs: [(String, String); t] => {
            pairs.iter().map(|(a, b)| <[IBig; 2]>::from(big(a).div_rem(big(b))))
        }),
        _ => return None,
    }))
}

fn big(digits: &str) -> IBig {
    digits.parse().expect("an integer")
}

pub fn run(problem: &str) -> Result<()> {
    let (_, solve) = of(problem).ok_or_else(|| Error::other(format!("{problem} has no peer")))?;
    let mut output = BufWriter::new(stdout().lock());
    solve(&mut OnceSource::new(stdin().lock()), &mut output)?;
    output.flush()
}
