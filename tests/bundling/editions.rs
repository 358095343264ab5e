//! What the conformance cases leave out: bundles for an older edition, warnings and refusals.

use crate::package::{PLAIN_MAIN, Package, manifest, output_of};
use support::{Compiled, check_all};

const NOISY: &str = "struct Noisy(u8);
impl Drop for Noisy { fn drop(&mut self) { print!(\"{}\", self.0); } }
pub fn value() -> u8 { 7 }
pub fn reordered() -> u8 {
    let _local = Noisy(1);
    Noisy(2).0
}
pub fn operand() -> u8 { let n = u8::max({ let n = 3; Noisy(n).0 }, value()); n }";

/// A solution over a library, in these editions.
fn package_of(editions: [&str; 2], main: &str, library: &str) -> Package {
    let package = Package::with_library(library);
    package.edit("Cargo.toml", "2021", editions[0]);
    package.edit("lib/Cargo.toml", "2021", editions[1]);
    package.write("src/main.rs", main);
    package
}

#[track_caller]
fn output_without_warning(package: &Package, edition: &str) -> String {
    let bundled = package.bundle(&["--edition", edition]);
    output_of(bundled.never_says("warning"), edition)
}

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
fn an_order_of_dropping_that_cannot_be_kept_is_warned_of_only_if_it_is_bundled() {
    let package = Package::with_library(NOISY);
    package.edit("src/main.rs", "value", "reordered");
    assert_eq!(output_without_warning(&package, "2024"), "122");
    package.edit("src/main.rs", "reordered", "operand");
    package
        .bundle(&["--edition", "2024"])
        .exits(0)
        .says("lib.rs:8")
        .says("drops");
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
        "pub fn value() -> usize {\n    str::len({ let n = 1; n.to_string().as_str() })\n}",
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
fn a_closure_of_2018_keeps_a_counted_reference() {
    let library = "use std::rc::Rc;
        pub fn value() -> usize {
            let shared = Rc::new(0);
            let pair = (2, shared.clone());
            let first = move || pair.0;
            (move || drop(first))();
            Rc::strong_count(&shared)
        }";
    let package = package_of(["2021", "2018"], PLAIN_MAIN, library);
    assert_eq!(output_without_warning(&package, "2021"), "1");
}

#[test]
fn a_closure_of_2018_takes_nothing_for_a_use_that_a_cfg_removes() {
    let library = "use std::rc::Rc;
        pub fn value() -> usize {
            let shared = Rc::new(0);
            let (taken, left) = ((2, shared.clone()), (3, shared.clone()));
            #[cfg(feature = \"absent\")]
            let missing = (4, 5);
            let sum = move || {
                #[cfg(feature = \"absent\")]
                { return missing.0 + left.0; }
                #[cfg(not(feature = \"absent\"))]
                let first = taken.0;
                match first {
                    #[cfg(feature = \"absent\")]
                    0 => missing.1,
                    _ => first,
                }
            };
            (move || drop(sum))();
            left.0 * 10 + Rc::strong_count(&shared)
        }";
    let package = package_of(["2021", "2018"], PLAIN_MAIN, library);
    assert_eq!(output_without_warning(&package, "2021"), "32");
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

#[test]
fn an_exported_macro_that_does_not_compile_is_named() {
    let cases = [
        (
            "2021",
            "() => {{ const N: usize = 1; &vec![1, 2][..N] }}",
            "<[u8]>::len(algo::m!());",
        ),
        (
            "2021",
            "($e:expr) => {{ let (mut a, b) = $e; a += b; a }}",
            "algo::m!(&(1, 2));",
        ),
        (
            "2021",
            "() => { fn count(v: &[u8]) -> impl Iterator { 0..v.len() } }",
            "algo::m!(); let mut v = vec![]; let all = count(&v); v.push(1); all.count();",
        ),
        ("2018", "() => { &1 as &ToString }", "algo::m!();"),
    ];
    check_all(&cases, |(edition, rule, call)| {
        let library = format!("\n#[macro_export] macro_rules! m {{ {rule} }}");
        let package = package_of(
            ["2024", edition],
            &format!("fn main() {{ {call} }}"),
            &library,
        );
        package
            .bundle(&["--edition", "2024"])
            .says("lib.rs:2")
            .says("does not compile in 2024");
    });
}

#[test]
fn an_exported_macro_is_judged_by_each_call() {
    let library = "#[macro_export] macro_rules! count { ($e:expr) => { $e.into_iter().count() } }";
    let main = "fn main() { print!(\"{}\", algo::count!(vec![1, 2])); }";
    let package = package_of(["2024", "2021"], main, library);
    assert_eq!(output_without_warning(&package, "2024"), "2");
    package.edit("src/main.rs", "2]", "2].into_boxed_slice()");
    package
        .bundle(&["--edition", "2024"])
        .exits(0)
        .says("lib.rs:1")
        .says("boxed slice");
}

#[test]
fn code_that_needs_the_fallback_of_2024_is_refused() {
    let main =
        "fn show<T: std::fmt::Display>(_: impl Fn() -> T) {}\nfn main() { show(|| panic!()); }";
    let package = package_of(["2024", "2024"], main, "");
    package
        .bundle(&["--edition", "2021"])
        .exits(2)
        .says("main.rs:2")
        .says("edition 2024");
}

#[test]
fn a_library_that_calls_itself_neutral_is_migrated_too() {
    let library = "pub fn value() -> u8 { let (mut gen,) = &(1,); gen += 1; gen }";
    let package = package_of(["2024", "2021"], PLAIN_MAIN, library);
    let neutral = "[package.metadata.ladder]\nedition-neutral = true";
    package.write("lib/Cargo.toml", manifest("algo", "2021", neutral));
    assert_eq!(output_without_warning(&package, "2024"), "2");
}

#[cfg(unix)]
#[test]
fn an_edit_in_the_bundles_own_edition_starts_no_rustc() {
    use std::os::unix::fs::PermissionsExt;
    let library =
        "#[macro_export] macro_rules! list { ($n:expr) => {{ let n = $n; (0..n).rev().count() }} }";
    let main = "fn main() { print!(\"{}\", algo::list!(1)); }";
    let package = package_of(["2024", "2018"], main, library);
    let rustc = package.write(
        "rustc",
        "#!/bin/sh\necho >> \"$0.log\"\nexec rustc \"$@\"\n",
    );
    std::fs::set_permissions(&rustc, PermissionsExt::from_mode(0o755)).unwrap();
    let runs = || {
        let mut command = package.command(&["--edition", "2024"]);
        support::run(command.env("RUSTC", &rustc))
            .exits(0)
            .never_says("warning");
        package.read("rustc.log").len()
    };
    let cold = runs();
    package.edit("src/main.rs", "(1)", "(2)");
    assert_eq!(runs(), cold);
}

#[test]
fn a_temporary_that_passes_through_a_macro_keeps_its_order_or_is_warned_of() {
    let cases = [
        (
            "{ let n = $x; print!(\"-\"); n + $x }",
            "m!(Noisy(2).0)",
            "2-124",
        ),
        ("{ vec![Noisy($x)].len() as u8 }", "m!(2)", "121"),
    ];
    check_all(&cases, |(rule, call, expected)| {
        let value = format!("pub fn value() -> u8 {{ let _local = Noisy(1); {call} }}");
        let library = NOISY.replace(
            "pub fn value() -> u8 { 7 }",
            &format!("macro_rules! m {{ ($x:expr) => {{ {rule} }} }} {value}"),
        );
        let package = Package::with_library(&library);
        assert_eq!(output_without_warning(&package, "2021"), *expected);
        let lifted = package.bundle(&["--edition", "2024"]);
        let is_warned = lifted.stderr.contains("lib.rs:3");
        assert!(is_warned || output_of(lifted, "2024") == *expected);
    });
}

#[test]
fn a_block_that_a_macro_makes_a_function_s_body_gets_no_false_alarm() {
    let package = Package::with_library(
        "fn digits(first: u8) -> impl Iterator<Item = u8> { first..9 }
macro_rules! define { ($name:ident; |$x:ident| $body:expr) => { fn $name($x: u8) -> u8 { $body } } }
define!(is_small; |x| { let x = x + 1; digits(x).all(|it| it < 9) as u8 });
pub fn value() -> u8 { is_small(1) }",
    );
    assert_eq!(output_without_warning(&package, "2024"), "1");
}

#[test]
fn a_fix_from_rustc_keeps_the_space_before_a_probed_value() {
    let library = format!(
        "{NOISY}
impl Noisy {{ fn find(&self) -> Option<u8> {{ None }} }}
pub fn found() -> u8 {{ let _local = Noisy(1); if let Some(n) = Noisy(2).find() {{ n }} else {{ 0 }} }}"
    );
    let package = Package::with_library(&library);
    package.edit("src/main.rs", "value", "found");
    assert_eq!(package.output_as("2024"), package.output_as("2021"));
}
