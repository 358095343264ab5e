//! What the fixtures leave out: bundles for an older edition, and what is refused or must not be.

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
#[ignore = "slow"]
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
#[ignore = "slow"]
fn an_order_of_dropping_that_cannot_be_kept_is_refused_only_if_it_is_bundled() {
    let package = Package::with_library(NOISY);
    package.edit("src/main.rs", "value", "reordered");
    assert_eq!(output_without_warning(&package, "2024"), "122");
    package.edit("src/main.rs", "reordered", "operand");
    package
        .bundle(&["--edition", "2024"])
        .exits(2)
        .says("lib.rs:8")
        .says("drops")
        .says("// ladder:allow");
    for (old, new) in [
        ("; n }", "; n } // ladder:allow"),
        (
            "pub fn operand",
            "// ladder:allow: only prints\npub fn operand",
        ),
    ] {
        package.write("lib/src/lib.rs", NOISY.replace(old, new));
        assert_eq!(output_without_warning(&package, "2024"), "37");
    }
    // The comment is about its own line.
    package.write(
        "lib/src/lib.rs",
        NOISY.replace("\n}", "\n} // ladder:allow"),
    );
    package.bundle(&["--edition", "2024"]).exits(2);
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
        .never_says("warning");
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
fn an_array_given_to_an_old_macro_is_refused() {
    let package = Package::with_library(
        "macro_rules! count { ($a:expr) => { $a.into_iter().count() } }\npub fn value() -> usize { count!([1]) }",
    );
    package.edit("lib/Cargo.toml", "2021", "2018");
    package
        .bundle(&[])
        .exits(2)
        .says("lib.rs:1")
        .says("into_iter");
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
            .exits(2)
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
        .exits(2)
        .says("lib.rs:1")
        .says("boxed slice");
    package.edit("src/main.rs", "; }", "; } // ladder:allow");
    assert_eq!(output_without_warning(&package, "2024"), "2");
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

#[cfg(unix)]
#[test]
fn an_edit_in_the_bundles_own_edition_starts_no_rustc() {
    use std::os::unix::fs::PermissionsExt;
    let library = "#[macro_export] macro_rules! list { ($n:expr) => {{ let n = $n; (0..n).map(|it| it + 1).collect::<Vec<u8>>() }} }";
    let main = "fn main() { print!(\"{:?}\", algo::list!(1)); }";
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
fn a_temporary_that_passes_through_a_macro_keeps_its_order_or_is_refused() {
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
        let is_refused = lifted.stderr.contains("lib.rs:3");
        assert!(is_refused || output_of(lifted, "2024") == *expected);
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

#[test]
fn a_library_with_an_error_is_refused_with_what_rustc_says() {
    let package = Package::with_library("pub fn value() -> u8 { 7 }\nfn unused() -> u8 { \"\" }");
    let place = format!("--> {}:2:21", package.path("lib/src/lib.rs").display());
    for solution in ["2021", "2024"] {
        package.edit("Cargo.toml", "2021", solution);
        let refusal = package.bundle(&["--edition", "2024"]).exits(2);
        refusal.says("`algo`").says("E0308").says(&place);
    }
}

#[test]
fn a_file_that_rustc_cannot_check_is_refused_only_for_a_doubt() {
    let package = Package::with_library("");
    let file = package.write(
        "far.rs",
        "pub fn value() -> u8 { if let Some(x) = [1].iter().max() { *x } else { value() } }",
    );
    package.write(
        "lib/src/lib.rs",
        format!("#[path = {file:?}] mod far; pub use far::*;"),
    );
    assert_eq!(output_without_warning(&package, "2024"), "1");
    package.write(
        "far.rs",
        NOISY.replace(
            "{ 7 }",
            "{ if let 1 = Noisy(1).0 { reordered() } else { value() } }",
        ),
    );
    let refusal = package.bundle(&["--edition", "2024"]).exits(2);
    refusal.says("far.rs:4").says("absolute path");
}

#[test]
fn a_macro_is_judged_again_when_a_type_gets_a_destructor() {
    let library = "pub struct Held; impl Held { pub fn get(&self) -> u8 { 1 } }
        #[macro_export] macro_rules! get { () => {{ let _unit = (); $crate::Held.get() }} }";
    let main = "fn main() { print!(\"{}\", u8::max(algo::get!(), std::hint::black_box(0))); }";
    let package = package_of(["2024", "2021"], main, library);
    assert_eq!(output_without_warning(&package, "2024"), "1");
    let destructor = "impl Drop for Held { fn drop(&mut self) { print!(\"-\") } } impl Held";
    package.edit("lib/src/lib.rs", "impl Held", destructor);
    let refusal = package.bundle(&["--edition", "2024"]).exits(2);
    refusal.says("lib.rs:2").says("main.rs:1");
}

#[test]
fn code_that_only_2024_accepts_does_not_keep_an_older_macro_from_being_checked() {
    let library = "#[macro_export] macro_rules! parse { ($s:expr) => {{ let s = String::from($s); s.trim().parse::<u8>().ok() }} }";
    let main = "fn size() -> usize { let cell = std::cell::RefCell::new(\"ab\"); cell.borrow().len() }
        fn main() { if size() > 1 && let Some(n) = algo::parse!(\" 4\") && n > 1 { print!(\"{n}\") } }";
    let package = package_of(["2024", "2021"], main, library);
    assert_eq!(output_without_warning(&package, "2024"), "4");
}

#[test]
fn the_prelude_of_2021_does_not_keep_a_macro_of_2018_from_being_checked() {
    let library = "#[macro_export] macro_rules! sum { ($v:expr, $p:expr) => { $v.into_iter().map(|it| it + $p.0).sum::<u8>() } }";
    let main = "fn main() { let pair = (u8::try_from(1u64).unwrap(), String::new()); print!(\"{}\", algo::sum!(vec![1, 2], pair)); }";
    let package = package_of(["2021", "2018"], main, library);
    assert_eq!(output_without_warning(&package, "2021"), "5");
}

#[test]
fn a_macro_that_one_library_calls_from_another_is_checked() {
    let package = package_of(["2024", "2024"], PLAIN_MAIN, "");
    package.write(
        "lib/Cargo.toml",
        manifest("algo", "2024", "[dependencies]\nold.path = \"../old\""),
    );
    package.write(
        "lib/src/lib.rs",
        "pub fn value() -> usize { old::count!(vec![1, 2]) }",
    );
    package.write("old/Cargo.toml", manifest("old", "2021", ""));
    package.write(
        "old/src/lib.rs",
        "#[macro_export] macro_rules! count { ($e:expr) => { $e.into_iter().count() } }",
    );
    assert_eq!(output_without_warning(&package, "2024"), "2");
    package.edit("lib/src/lib.rs", "2]", "2].into_boxed_slice()");
    let refusal = package.bundle(&["--edition", "2024", "--minify"]).exits(2);
    refusal.says("old/src/lib.rs:1").says("boxed slice");
}

#[test]
#[ignore = "slow"]
fn a_temporary_is_refused_only_if_it_holds_an_owner_that_may_be_counted() {
    let cases = [
        (
            "Rc",
            "Some(a.clone()).is_some()",
            "Rc::strong_count(&a)",
            true,
        ),
        (
            "Arc",
            "(1, a.clone()).0 == 1",
            "Arc::strong_count(&a)",
            true,
        ),
        ("Rc", "Some(a.clone()).is_some()", "*a", false),
        (
            "Rc",
            "a.to_string().is_empty()",
            "Rc::strong_count(&a)",
            false,
        ),
    ];
    check_all(&cases, |&(owner, tail, next, is_refused)| {
        let main = format!(
            "use std::{{rc::*, sync::*}};\nfn main() {{ let a = {owner}::new(1); \
             let pair = ({{ let _k = 0; {tail} }}, {next}); print!(\"{{}}\", pair.1); }}"
        );
        let bundled = Package::binary(&main, "").bundle(&["--edition", "2024"]);
        match is_refused {
            true => drop(bundled.exits(2).says("main.rs:2")),
            false => assert_eq!(output_of(bundled, "2024"), "1"),
        }
    });
}

#[test]
fn an_owner_that_a_destructor_counts_is_refused_unless_it_is_moved_on() {
    let main = "use std::rc::Rc; struct Counter(Rc<u8>);
        impl Drop for Counter { fn drop(&mut self) { print!(\"{}\", Rc::strong_count(&self.0)) } }
        fn has_one() -> bool { let counter = Counter(Rc::new(1)); Some(counter.0.clone()).is_some() }
        fn main() { has_one(); }";
    let package = Package::binary(main, "");
    package
        .bundle(&["--edition", "2024"])
        .exits(2)
        .says("main.rs:3");
    package.edit("src/main.rs", "is_some()", "is_some_and(|it| *it == 1)");
    assert_eq!(output_without_warning(&package, "2024"), "1");
}

const WRITERS: &str = "use std::io::{stdout, BufWriter, Stdout, Write};
fn out() -> BufWriter<Stdout> { BufWriter::new(stdout()) }
#[cfg(MARKER)]
fn main() { let mut first = out(); write!(first, \"1\").unwrap(); write!(out(), \"2\").unwrap() }
#[cfg(not(MARKER))]
fn main() {}";

#[test]
fn code_behind_the_judges_marker_is_checked() {
    let package = Package::binary(&WRITERS.replace("MARKER", "atcoder"), "");
    let text = package.bundle(&["--judge", "atcoder"]).exits(0).stdout;
    assert_eq!(
        Compiled::new(&text, "2024", &["--cfg=atcoder"])
            .run(b"")
            .stdout,
        "12"
    );
    package
        .bundle(&["--edition", "2024"])
        .exits(2)
        .says("main.rs:4")
        .says("cannot check");
}

#[cfg(unix)]
#[test]
fn a_doubt_in_code_for_another_system_is_refused_only_for_a_judge_on_it() {
    let package = Package::binary(&WRITERS.replace("MARKER", "windows"), "");
    let refusal = package.bundle(&["--judge", "codeforces", "--edition", "2024"]);
    refusal.exits(2).says("main.rs:4").says("only the judge");
    package.bundle(&["--judge", "luogu"]).exits(0);
}

#[cfg(unix)]
#[test]
fn a_librarys_calls_into_the_judges_system_are_not_refused() {
    let package = Package::with_library(
        "#[cfg(windows)] pub fn value() -> bool { let out = std::io::stdout(); \
         std::os::windows::io::AsRawHandle::as_raw_handle(&out).is_null() }
         #[cfg(unix)] pub fn value() -> bool { false }",
    );
    package
        .bundle(&["--judge", "codeforces", "--edition", "2024"])
        .exits(0);
}

#[test]
fn the_output_of_an_older_procedural_macro_keeps_its_meaning() {
    let output = "if let Some(x) = NAME.0.clone().as_ref() { print!(\"{}\", x.0) } else { print!(\"else\") } \
        let take = move || NAME.1; drop(take); print!(\"end\");";
    let main = "#[derive(Clone)] struct Noisy(u8);
        impl Drop for Noisy { fn drop(&mut self) { print!(\"-\") } }
        fn main() { let pair = (Some(Noisy(1)), 2); algo::run!(); }";
    let library = format!(
        "#[proc_macro] pub fn run(_: proc_macro::TokenStream) -> proc_macro::TokenStream {{ {:?}.parse().unwrap() }}",
        output.replace("NAME", "pair")
    );
    let package = package_of(["2024", "2018"], main, &library);
    package.write(
        "lib/Cargo.toml",
        manifest("algo", "2018", "[lib]\nproc-macro = true"),
    );
    assert_eq!(output_without_warning(&package, "2024"), "1--end");
}
