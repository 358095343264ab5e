//! Random programs over the library and ac-library-rs print the same from Cargo's build, the shaken
//! bundle and the minified one. `LADDER_SEEDS=100..150` tries other programs.

mod snippets;

use crate::package::{Package, output_of, shared_folder};
use crate::parallel::check_all;
use fastrand::Rng;
use snippets::SNIPPETS;
use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;
use std::process::Command;
use support::{repository, run};

/// This many consecutive seeds use every snippet.
const PROGRAMS: u64 = 8;

fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("LADDER_SEEDS") else {
        return 0..PROGRAMS;
    };
    let (start, end) = text.split_once("..").expect("LADDER_SEEDS is like 0..10");
    start.parse().unwrap()..end.parse().unwrap()
}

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
    format!(
        "#![allow(unused_imports)]\n{imports}{}\nfn main() {{\n{body}}}\n",
        snippets::SHOW
    )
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
fn cargo_and_the_bundles_agree() {
    let package = Package::empty();
    let library = repository().join("library");
    package.set_manifest(&format!(
        "[dependencies]\nac-library-rs = \"=0.2.0\"\nlibrary.path = {library:?}\n\
         [profile.dev]\ndebug = false\ndebug-assertions = false\nincremental = false"
    ));
    let seeds: Vec<_> = seeds().collect();
    for seed in &seeds {
        package.write(&format!("src/bin/seed{seed}.rs"), program(*seed));
    }
    let target = shared_folder("differential");
    let mut cargo = Command::new("cargo");
    run(cargo
        .args(["build", "--quiet"])
        .env("CARGO_TARGET_DIR", &target)
        .current_dir(package.root()))
    .exits(0);

    check_all(&seeds, |seed| {
        let name = format!("seed{seed}");
        let expected = run(&mut Command::new(target.join("debug").join(&name)))
            .exits(0)
            .stdout;
        assert!(!expected.is_empty());
        let editions = if seed % 2 == 0 {
            ["2021", "2024"]
        } else {
            ["2024", "2021"]
        };
        for (edition, flags) in editions.into_iter().zip([&[][..], &["--minify"]]) {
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
