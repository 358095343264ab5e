//! The committed bundles of Library Checker's convolutions, against the baseline.

use crate::runner::{against_baseline, compile, repository, COLUMNS};
use crate::timing::{instruction_sets, print_header, set_name, FRIENDLY, UNFRIENDLY};
use library::simd::InstructionSet;
use std::fs;
use std::path::{Path, PathBuf};

pub fn table() {
    print_header(&[&["Modulus", "Vectors"][..], &COLUMNS].concat());
    rows::<FRIENDLY>("library-checker-convolution-mod");
    rows::<UNFRIENDLY>("library-checker-convolution-mod-1000000007");
}

fn rows<const M: u32>(problem: &str) {
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let bundle = repository().join("solutions").join(problem).join("main.rs");
    let mut sets = instruction_sets();
    sets.retain(|&set| set != InstructionSet::Portable || set == InstructionSet::active());
    let built = |&set| build_bundle(&bundle, set, scratch.path());
    let programs: Vec<_> = sets.iter().map(built).collect();
    for (set, cells) in sets
        .into_iter()
        .zip(against_baseline::<M>(&programs, scratch.path()))
    {
        println!("| {M} | {} | {cells} |", set_name(set));
    }
}

/// Builds a bundle as it is for the processor's best set, or with its first limit lowered to `set`.
fn build_bundle(bundle: &Path, set: InstructionSet, scratch: &Path) -> PathBuf {
    let mut text = fs::read_to_string(bundle).expect("the bundle is committed");
    if set != instruction_sets()[0] {
        let limit = |set: InstructionSet| format!("Cell::new(InstructionSet::{set:?})");
        assert!(text.contains(&limit(InstructionSet::Avx512)));
        text = text.replace(&limit(InstructionSet::Avx512), &limit(set));
    }
    let source = scratch.join(format!("{set:?}.rs"));
    fs::write(&source, text).expect("the bundle is copied");
    compile(&source, "2024")
}
