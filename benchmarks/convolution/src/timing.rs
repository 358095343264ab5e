//! Seeded inputs, contenders and table cells.

use crate::race::Contender;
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

/// Work that runs with the library kept to `set`.
pub fn contender<'a, T>(set: InstructionSet, mut work: impl FnMut() -> T + 'a) -> Contender<'a> {
    Box::new(move || {
        InstructionSet::limit_to(set);
        black_box(work());
    })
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
