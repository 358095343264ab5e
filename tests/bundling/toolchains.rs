//! Other versions and settings of Cargo, and how little it is asked to build.

use crate::package::{Package, manifest, output_of};
use support::run;

fn add_crate(package: &Package, name: &str, rest: &str, code: &str) {
    package.write(&format!("{name}/Cargo.toml"), manifest(name, "2021", rest));
    package.write(&format!("{name}/src/lib.rs"), code);
}

/// Its macro has a dependency, which has one too.
fn with_layered_macro() -> Package {
    let main = "fn main() { print!(\"{}\", answer::answer!()); }";
    let package = Package::binary(main, "[dependencies]\nanswer.path = 'answer'");
    add_crate(&package, "inner", "", "pub fn six() -> u32 { 6 }");
    let outer = "pub fn value() -> u32 { inner::six() * 7 }";
    add_crate(
        &package,
        "outer",
        "[dependencies]\ninner.path = '../inner'",
        outer,
    );
    add_crate(
        &package,
        "answer",
        "[lib]\nproc-macro = true\n[dependencies]\nouter.path = '../outer'",
        "use proc_macro::TokenStream;
        #[proc_macro] pub fn answer(_: TokenStream) -> TokenStream { outer::value().to_string().parse().unwrap() }",
    );
    package.with_own_cache()
}

/// Later versions of Cargo do these by default.
const LAYOUTS: [&[(&str, &str)]; 2] = [
    &[("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true")],
    &[
        ("CARGO_UNSTABLE_NO_EMBED_METADATA", "true"),
        ("CARGO_UNSTABLE_EMBED_METADATA", "false"),
    ],
];

fn bundle_under(package: &Package, layout: &[(&str, &str)], flags: &[&str]) -> support::Finished {
    run(package
        .command(flags)
        .env("RUSTC_BOOTSTRAP", "1")
        .envs(layout.iter().copied()))
}

#[test]
#[ignore = "slow"]
fn macros_run_under_each_of_cargos_layouts() {
    for layout in LAYOUTS {
        assert_eq!(
            output_of(bundle_under(&with_layered_macro(), layout, &[]), "2021"),
            "42"
        );
    }
}

#[test]
#[ignore = "slow"]
fn the_judges_crates_link_under_each_of_cargos_layouts() {
    for layout in LAYOUTS {
        let main = "fn main() { print!(\"{}\", itertools::join([1, 2], \"+\")); }";
        let package =
            Package::binary(main, "[dependencies]\nitertools = '=0.14.0'").with_own_cache();
        let bundled = bundle_under(&package, layout, &["--judge", "atcoder", "--verify"]).exits(0);
        assert!(!bundled.stdout.contains("fn join"));
    }
}

#[cfg(unix)]
#[test]
fn the_compiler_that_cargos_configuration_names_is_used() {
    let package = Package::binary(
        "fn main() { let _ = configured(); }\n#[cfg(named)] fn configured() {}",
        "",
    );
    let draft = package.write("draft", "#!/bin/sh\nexec rustc --cfg=named \"$@\"\n");
    run(std::process::Command::new("install")
        .arg("-D")
        .arg(draft)
        .arg(package.path("tools/rustc")))
    .exits(0);
    package.bundle(&["--verify"]).exits(1).says("configured");
    package.write(".cargo/config.toml", "build.rustc = 'tools/rustc'");
    package.bundle(&["--verify"]).exits(0);
}

#[test]
fn a_crate_that_nothing_names_is_never_built() {
    let main = "fn main() { if let Some(x) = vec![4].first() { print!(\"{}\", kit::twice(*x)) } else { print!(\"none\") } }";
    let package = Package::binary(
        main,
        "[dependencies]\nkit.path = 'kit'\nheavy.path = 'heavy'",
    );
    let kit = "pub fn twice(x: u32) -> u32 { scripted::TWO * x }";
    let both = "[dependencies]\nheavy.path = '../heavy'\nscripted.path = '../scripted'";
    add_crate(&package, "kit", both, kit);
    add_crate(
        &package,
        "scripted",
        "",
        "#[cfg(ran)] pub const TWO: u32 = 2;",
    );
    package.write(
        "scripted/build.rs",
        "fn main() { println!(\"cargo::rustc-cfg=ran\"); }",
    );
    add_crate(&package, "heavy", "", "");
    let built = package.path("built");
    package.write(
        "heavy/build.rs",
        format!("fn main() {{ std::fs::write({built:?}, \"\").unwrap(); }}"),
    );
    let bundled = package.bundle(&["--edition", "2024"]).never_says("warning");
    assert_eq!(output_of(bundled, "2024"), "8");
    assert!(!built.exists());
}

#[test]
fn verbose_shows_the_programs_and_the_stages() {
    let package = Package::with_library("pub fn value() -> u8 { 1 }");
    let quiet = package.bundle(&["--verify"]).exits(0).never_says(" ms");
    let verbose = package.bundle(&["--verify", "-v"]).exits(0);
    assert_eq!(quiet.stdout, verbose.stdout);
    verbose
        .says("rustc")
        .says("--edition=2021")
        .says("collecting took");
}
