//! `beside_release MODULUS LOG SET` prints the CPU seconds of one `convolve` of two arrays of 2^LOG
//! residues: first by the crate `library`, then by the crate `released`.

#[path = "../src/race.rs"]
mod race;

use race::{race, Contender};

/// A library's product, and the work of computing it again.
macro_rules! contender {
    ($library:ident, $modulus:ident, $operands:expr, $set:expr) => {{
        use $library::{convolution::convolve, modint::ModInt, simd::InstructionSet};
        InstructionSet::limit_to(match $set {
            "Avx512" => InstructionSet::Avx512,
            "Avx2" => InstructionSet::Avx2,
            _ => InstructionSet::Portable,
        });
        let residues = |values: &Vec<u64>| values.iter().map(|&x| x.into()).collect();
        let [a, b]: [Vec<ModInt<$modulus>>; 2] = $operands.each_ref().map(residues);
        let product: Vec<u32> = convolve(&a, &b).iter().map(|x| x.value()).collect();
        let work: Contender = Box::new(move || drop(std::hint::black_box(convolve(&a, &b))));
        (product, work)
    }};
}

fn compare<const M: u32>(log: u32, set: &str) {
    let mut seed = 1u64;
    let mut next = |_| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
        seed >> 16
    };
    let operands = [(); 2].map(|()| (0..1 << log).map(&mut next).collect::<Vec<_>>());
    let (product, now) = contender!(library, M, operands, set);
    let (expected, before) = contender!(released, M, operands, set);
    assert!(product == expected, "the products differ");
    for seconds in race(vec![now, before]) {
        println!("{seconds}");
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let (log, set) = (arguments[2].parse().unwrap(), &arguments[3]);
    match arguments[1].as_str() {
        "998244353" => compare::<998_244_353>(log, set),
        "1000000007" => compare::<1_000_000_007>(log, set),
        other => panic!("no benchmark modulo {other}"),
    }
}
