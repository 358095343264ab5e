//! Each routine alone: with other moduli, with AVX2 alone, and at ten times the length.

use crate::usage::Usage;
use library::modint::{set_modulus, ModInt};
use library::{polynomial, random::Random, recurrence, series, simd::InstructionSet};
use std::hint::black_box;
use std::process::Command;

const LEN: usize = 100_000;
const ROUNDS: usize = 7;
const COLUMNS: [&str; 5] = ["short", "long", "avx2", "other", "dynamic"];

/// A name, and the power of `log n` in the complexity.
const ROWS: [(&str, i32); 14] = [
    ("inverse", 1),
    ("log", 1),
    ("exp", 1),
    ("power", 1),
    ("sqrt", 1),
    ("divide", 1),
    ("taylor_shift", 1),
    ("kth_term", 1),
    ("evaluate", 2),
    ("interpolate", 2),
    ("product", 2),
    ("compose", 2),
    ("compositional_inverse", 2),
    ("OnlineConvolution", 2),
];

/// The CPU milliseconds of one call on `len` terms.
fn time<const M: u32>(name: &str, len: usize) -> f64 {
    let mut random = Random::new(len as u64);
    let [unit, nilpotent] = [1, 0].map(|constant| {
        let rest = (1..len).map(|_| ModInt::<M>::from(random.range(1..1 << 29)));
        Vec::from_iter([ModInt::from(constant)].into_iter().chain(rest))
    });
    let (f, g, huge) = (&unit[..], &nilpotent[..], 10u64.pow(18));
    let points: Vec<_> = (0..len).map(|i| f[1] * i).collect();
    let before = Usage::of(libc::RUSAGE_SELF).milliseconds;
    black_box(match name {
        "inverse" => series::inverse(f, len),
        "log" => series::log(f, len),
        "exp" => series::exp(g, len),
        "power" => series::power(f, huge, len),
        "sqrt" => series::sqrt(f, len).expect("it starts with 1"),
        "divide" => polynomial::divide(f, &g[..len / 2]).1,
        "taylor_shift" => polynomial::taylor_shift(f, g[1]),
        "kth_term" => vec![recurrence::kth_term(f, g, huge)],
        "evaluate" => polynomial::evaluate(f, &points),
        "interpolate" => polynomial::interpolate(&points, f),
        "product" => polynomial::product(f.windows(2)),
        "compose" => series::compose(f, g, len),
        "compositional_inverse" => series::compositional_inverse(g, len),
        _ => {
            let mut product = series::OnlineConvolution::new();
            f.iter().zip(g).map(|(&x, &y)| product.push(x, y)).collect()
        }
    });
    Usage::of(libc::RUSAGE_SELF).milliseconds - before
}

/// Prints the time of one call.
pub fn call(name: &str, column: &str) {
    set_modulus(1_000_000_007);
    if column == "avx2" {
        InstructionSet::limit_to(InstructionSet::Avx2);
    }
    let milliseconds = match column {
        "long" => time::<998_244_353>(name, 10 * LEN),
        "other" => time::<1_000_000_007>(name, LEN),
        "dynamic" => time::<0>(name, LEN),
        _ => time::<998_244_353>(name, LEN),
    };
    print!("{milliseconds}");
}

/// As on a judge. In one process, short calls would reuse memory that long ones must ask the system for.
fn time_in_new_process(name: &str, column: &str) -> f64 {
    let mut command = Command::new(std::env::current_exe().expect("the benchmark's path"));
    let run = command.args(["call", name, column]).output();
    let printed = run.expect("the benchmark starts").stdout;
    String::from_utf8_lossy(&printed).parse().expect("a time")
}

pub fn table(words: &[&str]) {
    println!("| Routine | n | 10 n | Growth | By complexity | n, AVX2 | n, 10^9+7 | n, run-time 10^9+7 |");
    println!("|---|---|---|---|---|---|---|---|");
    for (name, logs) in ROWS {
        if !words.is_empty() && !words.iter().any(|word| name.contains(word)) {
            continue;
        }
        let round = |_| COLUMNS.map(|column| time_in_new_process(name, column));
        let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
        // On a shared host, the fastest run is the least disturbed.
        let least = |column: usize| {
            rounds
                .iter()
                .map(|times| times[column])
                .fold(f64::MAX, f64::min)
        };
        let [short, long, narrow, other, dynamic] = std::array::from_fn(least);
        let predicted = 10.0 * (10.0 * LEN as f64).log(LEN as f64).powi(logs);
        println!(
            "| `{name}` | {short:.1} | {long:.1} | {:.1}x | {predicted:.1}x | {narrow:.1} | {other:.1} | {dynamic:.1} |",
            long / short
        );
    }
}
