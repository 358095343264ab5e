//! A second bundle shows whatever changed since the first.

use crate::package::{Package, manifest, output_of};
use support::run;

const BY_FEATURE: &str = "pub fn value() -> bool { cfg!(feature = \"on\") }";

#[test]
fn an_edited_library_is_noticed_even_with_the_same_size_and_time() {
    let package = Package::with_library("mod inner; pub use inner::value;");
    let file = package.write("lib/src/inner.rs", "pub fn value() -> u8 { 1 }");
    let time = file.metadata().unwrap().modified().unwrap();
    assert_eq!(package.output_as("2024"), "1");
    package.edit("lib/src/inner.rs", "1", "2");
    let file = std::fs::File::options().write(true).open(file).unwrap();
    file.set_modified(time).unwrap();
    assert_eq!(package.output_as("2024"), "2");
}

#[test]
fn a_feature_is_noticed_in_either_manifest() {
    let package = Package::with_library(BY_FEATURE);
    package.write(
        "lib/Cargo.toml",
        manifest("algo", "2021", "[features]\non = []"),
    );
    assert_eq!(package.output(), "false");
    package.edit("lib/Cargo.toml", "on = []", "on = []\ndefault = [\"on\"]");
    assert_eq!(package.output(), "true");
    package.edit(
        "Cargo.toml",
        "algo.path",
        "algo.default-features = false\nalgo.path",
    );
    assert_eq!(package.output(), "false");
}

#[test]
#[ignore = "slow"]
fn the_workspace_manifest_is_noticed() {
    let package = Package::empty();
    package.write(
        "Cargo.toml",
        "[workspace]\nmembers = [\"a\"]\nresolver = \"2\"\npackage.version = \"1.0.0\"",
    );
    package.write(
        "a/Cargo.toml",
        "[package]\nname = \"a\"\nedition = \"2021\"\nversion.workspace = true",
    );
    package.write(
        "a/src/main.rs",
        "fn main() { print!(\"{}\", env!(\"CARGO_PKG_VERSION\")); }",
    );
    assert_eq!(package.output(), "1.0.0");
    package.edit("Cargo.toml", "1.0.0", "2.0.0");
    assert_eq!(package.output(), "2.0.0");
}

#[test]
#[ignore = "slow"]
fn a_new_library_build_script_or_binary_is_noticed() {
    let package = Package::binary("fn main() { print!(\"{}\", cfg!(built)); }", "");
    assert_eq!(package.output(), "false");
    package.write(
        "build.rs",
        "fn main() { println!(\"cargo::rustc-cfg=built\"); }",
    );
    assert_eq!(package.output(), "true");
    package.write("src/lib.rs", "pub const N: u8 = 7;");
    package.edit("src/main.rs", "cfg!(built)", "solution::N");
    assert_eq!(package.output(), "7");
    package.write("src/bin/other.rs", "fn main() { print!(\"other\"); }");
    package.bundle(&[]).exits(2).says("--bin").says("`other`");
    assert_eq!(
        output_of(package.bundle(&["--bin", "other"]), "2021"),
        "other"
    );
}

#[test]
fn cargo_configuration_and_flags_are_noticed() {
    let package = Package::with_library("pub fn value() -> u8 { 1 }");
    package.bundle(&[]).exits(0).never_says("warning");
    let flagged = run(package.command(&[]).env("RUSTFLAGS", "--cfg mine"));
    flagged.exits(0).says("`--cfg mine` from RUSTFLAGS");
    package.write(
        ".cargo/config.toml",
        "[build]\nrustflags = [\"--cfg\", \"local\"]",
    );
    package
        .bundle(&[])
        .exits(0)
        .says("config.toml:2")
        .says("--cfg local");
}

#[test]
fn included_configuration_is_followed_and_noticed() {
    let package = Package::binary("fn main() {}", "");
    package.write(".cargo/config.toml", "include = [\"more/first.toml\"]");
    package.write(
        ".cargo/more/first.toml",
        "[[include]]\npath = \"second.toml\"\noptional = true",
    );
    package.bundle(&[]).exits(0).never_says("warning");
    package.write(
        ".cargo/more/second.toml",
        "[build]\nrustflags = [\"-C\", \"target-cpu=native\"]",
    );
    package
        .bundle(&[])
        .exits(0)
        .says("second.toml:2")
        .says("`target-cpu=native`");
}

#[test]
fn an_edit_that_changes_what_the_lints_find_is_noticed() {
    let package = Package::with_library("pub fn pair() -> (u8, u8) { (1, 2) }");
    package.write(
        "src/main.rs",
        "fn main() { let (mut a, _) = algo::pair(); a += 1; print!(\"{a}\"); }",
    );
    assert_eq!(package.output_as("2024"), "2");
    package.write(
        "lib/src/lib.rs",
        "pub fn pair() -> &'static (u8, u8) { &(5, 6) }",
    );
    assert_eq!(package.output_as("2024"), "6");
}
