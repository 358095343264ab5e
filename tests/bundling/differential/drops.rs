//! Random code of each edition drops its values in a bundle as in Cargo's build, or is refused.
//!
//! A program has many cases. Each is on a line of its own and prints a line of its own, so that a
//! refusal excuses only the case that it names.

use super::grammar::{Grammar, SUPPORT};
use super::seeds::{PROFILE, cargo_build, seeds};
use crate::package::{Package, manifest, output_of};
use fastrand::Rng;
use std::fmt::Write;
use std::process::Command;
use support::{check_all, run};

const CASES: usize = 48;
/// Those of the solution and of its library.
const EDITIONS: [(&str, &str); 4] = [
    ("2024", "2021"),
    ("2021", "2024"),
    ("2024", "2018"),
    ("2018", "2015"),
];

/// Case `k` stands on line `k + 1` of both files.
fn program(seed: u64) -> (String, String) {
    let rng = &mut Rng::with_seed(seed);
    let (mut solution, mut library, mut calls) = (String::new(), String::new(), String::new());
    for case in 0..CASES {
        let mut grammar = Grammar {
            rng,
            world: "w",
            given: None,
            counts_owners: true,
        };
        let body = grammar.block(2);
        grammar.counts_owners = false;
        let argument = grammar.number(0);
        (grammar.world, grammar.given) = ("$w", Some("$given"));
        let rule = grammar.block(1);
        let head = format!("pub fn case{case}(w: &World) -> u32");
        let function = format!("{head} {body}");
        let definition =
            format!("macro_rules! m{case} {{ ($w:expr, $given:expr) => {{ {rule} }} }}");
        let call = format!("m{case}!(w, {argument})");
        let caller = match rng.bool() {
            true => format!("{head} {{ let n = {call}; w.look(); n }}"),
            false => format!("{head} {{ let _held = Loud(w, 0); both({call}, w.look()) }}"),
        };
        let (in_solution, in_library) = match case % 6 {
            0 | 1 => (function, String::new()),
            2 | 3 => (String::new(), function),
            4 if case % 12 == 4 => (format!("{definition} {caller}"), String::new()),
            4 => (String::new(), format!("{definition} {caller}")),
            _ => (caller, format!("#[macro_export] {definition}")),
        };
        writeln!(solution, "{in_solution}").unwrap();
        writeln!(library, "{in_library}").unwrap();
        write!(calls, "case{case}, ").unwrap();
    }
    let main = format!(
        "use algo::*;\nfn main() {{ let cases: Vec<fn(&World) -> u32> = vec![{calls}];\n\
         for case in cases {{ println!(\" = {{}}\", case(&World::default())); }} }}"
    );
    (solution + &main, library + SUPPORT)
}

#[test]
#[ignore = "slow"]
fn each_case_is_as_in_cargo_or_is_refused() {
    check_all(&seeds(EDITIONS.len() as u64), |&seed| {
        let (own, of_library) = EDITIONS[seed as usize % EDITIONS.len()];
        let (solution, library) = program(seed);
        let package = Package::empty();
        let name = format!("seed{seed}");
        let rest = format!("[dependencies]\nalgo.path = \"lib\"\n[workspace]\n{PROFILE}");
        package.write("Cargo.toml", manifest(&name, own, &rest));
        package.write("src/main.rs", &solution);
        package.write("lib/Cargo.toml", manifest("algo", of_library, ""));
        package.write("lib/src/lib.rs", &library);
        // Libraries of one name would take each other's place in a shared folder.
        let built = cargo_build(&package, &format!("drops/{name}"));
        let expected = run(&mut Command::new(built.join(name))).exits(0).stdout;
        assert_eq!(expected.lines().count(), CASES);

        for (edition, is_tight) in [("2021", seed % 2 == 0), ("2024", seed % 2 == 1)] {
            let flags = ["--edition", edition, "--tight"];
            let flags = &flags[..2 + usize::from(is_tight)];
            let bundle_accepting = |is_accepted: &dyn Fn(&usize) -> bool| {
                for (file, text) in [("src/main.rs", &solution), ("lib/src/lib.rs", &library)] {
                    let end = |case| {
                        if is_accepted(&case) {
                            " // ladder:allow\n"
                        } else {
                            "\n"
                        }
                    };
                    let lines = text.lines().enumerate().flat_map(|(at, it)| [it, end(at)]);
                    package.write(file, lines.collect::<String>());
                }
                package.bundle(flags)
            };
            let first = bundle_accepting(&|_| false);
            let refusals = first.stderr.clone();
            let is_refused = |case: &usize| refusals.contains(&format!(".rs:{}:", case + 1));
            let bundled = match first.code {
                Some(0) => first,
                _ => bundle_accepting(&is_refused),
            };
            let output = output_of(bundled, edition);
            assert_eq!(output.lines().count(), CASES);
            let sources = solution.lines().zip(library.lines());
            let cases = output
                .lines()
                .zip(expected.lines())
                .zip(sources)
                .enumerate();
            let wrong =
                cases.filter(|(case, ((got, wanted), _))| got != wanted && !is_refused(case));
            let wrong: Vec<_> = wrong.collect();
            assert!(
                wrong.is_empty(),
                "{own} over {of_library} for {edition}: {wrong:#?}\n{refusals}"
            );
            // Every way down has a rewrite, and so have most ways up.
            let allowed = if edition == "2021" { 0 } else { CASES / 2 };
            assert!(
                (0..CASES).filter(is_refused).count() <= allowed,
                "{refusals}"
            );
            assert!(!refusals.contains("cannot check"), "{refusals}");
        }
    });
}
