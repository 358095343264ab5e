//! One product in process, beside tfhe-ntt and ac-library-rs.

use crate::race::race;
use crate::rivals::{ac_library, Tfhe};
use crate::timing::{contender, duration, instruction_sets, print_header, random, set_name};
use crate::timing::{FRIENDLY, UNFRIENDLY};
use library::{convolution::convolve, modint::ModInt, simd::InstructionSet};
use std::process::Command;

pub fn table() {
    print_header(&[
        "Modulus",
        "N = M",
        "Vectors",
        "ladder",
        "tfhe-ntt",
        "Ratio",
        "ladder, portable",
        "ac-library-rs",
    ]);
    rows();
    if instruction_sets()[0] == InstructionSet::Avx512 && cfg!(feature = "peer-avx512") {
        let folder = env!("CARGO_MANIFEST_DIR");
        let status = Command::new(env!("CARGO"))
            .args(["run", "--quiet", "--release", "--no-default-features"])
            .args(["--target-dir", "target/avx2", "--", "peer-rows"])
            .current_dir(folder)
            .status();
        assert!(status.expect("cargo runs").success());
    }
}

/// The rows for the instruction set that tfhe-ntt uses in this build.
pub fn rows() {
    let allowed = |set: &_| cfg!(feature = "peer-avx512") || *set != InstructionSet::Avx512;
    let set = instruction_sets()
        .into_iter()
        .find(allowed)
        .expect("there is a portable set");
    [10, 15, 19, 23]
        .into_iter()
        .for_each(|log| row::<FRIENDLY>(log, set));
    [10, 15, 19, 23]
        .into_iter()
        .for_each(|log| row::<UNFRIENDLY>(log, set));
}

fn row<const M: u32>(log: u32, set: InstructionSet) {
    let (a, b) = (random::<M>(1 << log, 1), random::<M>(1 << log, 2));
    let values = |residues: &[ModInt<M>]| residues.iter().map(|x| x.value()).collect::<Vec<_>>();
    let (plain_a, plain_b) = (values(&a), values(&b));
    let mut contenders = vec![
        contender(set, || convolve(&a, &b)),
        contender(InstructionSet::Portable, || convolve(&a, &b)),
    ];
    if let Some(mut tfhe) = Tfhe::plan(1 << log, M) {
        tfhe.transforms(&plain_a, &plain_b);
        InstructionSet::limit_to(set);
        assert!(
            tfhe.product().starts_with(&values(&convolve(&a, &b))),
            "the products differ"
        );
        let (a, b) = (&plain_a, &plain_b);
        contenders.push(contender(set, move || tfhe.transforms(a, b)));
        contenders.push(ac_library(a, b, M));
    }
    let times = race(contenders);
    let cell = |i| {
        times
            .get(i)
            .map_or("too long".into(), |&time| duration(time))
    };
    let ratio = times
        .get(2)
        .map_or(String::new(), |tfhe| format!("{:.1}x", tfhe / times[0]));
    let (name, [ours, portable, tfhe, acl]) = (set_name(set), [0, 1, 2, 3].map(cell));
    println!("| {M} | 2^{log} | {name} | {ours} | {tfhe} | {ratio} | {portable} | {acl} |");
}
