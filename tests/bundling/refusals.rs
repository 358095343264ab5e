//! Input that cannot be bundled is refused with its place, quickly, and without a crash.

use crate::package::Package;
use support::{Finished, run};

fn refusal(library: &str) -> Finished {
    Package::with_library(library)
        .bundle(&[])
        .exits(2)
        .never_says("panicked")
}

#[test]
fn syntax_errors_name_their_file_and_line() {
    refusal("pub fn value() -> u8 {\n    let = 1;\n}")
        .says("lib.rs:2:9")
        .says("syntax error");
    refusal("\npub fn value() -> u8 { (1 }")
        .says("lib.rs:2:27")
        .says("mismatched");
    refusal("\n\nconst S: &str = \"open;")
        .says("lib.rs:3:17")
        .says("unterminated");
    refusal("\npub\u{a0}fn value() {}")
        .says("lib.rs:2:4")
        .says("plain one");
    refusal("pub fn value() { 1； }")
        .says("lib.rs:1:19")
        .says("character");
    refusal("pub fn value()")
        .says("lib.rs:1")
        .says("syntax error");
}

#[test]
fn a_missing_or_doubled_module_names_its_files() {
    refusal("\nmod gone;")
        .says("lib.rs:2")
        .says("gone.rs")
        .says("mod.rs");
    let package = Package::with_library("mod twice;");
    package.write("lib/src/twice.rs", "");
    package.write("lib/src/twice/mod.rs", "");
    package.bundle(&[]).exits(2).says("two files");
}

#[test]
fn a_file_that_is_not_utf8_names_its_line() {
    let package = Package::with_library("mod latin;");
    package.write("lib/src/latin.rs", b"// fine\n// caf\xe9\n");
    package
        .bundle(&[])
        .exits(2)
        .says("latin.rs")
        .says("line 2 is not UTF-8");
}

#[test]
fn cycles_of_modules_and_includes_are_refused() {
    refusal("#[path = \"lib.rs\"] mod a;")
        .says("lib.rs:1")
        .says("cycle");
    refusal("include!(\"../src/lib.rs\");").says("cycle");
}

#[test]
#[ignore = "slow"]
fn runaway_macros_are_refused() {
    refusal("macro_rules! m { () => { m!(); m!(); } }\nm!();")
        .says("lib.rs:1")
        .says("recursion limit of 128");
    refusal("#[macro_export] macro_rules! m { () => { $crate::m!(); $crate::m!(); } }\nm!();")
        .says("recursion limit");
    let growing = "macro_rules! m { ($a:tt) => { m!(($a $a $a $a $a $a $a $a)); } }\nm!(x);";
    refusal(growing).says("lib.rs:1").says("tokens");
}

#[test]
#[ignore = "slow"]
fn deep_input_is_refused_and_input_at_the_limit_is_not() {
    let value = |body: String| format!("pub fn value() -> i32 {{ {body} }}");
    let nested = |depth| value(format!("{}1{}", "(".repeat(depth), ")".repeat(depth)));
    refusal(&nested(100_000))
        .says("lib.rs:1")
        .says("nested more than 1000");
    for chain in [
        "- ",
        "1 + ",
        "|a, b| ",
        "if a { 1 } else ",
        "A::<B, ",
        "&",
        "return ",
    ] {
        refusal(&value(chain.repeat(50_000) + "1")).says("more than 10000");
    }
    for allowed in [
        nested(990),
        value("- ".repeat(9_900) + "1"),
        value("|| ".repeat(4_900) + "1"),
    ] {
        Package::with_library(&allowed).bundle(&[]).exits(0);
    }
}

#[test]
fn a_call_that_fits_no_rule_is_named() {
    let library = "macro_rules! m { (a) => { 1 } }\npub fn value() -> u8 { m!(b) }";
    refusal(library).says("lib.rs:2").says("no rule of `m!`");
}

#[test]
fn the_environment_is_never_baked_in() {
    let package = Package::with_library("pub fn value() -> &'static str {\n    env!(\"TOKEN\")\n}");
    let bundle = || run(package.command(&[]).env("TOKEN", "hunter2"));
    bundle()
        .exits(2)
        .says("lib.rs:2")
        .says("`algo`")
        .says("secret")
        .never_says("hunter2");
    package.edit(
        "lib/src/lib.rs",
        "env!(\"TOKEN\")",
        "option_env!(\"TOKEN\").unwrap_or(\"\")",
    );
    assert!(
        !bundle()
            .exits(0)
            .says("warning")
            .says("lib.rs:2")
            .stdout
            .contains("hunter2")
    );
    package.bundle(&[]).exits(0).never_says("warning");
    refusal("pub fn value() -> &'static str { env!(\"CARGO_MANIFEST_DIR\") }")
        .says("path on this machine");
}

