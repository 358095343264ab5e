//! `--tight` under other settings than the judge's, after edits, and when things go wrong.
//! The cases named `exact-…` in `tests/fixtures/cases` cover what it must keep.

use crate::package::Package;
use support::{Compiled, check_all};

fn package(library: &str, main: &str) -> Package {
    let package = Package::with_library(library);
    package.write("src/main.rs", main);
    package
}

#[track_caller]
fn tight(package: &Package, flags: &[&str]) -> String {
    let bundled = package.bundle(&[&["--tight", "--edition", "2021"], flags].concat());
    bundled.exits(0).never_says("warning").stdout
}

#[track_caller]
fn output(text: &str, flags: &[&str]) -> String {
    Compiled::new(text, "2021", flags).run(b"").exits(0).stdout
}

/// Each method of `Step` prints its name. Only rustc can tell that `Unused`'s never run.
fn steps(names: &str) -> String {
    let methods = |prefix: &str| -> String {
        let method = |name| format!("pub fn {name}(&self) {{ print!(\"{prefix}{name} \"); }}\n");
        names.split(' ').map(method).collect()
    };
    let (used, unused) = (methods(""), methods("dead_"));
    format!("pub struct Step; impl Step {{ {used} }} pub struct Unused; impl Unused {{ {unused} }}")
}

