//! What the conformance cases leave out: bundles for an older edition, warnings and refusals.

use crate::package::{Package, manifest, output_of};
use support::Compiled;

const NOISY: &str = "struct Noisy(u8);
impl Drop for Noisy { fn drop(&mut self) { print!(\"{}\", self.0); } }
pub fn value() -> u8 { 7 }
pub fn reordered() -> u8 {
    let _local = Noisy(1);
    Noisy(2).0
}";

#[test]
fn code_of_2024_keeps_its_meaning_for_a_2021_judge() {
    let package = Package::copy_of("cases/edition-2024-without-new-syntax");
    let text = package.bundle(&["--edition", "2021"]).exits(0).stdout;
    let program = Compiled::new(&text, "2021", &["-Dwarnings"]);
    assert_eq!(program.run(b"").stdout, package.read("expected.out"));
}

#[test]
fn a_let_chain_is_refused_for_2021_only_if_it_is_bundled() {
    let package = Package::copy_of("cases/edition-2024-library");
    let refused = package.bundle(&["--edition", "2021"]).exits(2);
    refused
        .says("algo")
        .says("lib.rs:6")
        .says("let chain")
        .says("edition 2024");
    package.edit("src/main.rs", "algo::rising_start(&gen)", "Some(4)");
    assert_eq!(package.output_as("2021"), package.read("expected.out"));
}

#[test]
fn a_different_drop_order_is_warned_of_only_if_it_is_bundled() {
    let package = Package::with_library(NOISY);
    package
        .bundle(&["--edition", "2024"])
        .exits(0)
        .never_says("warning");
    package.edit("src/main.rs", "value", "reordered");
    package
        .bundle(&["--edition", "2024"])
        .exits(0)
        .says("lib.rs:6")
        .says("drop");
    assert_eq!(package.output_as("2021"), "122");
}

#[test]
fn the_drop_order_of_2024_is_kept_for_2021() {
    let package = Package::with_library(NOISY);
    package.write("lib/Cargo.toml", manifest("algo", "2024", ""));
    package.edit("src/main.rs", "value", "reordered");
    assert_eq!(package.output_as("2021"), "212");
}

#[test]
fn generic_code_keeps_its_drop_order_for_the_solutions_types() {
    let library = "pub fn run<T>(make: fn() -> Option<T>) { if let Some(0) = make().as_ref().map(|_| 1) {} else { print!(\"else \") } }";
    let package = Package::with_library(library);
    let main = "struct Noisy; impl Drop for Noisy { fn drop(&mut self) { print!(\"drop\") } }
        fn main() { algo::run(|| Some(Noisy)); }";
    package.write("src/main.rs", main);
    assert_eq!(package.output_as("2024"), "else drop");
}

#[test]
fn a_borrow_that_2024_cuts_short_is_refused() {
    let package = Package::with_library(
        "pub fn value() -> usize {\n    str::len({ String::new().as_str() })\n}",
    );
    package
        .bundle(&["--edition", "2024"])
        .exits(2)
        .says("lib.rs:2")
        .says("older edition");
}

#[test]
fn fixes_land_right_after_a_bom_crlf_and_wide_letters() {
    let main = "\u{feff}// 你好\r\nfn main() {\r\n    let (mut gen, _) = &(1, \"é\");\r\n    gen += 1;\r\n    print!(\"{gen}\");\r\n}\r\n";
    assert_eq!(Package::binary(main, "").output_as("2024"), "2");
}

#[test]
fn a_solution_that_does_not_compile_is_still_bundled() {
    let package = Package::binary("fn main() { let (mut a, _) = missing(); }", "");
    package
        .bundle(&["--edition", "2024"])
        .exits(0)
        .prints("missing()")
        .says("could not check");
}

#[test]
fn included_and_generated_files_are_lifted_too() {
    let package = Package::with_library(
        "pub fn value() -> u8 { include!(concat!(env!(\"OUT_DIR\"), \"/a.rs\")) + include!(\"b.in\") }",
    );
    let script = "fn main() { std::fs::write(std::env::var(\"OUT_DIR\").unwrap() + \"/a.rs\", \"{ let (mut gen,) = &(1,); gen += 1; gen }\").unwrap(); }";
    package.write("lib/build.rs", script);
    package.write("lib/src/b.in", "{ let gen = 3; gen }");
    assert_eq!(
        output_of(
            package.bundle(&["--edition", "2024"]).never_says("warning"),
            "2024"
        ),
        "5"
    );
}

#[test]
fn a_macro_whose_calls_need_different_fixes_is_refused() {
    let package = Package::with_library(
        "pub struct A(u8); pub struct B<T>(T);
        macro_rules! count { ([$($g:tt)*] $t:ty) => { impl<$($g)*> $t { pub fn all(&self) -> impl Sized { 1 } } } }
        count!([] A); count!([T] B<T>);
        pub fn value() -> u8 { A(1).all(); B(1).all(); 7 }",
    );
    package
        .bundle(&["--edition", "2024"])
        .exits(2)
        .says("lib.rs:2")
        .says("older edition");
}

#[test]
fn an_array_given_to_an_old_macro_is_warned_of() {
    let package = Package::with_library(
        "macro_rules! count { ($a:expr) => { $a.into_iter().count() } }\npub fn value() -> usize { count!([1]) }",
    );
    package.edit("lib/Cargo.toml", "2021", "2018");
    package
        .bundle(&[])
        .exits(0)
        .says("lib.rs:1")
        .says("every call");
}

#[test]
fn a_closure_that_lets_go_of_a_counted_reference_is_warned_of() {
    let package_with = |body: &str, result: &str| {
        let package = Package::with_library(&format!(
            "use std::rc::Rc;\n\
             pub fn value() -> usize {{ let shared = Rc::new(0); let pair = (2, shared.clone());\n\
             let first = move || {body};\n\
             (move || drop(first))(); {result} }}"
        ));
        package.edit("lib/Cargo.toml", "2021", "2018");
        package
    };
    let count = "Rc::strong_count(&shared)";
    package_with("pair.0", count)
        .bundle(&[])
        .exits(0)
        .says("lib.rs:3")
        .says("let _ = &variable");
    package_with("pair.0", "1")
        .bundle(&[])
        .exits(0)
        .never_says("warning");
    let mended = package_with("{ let _ = &pair; pair.0 }", count);
    mended.bundle(&[]).never_says("warning");
    assert_eq!(mended.output_as("2021"), "1");
}

#[cfg(unix)]
#[test]
fn fixes_survive_a_library_that_moves_behind_a_link() {
    let package = Package::with_library("pub fn value() -> u8 { let (mut a,) = &(1,); a += 1; a }");
    assert_eq!(package.output_as("2024"), "2");
    std::fs::rename(package.path("lib"), package.path("real")).unwrap();
    std::os::unix::fs::symlink("real", package.path("lib")).unwrap();
    assert_eq!(package.output_as("2024"), "2");
}

#[test]
fn a_keyword_that_a_newer_macro_matches_is_warned_of() {
    let package = Package::with_library(
        "#[macro_export] macro_rules! m { (gen) => { 1 }; ($e:expr) => { 2 } }",
    );
    package.edit("lib/Cargo.toml", "2021", "2024");
    package.write("src/main.rs", "fn main() {\n    algo::m!(gen);\n}");
    package
        .bundle(&[])
        .exits(0)
        .says("main.rs:2")
        .says("another rule");
}