#[test]
fn a_native_library_is_refused_only_if_it_is_called() {
    let package = Package::with_library(
        "#[link(name = \"gmp\")]\nextern \"C\" { fn gmp() -> u8; }
        pub fn value() -> u8 { 7 }
        pub fn native() -> u8 { unsafe { gmp() } }",
    );
    assert_eq!(package.output(), "7");
    package.edit("src/main.rs", "value", "native");
    package
        .bundle(&[])
        .exits(2)
        .says("lib.rs:2")
        .says("`algo`")
        .says("`gmp`")
        .says("pure Rust");
    package.edit("lib/src/lib.rs", "\"gmp\"", "\"kernel32.dll\"");
    package.bundle(&[]).exits(0);
}

/// The cap is on data, of which the parser's unused stack takes half.
#[cfg(target_os = "linux")]
#[test]
fn input_past_the_token_limit_is_refused_in_little_memory() {
    // Each line is seven tokens to a macro: `#![doc = ""]`.
    let package = Package::binary(&("//!\n".repeat(2_300_000) + "fn main() {}"), "");
    let ladder = package.command(&[]);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -d 1000000 && exec \"$@\"", "sh"]);
    shell.arg(ladder.get_program()).args(ladder.get_args());
    run(shell.env("LADDER_CACHE_DIR", &package.cache))
        .exits(2)
        .says("main.rs:2285715:1")
        .says("more than 16000000 tokens");
}

#[test]
fn a_librarys_unstable_feature_is_refused_unless_the_solution_has_it() {
    let package = Package::with_library("\n#![feature(never_type)]\npub fn value() -> u8 { 1 }");
    package
        .bundle(&[])
        .exits(2)
        .says("lib.rs:2")
        .says("`#![feature(never_type)]`");
    package.edit("src/main.rs", "fn main", "#![feature(never_type)]\nfn main");
    package.bundle(&[]).exits(0).never_says("warning");
}

#[test]
fn a_file_name_that_never_finishes_expanding_is_refused() {
    let library = "macro_rules! name { () => { name!() } }\npub fn value() -> &'static str { include_str!(name!()) }";
    refusal(library).says("lib.rs:2").says("cannot work out");
}

#[test]
fn a_missing_file_is_refused_only_if_the_judge_would_read_it() {
    let main =
        "fn main() {\n#[cfg(not(atcoder))]\nprint!(\"{}\", include_str!(\"absent.txt\"));\n}";
    let package = Package::binary(main, "");
    let flags = |judge| ["--judge", judge, "--edition", "2021"];
    package
        .bundle(&flags("atcoder"))
        .exits(0)
        .never_says("warning");
    package.bundle(&flags("cses")).exits(2).says("main.rs:3");
}

#[test]
fn a_crate_that_is_no_dependency_is_named() {
    let package = Package::empty();
    let bundle = |code: &str, flags: &[&str]| {
        let file = package.write("a.rs", format!("\n{code}\nfn main() {{}}"));
        run(support::ladder!("bundle", file).args(flags))
    };
    for code in [
        "use kit::twice;",
        "use std::io::*; use kit::*; use other::*;",
        "extern crate kit;",
        "mod inner { fn f() { use ::kit::{a, b}; } }",
        "fn f() { kit::twice!(); }",
    ] {
        bundle(code, &[]).exits(2).says("a.rs:2").says("`kit`");
    }
    for code in [
        "use std::*; use collections::*; use io::Read;",
        "use std::collections; use collections::*; use hash_map::Entry;",
        "use Option::*; use u32 as Number; use drop as forget;",
        "enum A { B } use A::*; mod a { pub mod b {} } use a::*; use b as c;",
        "macro_rules! m { () => { mod a { pub fn b() {} } } } m!(); use a::b; use m as n;",
        "#[cfg(local)] use kit::debug;",
        "extern crate alloc; use alloc::vec;",
    ] {
        bundle(code, &[]).exits(0);
    }
    bundle("use ac_library::Dsu;", &["--judge", "atcoder"])
        .exits(2)
        .says("cargo ladder add ac-library-rs --judge atcoder");
}
