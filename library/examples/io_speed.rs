//! Times reading and printing nine-digit residues in memory, beside std.

use library::{io::Io, modint::ModInt, random::Random};
use std::hint::black_box;
use std::io::{empty, sink, BufWriter, Write};
use std::time::Instant;

type Mint = ModInt<998_244_353>;
const LEN: usize = 60_000;

/// Runs std's way, the plain call and the vector call in turn, and prints their best times a value.
fn race(name: &str, ways: [&dyn Fn(); 3]) {
    let mut best = [f64::MAX; 3];
    for _ in 0..200 {
        for (way, best) in ways.iter().zip(&mut best) {
            let start = Instant::now();
            way();
            *best = best.min(start.elapsed().as_secs_f64() * 1e9 / LEN as f64);
        }
    }
    let [std, plain, vector] = best;
    println!("{name}: std {std:.1} ns, plain {plain:.1} ns, vector {vector:.1} ns");
}

fn main() {
    let mut random = Random::new(1);
    let values: Vec<Mint> = (0..LEN).map(|_| random.bits().into()).collect();
    let words: Vec<String> = values.iter().map(Mint::to_string).collect();
    let text = words.join(" ");

    let reader = || Io::over(text.as_bytes(), sink());
    let keep = |read: Vec<Mint>| assert_eq!(black_box(read).last(), values.last());
    let parse = |word: &str| Mint::new(word.parse::<u32>().unwrap());
    let by_std = || keep(text.split_ascii_whitespace().map(parse).collect());
    let plain = || keep(reader().read_vec(LEN));
    let vector = || keep(reader().read_integers(LEN));
    race("reading", [&by_std, &plain, &vector]);

    let by_std = || {
        let mut output = BufWriter::new(sink());
        for value in &values {
            write!(output, "{} ", value.value()).unwrap();
        }
    };
    let plain = || Io::over(empty(), sink()).print(&values);
    let vector = || Io::over(empty(), sink()).print_integers(&values);
    race("printing", [&by_std, &plain, &vector]);
}
