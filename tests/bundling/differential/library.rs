//! Random uses of the library and ac-library-rs survive shaking of both kinds, and minifying.

use super::seeds::{PROFILE, cargo_build, seeds};
use super::snippets::{SHOW, SNIPPETS};
use crate::package::{Package, output_of};
use fastrand::Rng;
use std::collections::BTreeSet;
use std::fmt::Write;
use std::process::Command;
use support::{THOROUGH, check_all, repository, run};

/// This many consecutive seeds use every snippet.
const PROGRAMS: u64 = 4;

fn program(seed: u64) -> String {
    let mut order: Vec<_> = SNIPPETS.iter().collect();
    Rng::with_seed(seed / PROGRAMS).shuffle(&mut order);
    let chosen = order
        .iter()
        .skip((seed % PROGRAMS) as usize)
        .step_by(PROGRAMS as usize);
    let mut rng = Rng::with_seed(seed);
    let (mut imports, mut body) = (BTreeSet::new(), String::new());
    for (paths, code) in chosen {
        // The same items are reached by imports at the top, in a block, or through a glob.
        let mut local = String::new();
        for path in paths.split_whitespace() {
            let (module, _) = path.rsplit_once("::").unwrap();
            match rng.u8(..3) {
                0 if !module.starts_with("ac_library") => drop(imports.insert(path)),
                1 if paths.split_whitespace().count() == 1 => {
                    write!(local, "use {module}::*; ").unwrap()
                }
                _ => write!(local, "use {path}; ").unwrap(),
            }
        }
        writeln!(body, "    {{ {local}{} }}", filled(code, &mut rng)).unwrap();
    }
    let imports = imports
        .iter()
        .fold(String::new(), |text, path| text + "use " + path + ";\n");
    format!("#![allow(unused_imports)]\n{imports}{SHOW}\nfn main() {{\n{body}}}\n")
}

/// Puts a random value in place of each `@N` (below 8), `@BIG`, `@LIST` (8 numbers) and `@PRIME`.
fn filled(code: &str, rng: &mut Rng) -> String {
    let mut parts = code.split('@');
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(char::is_uppercase);
        text += &match &part[..part.len() - rest.len()] {
            "N" => rng.u8(..8).to_string(),
            "BIG" => rng.u32(1000..1_000_000_000).to_string(),
            "LIST" => format!("{:?}", [(); 8].map(|()| rng.u8(..100))),
            "PRIME" => rng
                .choice(["10007", "998244353", "1000000007"])
                .unwrap()
                .to_owned(),
            other => panic!("unknown hole @{other}"),
        };
        text += rest;
    }
    text
}

#[test]
#[ignore = "slow"]
fn cargo_and_the_bundles_agree() {
    let package = Package::empty();
    let library = repository().join("library");
    package.set_manifest(&format!(
        "[dependencies]\nac-library-rs = \"=0.2.0\"\nlibrary.path = {library:?}\n{PROFILE}"
    ));
    let seeds = seeds(PROGRAMS);
    for seed in &seeds {
        package.write(&format!("src/bin/seed{seed}.rs"), program(*seed));
    }
    let built = cargo_build(&package, "differential");

    check_all(&seeds, |seed| {
        let name = format!("seed{seed}");
        let expected = run(&mut Command::new(built.join(&name))).exits(0).stdout;
        assert!(!expected.is_empty());
        let editions = if seed % 2 == 0 {
            ["2021", "2024"]
        } else {
            ["2024", "2021"]
        };
        let shaking: &[&str] = if seed % 4 < 2 { &[] } else { &["--tight"] };
        let modes = editions.into_iter().zip([shaking, &["--minify"]]);
        for (edition, flags) in modes.take(if THOROUGH { 2 } else { 1 }) {
            let bundled =
                package.bundle(&[&["--bin", &name, "--edition", edition], flags].concat());
            assert_eq!(
                output_of(bundled, edition),
                expected,
                "{flags:?}\n{}",
                program(*seed)
            );
        }
    });
}