#[test]
#[ignore = "slow"]
fn debug_and_local_builds_reach_no_removed_code() {
    let library = steps("asserted checked unchecked judged local home")
        + "pub const CHECKS: bool = cfg!(debug_assertions);
        pub fn run<T>(_: T) {
            debug_assert!({ Step.asserted(); true });
            if CHECKS { Step.checked() } else { Step.unchecked() }
        }
        pub struct Quiet;
        impl std::fmt::Debug for Quiet {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { f.write_str(\"quiet\") }
        }";
    let main = "use algo::*;
        const AT_HOME: bool = option_env!(\"ONLINE_JUDGE\").is_none();
        fn show(it: impl std::fmt::Debug) {
            #[cfg(ladder_local)]
            print!(\"{it:?} \");
        }
        fn main() {
            run(Unused);
            show(Quiet);
            if cfg!(ONLINE_JUDGE) { Step.judged() } else { Step.local() }
            if AT_HOME { Step.home() }
        }";
    let package = package(&library, main);
    check_all(&["luogu", "codeforces"], |judge| {
        let text = tight(&package, &["--judge", judge]);
        assert!(!text.contains("dead_"), "{text}");
        let release = ["-Cdebug-assertions=off", "--cfg=ONLINE_JUDGE"];
        assert_eq!(output(&text, &release), "unchecked judged home ");
        let local = output(&text, &["--cfg=ladder_local"]);
        assert_eq!(local, "asserted checked quiet local home ");
    });
}

#[test]
fn a_macro_named_like_a_debug_assertion_hides_neither_build() {
    let library = steps("asserted after")
        + "pub fn run<const SOUND: bool>() {
            debug_assert!({ Step.asserted(); true });
            debug_assert!(SOUND);
            Step.after()
        }";
    let main = "macro_rules! debug_assert_eq { () => {} }
        fn main() { debug_assert_eq!(); let _ = algo::Unused; algo::run::<false>() }";
    let text = tight(&package(&library, main), &[]);
    assert!(!text.contains("dead_"), "{text}");
    assert_eq!(output(&text, &["-Cdebug-assertions=off"]), "after ");
    let debugging = text.replace("run::<false>", "run::<true>");
    assert_eq!(output(&debugging, &[]), "asserted after ");
}

#[cfg(target_arch = "x86_64")]
#[test]
#[ignore = "slow"]
fn each_processor_feature_keeps_its_branch() {
    let main = "use algo::*; fn main() {
        let _ = Unused;
        if cfg!(target_feature = \"avx512f\") { Step.widest() }
        else if cfg!(target_feature = \"avx2\") { Step.wide() }
        else { Step.plain() }
    }";
    let text = tight(
        &package(&steps("widest wide plain"), main),
        &["--judge", "kattis"],
    );
    assert!(!text.contains("dead_"), "{text}");
    let with_avx2 = text.replace("target_feature = \"avx2\"", "all()");
    assert_eq!(output(&with_avx2, &[]), "wide ");
}

/// The bundle as another system would see it.
fn with_options_swapped(text: &str, options: [&str; 2]) -> String {
    let [ours, theirs] = options.map(|it| format!("({it})"));
    let swapped = text.split(&ours).map(|part| part.replace(&theirs, &ours));
    swapped.collect::<Vec<_>>().join(&theirs)
}

#[test]
#[ignore = "slow"]
fn code_for_other_systems_keeps_what_it_uses() {
    let (here, there) = if cfg!(windows) {
        ("windows", "unix")
    } else {
        ("unix", "windows")
    };
    let library = steps("narrow wide rare")
        + &format!(
            "pub trait Digit {{ fn show(&self); }}
        impl Digit for u32 {{ fn show(&self) {{ Step.narrow() }} }}
        impl Digit for u64 {{ fn show(&self) {{ Step.wide() }} }}
        #[cfg({here})] pub type Word = u64;
        #[cfg({there})] pub type Word = u32;
        pub fn rarely() {{
            #[cfg(target_os = \"haiku\")]
            Step.rare();
        }}"
        );
    let main = "use algo::*; fn main() { let _ = Unused; Word::MAX.show(); rarely(); }";
    let package = package(&library, main);
    let text = tight(&package, &[]);
    assert_eq!(output(&text, &[]), "wide ");
    let elsewhere = with_options_swapped(&text, [here, there]);
    let elsewhere = elsewhere.replace("target_os = \"haiku\"", "all()");
    assert_eq!(output(&elsewhere, &[]), "narrow rare ");
    assert!(!tight(&package, &["--judge", "kattis"]).contains("haiku"));
}

/// Codeforces runs Windows, whose part of std this machine lacks.
#[cfg(unix)]
#[test]
fn code_that_cannot_be_probed_keeps_what_it_may_use() {
    let library = "pub struct Handle(pub u8);
        impl std::ops::Neg for Handle { type Output = u8; fn neg(self) -> u8 { self.0 + 1 } }
        pub fn open<T: std::ops::Neg<Output = u8>>(handle: T) {
            #[cfg(windows)]
            { use std::os::windows::io::RawHandle; print!(\"{}\", -handle); }
        }";
    let main = "fn main() { algo::open(algo::Handle(1)); }";
    let text = tight(&package(library, main), &["--judge", "codeforces"]);
    let on_windows = text.replace("cfg(windows)", "cfg(unix)");
    let on_windows = on_windows.replace("windows::io::RawHandle", "unix::io::RawFd");
    assert_eq!(output(&on_windows, &[]), "2");
}

/// A judge's std may call `next` where ours calls `fold`.
#[test]
fn an_impl_that_std_calls_keeps_all_its_members() {
    let library = "pub struct Down(pub u32);
        impl Down { fn step(&mut self) -> Option<u32> { self.0 = self.0.checked_sub(1)?; Some(self.0) } }
        impl Iterator for Down {
            type Item = u32;
            fn next(&mut self) -> Option<u32> { self.step() }
            fn fold<B, F: FnMut(B, u32) -> B>(self, start: B, f: F) -> B { (0..self.0).rev().fold(start, f) }
        }";
    let main = "fn main() { print!(\"{}\", algo::Down(4).sum::<u32>()); }";
    let text = tight(&package(library, main), &[]);
    let by_next = text.replace(".sum::<u32>()", ".nth(1).unwrap()");
    assert_eq!(output(&by_next, &[]), "2");
}

/// Each condition is false here. The text in the second place makes it true, as on another machine.
#[test]
#[ignore = "slow"]
fn a_constant_from_outside_the_bundle_decides_nothing() {
    let cases = [
        (
            "const ON: bool = size_of::<std::ffi::c_long>() == 1;",
            "if ON",
            ["== 1", "> 1"],
        ),
        (
            "const ON: bool = usize::BITS == 1;",
            "let on = ON; if on",
            ["== 1", "> 1"],
        ),
        (
            "const ON: bool = std::env::consts::OS.len() == 1;",
            "if ON",
            ["== 1", "> 1"],
        ),
        (
            "const ON: bool = cfg_select! { target_feature = \"avx2\" => true, _ => 2 == 1 };",
            "if ON",
            ["== 1", "> 1"],
        ),
        (
            "const ON: bool = match option_env!(\"ONLINE_JUDGE\") { Some(it) => it.is_empty(), None => 2 == 1 };",
            "if ON",
            ["== 1", "> 1"],
        ),
        (
            "const A: bool = cfg!(a); const B: bool = cfg!(b); const C: bool = cfg!(c);",
            "if A && B && !C",
            ["A && B", "!A && !B"],
        ),
        (
            "",
            "if cfg!(a) && cfg!(b) && !cfg!(c)",
            ["cfg!(a) && cfg!(b)", "true"],
        ),
        ("", "if const { usize::BITS == 1 }", ["== 1", "> 1"]),
        (
            "cfg_select! { windows => {} _ => { const ON: bool = usize::BITS == 1; } }",
            "if ON",
            ["== 1", "> 1"],
        ),
        (
            "",
            "cfg_select! { target_feature = \"avx2\" => { const ON: bool = true; } _ => { const ON: bool = 2 == 1; } } if ON",
            ["== 1", "> 1"],
        ),
    ];
    check_all(&cases, |(constants, condition, [here, there])| {
        let library = steps("wide narrow")
            + &format!(
                "{constants}
                fn step<const WIDE: bool>() {{ if WIDE {{ Step.wide() }} else {{ Step.narrow() }} }}
                pub fn run() {{ {condition} {{ step::<true>() }} else {{ step::<false>() }} }}"
            );
        let main = "use algo::*; fn main() { let _ = Unused; run(); }";
        let text = tight(&package(&library, main), &["--judge", "kattis"]);
        assert_eq!(output(&text, &[]), "narrow ");
        assert_eq!(output(&text.replace(here, there), &[]), "wide ");
    });
}

#[test]
fn a_type_that_cfg_select_chooses_keeps_each_impl() {
    let choice = "cfg_select! { target_feature = \"avx2\" => { type Word = u8; } _ => { type Word = u16; } }";
    check_all(&[(choice, ""), ("", choice)], |(outside, inside)| {
        let library = steps("wide narrow")
            + &format!(
                "trait Go {{ fn go(&self); }}
                impl Go for u8 {{ fn go(&self) {{ Step.wide() }} }}
                impl Go for u16 {{ fn go(&self) {{ Step.narrow() }} }}
                {outside} pub fn run() {{ {inside} Word::default().go() }}"
            );
        let text = tight(&package(&library, "fn main() { algo::run() }"), &[]);
        assert_eq!(output(&text, &[]), "narrow ");
        let there = text.replace("target_feature = \"avx2\"", "all()");
        assert_eq!(output(&there, &[]), "wide ");
    });
}

#[test]
fn a_number_from_std_that_guards_nothing_keeps_nothing() {
    let library = steps("wide narrow")
        + "pub const INF: usize = usize::MAX;
        pub fn step<const WIDE: bool>() { if WIDE { Unused.wide() } else { Step.narrow() } }";
    let main =
        "use algo::*; fn main() { if INF.min(usize::MAX) > size_of::<u8>() { step::<false>() } }";
    let text = tight(&package(&library, main), &[]);
    assert!(!text.contains("dead_"), "{text}");
}

#[test]
fn a_type_of_c_that_differs_on_the_judge_keeps_both_impls() {
    let library = steps("narrow wide")
        + "pub trait Digit { fn show(&self); }
        impl Digit for i32 { fn show(&self) { Step.narrow() } }
        impl Digit for i64 { fn show(&self) { Step.wide() } }";
    let main = "use algo::*; fn main() { std::ffi::c_long::MAX.show(); }";
    let text = tight(&package(&library, main), &["--judge", "codeforces"]);
    assert_eq!(output(&text.replace("c_long", "c_int"), &[]), "narrow ");
}

#[test]
fn a_long_name_of_an_instance_does_not_stop_the_proof() {
    let library = "#[derive(Clone, Copy)] pub struct Reading(pub u32);
        impl From<u32> for Reading { fn from(level: u32) -> Self { Self(level) } }
        impl std::ops::Neg for Reading { type Output = Self; fn neg(self) -> Self { Self(!self.0) } }";
    let main = "fn tally<T>(rows: &[T]) -> usize { rows.len() }
        fn main() { let d = algo::Reading::from(7); let w = (d, d, d, d, d, d, d); print!(\"{}\", tally(&[(w, w, w, w)])); }";
    assert!(!tight(&package(library, main), &[]).contains("Neg"));
}

#[test]
fn an_inherent_constant_that_an_edit_starts_to_use_is_kept() {
    let library = "pub trait Weight { const INF: u64; } pub struct Cost;
        impl Weight for Cost { const INF: u64 = 1; }
        impl Cost { pub const INF: u64 = 2; }";
    let edited = package(library, "");
    for (path, expected) in [("<Cost as Weight>::INF", "1"), ("Cost::INF", "2")] {
        edited.write(
            "src/main.rs",
            format!("use algo::*; fn main() {{ print!(\"{{}}\", {path}); }}"),
        );
        assert_eq!(output(&tight(&edited, &[]), &[]), expected);
    }
}

const SIZES: &str = "pub trait Whole { fn name(&self) -> &'static str; }
    impl Whole for i32 { fn name(&self) -> &'static str { \"signed\" } }
    impl Whole for u64 { fn name(&self) -> &'static str { \"wide\" } }
    pub fn size<T: Whole>(_: T) -> usize { std::mem::size_of::<T>() }";

#[test]
#[ignore = "slow"]
fn an_edit_that_names_nothing_new_may_still_change_the_instances() {
    let main = |size: &str, name: &str| {
        format!("use algo::*; fn main() {{ print!(\"{{}} {{}}\", size({size}), {name}.name()); }}")
    };
    let edited = package(SIZES, "");
    for (size, name, expected) in [
        ("5u64", "5u64", "8 wide"),
        ("6u64", "5u64", "8 wide"),
        ("5", "5u64", "4 wide"),
        ("5", "5i32", "4 signed"),
        ("5u64", "5u64", "8 wide"),
    ] {
        edited.write("src/main.rs", main(size, name));
        let text = tight(&edited, &[]);
        assert_eq!(output(&text, &[]), expected);
        assert_eq!(text, tight(&package(SIZES, &main(size, name)), &[]));
    }
}

#[test]
fn a_solution_that_does_not_compile_is_shaken_by_names() {
    let package = package(SIZES, "fn main() { let _: u8 = algo::size(5u64); }");
    let by_names = package.bundle(&["--edition", "2021"]).exits(0).stdout;
    assert_eq!(tight(&package, &[]), by_names);
}

#[test]
fn why_tells_what_rustc_found() {
    let main = "use algo::*; fn main() { let _ = Unused; Step.go(); if false { Step.stay() } }";
    let package = package(&steps("go stay"), main);
    let bundle = package.path("bundle.rs");
    let why = |item| {
        let arguments = [
            "--tight",
            "--why",
            item,
            "--output",
            bundle.to_str().unwrap(),
        ];
        package.bundle(&arguments).exits(0)
    };
    why("Step::go").prints("is kept\n").prints("main");
    why("Step::stay").prints("is kept without its body");
    why("Unused::go").prints("is left out: rustc never uses it");
}

/// Only on a machine like the judge can all code for other systems go.
#[cfg(all(feature = "thorough", target_os = "linux", target_arch = "x86_64"))]
#[test]
fn the_thread_generator_of_rand_fits_kattis() {
    let main = "use rand::{Rng, seq::SliceRandom};
        fn main() {
            let (mut random, mut order) = (rand::rng(), Vec::from_iter(0..50u32));
            order.shuffle(&mut random);
            print!(\"{} {}\", random.random_range(9..1u64 << 61) >= 9, order.iter().sum::<u32>());
        }";
    let package = Package::binary(main, "[dependencies]\nrand = \"=0.9.2\"");
    let text = package.bundle(&["--judge", "kattis"]).exits(0).stdout;
    assert!(text.len() <= 131_072, "{} bytes", text.len());
    assert_eq!(output(&text, &[]), "true 1225");
}
