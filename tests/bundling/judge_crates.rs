//! The crates of a judge are one graph.

use crate::package::Package;

const ZERO: &str =
    "use num_traits::Zero;\nfn main() { print!(\"{}\", num_rational::Rational64::zero()); }";

/// The names of the crates that are inlined, and what ladder said. The bundle compiles.
fn inlined(package: &Package, judges: &str) -> (Vec<&'static str>, String) {
    package.write(
        "judges.toml",
        format!("[school]\nedition = 2021\ncrates = {{ {judges} }}"),
    );
    let bundled = package.bundle(&["--judge", "school", "--verify"]).exits(0);
    let mut names = vec!["num_integer", "num_rational", "num_traits"];
    names.retain(|name| bundled.stdout.contains(&format!("pub mod {name} ")));
    (names, bundled.stderr)
}

fn package(main: &str) -> Package {
    let crates = "[dependencies]\nnum-rational = { version = '=0.4.2', default-features = false }\nnum-traits = '=0.2.19'";
    Package::binary(main, crates)
}

#[test]
#[ignore = "slow"]
fn a_feature_counts_if_another_of_the_judges_crates_turns_it_on() {
    // Only num-rational asks for `i128`.
    let (names, said) = inlined(
        &package(ZERO),
        "num-rational = '0.4.2', num-traits = '0.2.19'",
    );
    assert_eq!(names, [""; 0]);
    assert!(!said.contains("Inlined"), "{said}");
}

#[test]
#[ignore = "slow"]
fn a_crate_is_inlined_with_a_dependency_that_is() {
    let judges = "num-rational = '0.4.2', num-traits = '0.2.18'";
    let (names, said) = inlined(&package(ZERO), judges);
    assert_eq!(names, ["num_integer", "num_rational", "num_traits"]);
    assert!(
        said.contains("num-traits 0.2.19, as school has 0.2.18"),
        "{said}"
    );
    assert!(
        said.contains("cargo ladder add num-traits --judge school"),
        "{said}"
    );

    let alone = package("fn main() { print!(\"{}\", num_rational::Rational64::new(2, 4)); }");
    assert_eq!(inlined(&alone, judges).0, [""; 0]);
}

#[test]
fn an_example_may_leave_a_dev_dependency_to_the_judge() {
    let package = Package::binary("fn main() {}", "[dev-dependencies]\neither = '=1.15.0'");
    package.write("judges.toml", "school.crates = { either = '1.15.0' }");
    package.write(
        "examples/a.rs",
        "fn main() { print!(\"{}\", either::Either::<u8, u8>::Left(1)); }",
    );
    let bundled = package.bundle(&["--example", "a", "--judge", "school", "--verify"]);
    assert!(!bundled.exits(0).stdout.contains("mod deps"));
}
