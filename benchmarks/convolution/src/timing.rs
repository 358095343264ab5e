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

fn cpu_seconds_each(work: &mut Contender, repeats: u32) -> f64 {
    let before = cpu_seconds();
    (0..repeats).for_each(|_| work());
    (cpu_seconds() - before) / repeats as f64
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Each contender's median CPU seconds, user and system, over rounds in which all take turns.
pub fn race(mut contenders: Vec<Contender>) -> Vec<f64> {
    let mut times = vec![vec![]; contenders.len()];
    let start = cpu_seconds();
    while times[0].len() < 3 || (times[0].len() < 31 && cpu_seconds() - start < 3.0) {
        for (work, times) in contenders.iter_mut().zip(&mut times) {
            // Short work runs again with warm caches, so often that reading the clock does not count.
            let first = cpu_seconds_each(work, 1);
            times.push(match first < 0.2 {
                true => cpu_seconds_each(work, (1e-3 / first.max(1e-6)) as u32 + 1),
                false => first,
            });
        }
    }
    times.into_iter().map(median).collect()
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
