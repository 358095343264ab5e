//! The three kinds are a conformance case; these tests change that case.

use crate::package::Package;

fn package() -> Package {
    Package::copy_of("cases/proc-macro-kinds")
}

#[test]
#[ignore = "slow"]
fn edits_to_the_input_the_macro_its_dependency_and_its_features_are_noticed() {
    let package = package();
    assert!(package.output().starts_with("enter double twice!"));
    let edits = [
        ("src/main.rs", "(twice)", "(again)", "enter double again!"),
        (
            "macros/src/names.rs",
            ".unwrap()",
            ".unwrap().replace('d', \"tr\")",
            "enter trouble again!",
        ),
        (
            "wording/src/lib.rs",
            "enter",
            "start",
            "start trouble again!",
        ),
        ("Cargo.toml", "[\"loud\"]", "[]", "start trouble again."),
    ];
    for (file, old, new, expected) in edits {
        package.edit(file, old, new);
        assert_eq!(package.output().lines().next(), Some(expected));
    }
}

fn with_macro(body: &str, main: &str) -> Package {
    let package = package();
    let source = format!(
        "use proc_macro::TokenStream;\n#[proc_macro]\npub fn m(input: TokenStream) -> TokenStream {{ {body} }}"
    );
    package.write("macros/src/lib.rs", source);
    package.write("src/main.rs", format!("fn main() {{\n    {main}\n}}"));
    package
}

#[test]
fn a_file_that_the_call_names_is_noticed() {
    let body = "let folder = std::env::var(\"CARGO_MANIFEST_DIR\").unwrap();
        std::fs::read_to_string(folder + \"/\" + input.to_string().trim_matches('\"')).unwrap().parse().unwrap()";
    let package = with_macro(body, "print!(\"{}\", macros::m!(\"data.txt\"));");
    for data in ["1", "2"] {
        package.write("data.txt", data);
        assert_eq!(package.output(), data);
    }
}

#[test]
fn whatever_a_macro_reads_is_read_again() {
    let body = "let folder = std::env::var(\"CARGO_MANIFEST_DIR\").unwrap();
        let file = std::fs::read_to_string(folder + \"/table.txt\").unwrap();
        (file + &std::env::var(\"DIGIT\").unwrap()).parse().unwrap()";
    let package = with_macro(body, "print!(\"{}\", macros::m!());");
    for (file, digit) in [("1", "1"), ("2", "1"), ("2", "3")] {
        package.write("table.txt", file);
        let bundled = support::run(package.command(&[]).env("DIGIT", digit));
        assert_eq!(
            crate::package::output_of(bundled, "2024"),
            format!("{file}{digit}")
        );
    }
}

#[test]
fn a_panic_is_reported_at_the_call() {
    let package = with_macro("panic!(\"cannot do {}\", input)", "macros::m!(this);");
    package
        .bundle(&[])
        .exits(2)
        .says("main.rs:2")
        .says("cannot do this");
}

#[test]
fn a_macro_that_does_not_compile_is_reported_at_its_own_line() {
    let package = with_macro("undefined", "macros::m!();");
    package
        .bundle(&[])
        .exits(2)
        .says("lib.rs:3")
        .says("undefined");
}

#[test]
fn the_solution_keeps_its_layout_inside_an_attribute() {
    let bundled = package().bundle(&[]).exits(0);
    bundled.prints("    // The caller's own tokens keep their edition.\n    assert!(x < 128,");
}

#[test]
fn a_macro_crate_finds_the_files_that_it_includes() {
    let body = "[include_str!(\"a.txt\"), include_str!(concat!(\"../\", \"b.txt\"))].concat().parse().unwrap()";
    let package = with_macro(body, "print!(\"{}\", macros::m!());");
    package.write("macros/src/a.txt", "1");
    package.write("macros/b.txt", "2");
    assert_eq!(package.output(), "12");
}

#[test]
fn an_argument_whose_grouping_rustc_may_lose_is_refused() {
    let main = "macro_rules! times { ($e:expr) => { macros::m!(5 * $e) } } times!(1 + 1);";
    let package = with_macro("input", main);
    package
        .bundle(&[])
        .exits(2)
        .says("main.rs:2")
        .says("parentheses");
    package.edit("src/main.rs", "1 + 1", "2");
    package.bundle(&[]).exits(0).never_says("warning");
}
