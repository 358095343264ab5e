//! Seeded inputs, interleaved CPU timing, and table cells.

use library::{modint::ModInt, simd::InstructionSet};
use std::hint::black_box;

pub const FRIENDLY: u32 = 998_244_353;
pub const UNFRIENDLY: u32 = 1_000_000_007;

pub fn random<const M: u32>(len: usize, mut seed: u64) -> Vec<ModInt<M>> {
    let next = |_| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
        ModInt::from(seed >> 16)
    };
    (0..len).map(next).collect()
}

fn cpu_seconds() -> f64 {
    let mut now = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: `now` is a valid place for the result.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut now) };
    now.tv_sec as f64 + now.tv_nsec as f64 * 1e-9
}

pub type Contender<'a> = Box<dyn FnMut() + 'a>;

/// Work that runs with the library kept to `set`.
pub fn contender<'a, T>(set: InstructionSet, mut work: impl FnMut() -> T + 'a) -> Contender<'a> {
    Box::new(move || {
        InstructionSet::limit_to(set);
        black_box(work());
    })
}

/// Each contender's least CPU seconds, user and system, over rounds in which all take turns.
pub fn race(mut contenders: Vec<Contender>) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; contenders.len()];
    let (start, mut rounds) = (cpu_seconds(), 0);
    while rounds < 3 || (rounds < 25 && cpu_seconds() - start < 3.0) {
        for (work, best) in contenders.iter_mut().zip(&mut best) {
            // Short work is repeated, so that reading the clock does not count.
            let repeats = (1e-3 / *best) as u32 + 1;
            for _ in 0..2 {
                let before = cpu_seconds();
                (0..repeats).for_each(|_| work());
                *best = best.min((cpu_seconds() - before) / repeats as f64);
            }
        }
        rounds += 1;
    }
    best
}

/// The sets that this processor has, the best first.
pub fn instruction_sets() -> Vec<InstructionSet> {
    use InstructionSet::*;
    InstructionSet::limit_to(Avx512);
    let sets = [Avx512, Avx2, Portable].into_iter();
    sets.filter(|&set| set <= InstructionSet::active())
        .collect()
}

pub fn set_name(set: InstructionSet) -> &'static str {
    match set {
        InstructionSet::Avx512 => "AVX-512",
        InstructionSet::Avx2 => "AVX2",
        _ => "portable",
    }
}

/// Three significant digits and a unit.
pub fn duration(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..1e-3 => (seconds * 1e6, "µs"),
        ..1.0 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    let decimals = (value < 100.0) as usize + (value < 10.0) as usize;
    format!("{value:.decimals$} {unit}")
}

pub fn print_header(columns: &[&str]) {
    println!("| {} |", columns.join(" | "));
    println!("|{}", "---|".repeat(columns.len()));
}
