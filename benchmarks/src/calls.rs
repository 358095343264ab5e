//! Single calls of the library and its peers, on random residues.

use crate::tfhe::Tfhe;
use ac_library::{Mod998244353, convolution::convolution_i64, convolution::convolution_raw};
use cpu_time::ProcessTime;
use library::convolution::{Prepared, convolve, convolve_mtt, convolve_ntt, square};
use library::games::coins::{count_winning, count_winning_mtt};
use library::modint::{ModInt, set_modulus};
use library::{io::Io, polynomial, random::Random, recurrence, series, simd::InstructionSet};
use std::hint::black_box;
use std::io::{BufWriter, Write, empty, sink};

const HUGE: u64 = 10u64.pow(18);

type Work<'a> = Box<dyn FnMut() + 'a>;

pub fn time(call: &str, modulus: &str, len: usize, vectors: &str, repeats: bool) -> f64 {
    InstructionSet::limit_to(match vectors {
        "portable" => InstructionSet::Portable,
        "avx2" => InstructionSet::Avx2,
        _ => InstructionSet::Avx512,
    });
    set_modulus(1_000_000_007);
    match modulus {
        "998244353" => time_modulo::<998_244_353>(call, len, repeats),
        "1000000007" => time_modulo::<1_000_000_007>(call, len, repeats),
        _ => time_modulo::<0>(call, len, repeats),
    }
}

fn time_modulo<const M: u32>(call: &str, len: usize, repeats: bool) -> f64 {
    let mut random = Random::new(1);
    let [f, g] = [1, 0].map(|constant| {
        let rest = (1..len).map(|_| ModInt::<M>::from(random.bits()));
        Vec::from_iter([constant.into()].into_iter().chain(rest))
    });
    let mut work = prepare(call, &f, &g);
    let mut seconds_each = |count: u32| {
        let start = ProcessTime::now();
        (0..count).for_each(|_| work());
        start.elapsed().as_secs_f64() / count as f64
    };
    let first = seconds_each(1);
    if !repeats {
        return first;
    }
    // A batch is long enough that reading the clock does not count.
    let batch = (1e-3 / seconds_each(1)) as u32 + 1;
    let batches = (0..(0.05 / first.max(2e-3)) as u32).map(|_| seconds_each(batch));
    batches.fold(f64::MAX, f64::min).min(seconds_each(batch))
}

fn work<'a, T>(mut call: impl FnMut() -> T + 'a) -> Work<'a> {
    Box::new(move || drop(black_box(call())))
}

/// `f` starts with 1, and `g` with 0.
fn prepare<'a, const M: u32>(call: &str, f: &'a [ModInt<M>], g: &'a [ModInt<M>]) -> Work<'a> {
    let len = f.len();
    let values = |f: &[ModInt<M>]| Vec::from_iter(f.iter().map(|it| it.value()));
    let text = || Vec::from_iter(f.iter().map(ModInt::to_string)).join(" ");
    let points = || Vec::from_iter((0..len).map(|i| f[1] * i));
    // What a call needs beside `f` and `g` is made before it is timed.
    macro_rules! given {
        ($($name:ident = $value:expr),* => $call:expr) => {{
            $(let $name = $value;)*
            work(move || $call)
        }};
    }
    match call {
        "convolve" => given!(=> convolve(f, g)),
        "convolve_ntt" => given!(=> convolve_ntt(f, g)),
        "convolve_mtt" => given!(=> convolve_mtt(f, g)),
        "square" => given!(=> square(f)),
        "Prepared" => given!(prepared = Prepared::new(g, len) => prepared.convolve(f)),
        "tfhe-ntt" => {
            let (a, b, mut tfhe) = (values(f), values(g), Tfhe::plan(len, M));
            tfhe.transforms(&a, &b);
            assert!(tfhe.product().starts_with(&values(&convolve(f, g))));
            work(move || tfhe.transforms(&a, &b))
        }
        "ac-library-rs" if M == 998_244_353 => {
            given!(a = values(f), b = values(g) => convolution_raw::<u32, Mod998244353>(&a, &b))
        }
        "ac-library-rs" => {
            let wide = |f| Vec::from_iter(values(f).into_iter().map(i64::from));
            given!(a = wide(f), b = wide(g) => convolution_i64(&a, &b))
        }

        "inverse" => given!(=> series::inverse(f, len)),
        "log" => given!(=> series::log(f, len)),
        "exp" => given!(=> series::exp(g, len)),
        "power" => given!(=> series::power(f, HUGE, len)),
        "sqrt" => given!(=> series::sqrt(f, len)),
        "divide" => given!(=> polynomial::divide(f, &g[..len / 2])),
        "taylor_shift" => given!(=> polynomial::taylor_shift(f, g[1])),
        "kth_term" => given!(=> recurrence::kth_term(f, g, HUGE)),
        "evaluate" => given!(points = points() => polynomial::evaluate(f, &points)),
        "interpolate" => given!(points = points() => polynomial::interpolate(&points, f)),
        "product" => given!(=> polynomial::product(f.windows(2))),
        "compose" => given!(=> series::compose(f, g, len)),
        "compositional_inverse" => given!(=> series::compositional_inverse(g, len)),
        "OnlineConvolution" => work(move || {
            let mut product = series::OnlineConvolution::new();
            Vec::from_iter(f.iter().zip(g).map(|(&x, &y)| product.push(x, y)))
        }),

        "count_winning" => given!(=> count_winning::<M>(HUGE, black_box(len))),
        "count_winning_mtt" => given!(=> count_winning_mtt::<M>(HUGE, black_box(len))),

        "parse" => {
            let parse = |word: &str| ModInt::<M>::new(word.parse::<u32>().unwrap());
            given!(text = text() => Vec::from_iter(text.split_ascii_whitespace().map(parse)))
        }
        "read_vec" => {
            given!(text = text() => Io::over(text.as_bytes(), sink()).read_vec::<ModInt<M>>(len))
        }
        "read_integers" => {
            given!(text = text() => Io::over(text.as_bytes(), sink()).read_integers::<ModInt<M>>(len))
        }
        "write" => work(move || {
            let mut output = BufWriter::new(sink());
            f.iter()
                .try_for_each(|it| write!(output, "{} ", it.value()))
        }),
        "print" => given!(=> Io::over(empty(), sink()).print(f)),
        "print_integers" => given!(=> Io::over(empty(), sink()).print_integers(f)),
        _ => panic!("there is no call named {call}"),
    }
}
