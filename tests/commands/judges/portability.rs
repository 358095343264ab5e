//! What compiles here and not on the judge is `CE`, and the judge's build is not the shell's.

use crate::contest::Contest;
use support::run;

fn contest(judge: &str, solution: &str) -> Contest {
    let contest = Contest::with(solution);
    contest.sample("1", "", "4");
    contest.settings(format!(
        "judge = '{judge}'\nurl = 'https://judge.invalid/a'"
    ));
    let profiles =
        ["old", "codeforces"].map(|it| format!("{it}.submit = ['touch', 'handed-in']\n"));
    let others =
        "old.rust-version = '1.76'\nold.edition = 2021\nold.flags = []\ncodeforces.flags = []";
    contest.write("judges.toml", profiles.concat() + others);
    contest
}

#[track_caller]
fn is_refused(contest: &Contest, words: &[&str]) {
    for command in ["test", "submit --force", "bundle --copy"] {
        let refused = contest.run(command).exits(1).never_says("clipboard");
        assert!(!refused.stdout.contains("AC"), "{}", refused.stdout);
        words.iter().fold(refused, |it, word| it.says(word));
    }
    assert!(!contest.path("handed-in").exists());
}

#[test]
fn a_module_of_std_that_the_judges_system_lacks_is_refused() {
    for import in ["std::os::unix::io::FromRawFd", "std::{os::fd::FromRawFd}"] {
        let source = format!(
            "use std::io::Write;\nuse {import};\nfn main() {{ write!(unsafe {{ std::fs::File::from_raw_fd(1) }}, \"4\").unwrap(); }}"
        );
        let contest = contest("codeforces", &source);
        is_refused(
            &contest,
            &[
                "solution.rs:2",
                "x86_64-pc-windows-msvc",
                "`target` in judges.toml",
            ],
        );
        contest.run("test --judge old").exits(0);
    }
}

#[test]
fn code_for_each_system_behind_its_cfg_is_taken() {
    let source = "#[cfg(unix)] fn number() -> i32 { use std::os::fd::AsRawFd; std::io::stdout().as_raw_fd() }
        #[cfg(windows)] fn number() -> i32 { use std::os::windows::io::AsRawHandle; std::io::stdout().as_raw_handle(); 1 }
        fn main() { println!(\"{}\", number() + 3); }";
    let contest = contest("codeforces", source);
    contest.run("test").exits(0);
    contest.write(
        "solutions/a/solution.rs",
        source.replace("cfg(windows)", "cfg(any())"),
    );
    contest
        .run("test")
        .exits(1)
        .prints("CE")
        .says("cannot find function `number`");
}

#[test]
fn syntax_that_is_newer_than_the_judges_rustc_is_refused() {
    let source = "fn main() {\n    println!(\"{}\", [const { Vec::<u8>::new() }; 4].len());\n}";
    let words = [
        "solution.rs:2:21",
        "came in Rust 1.79",
        "old has rustc 1.76.0",
        "`rust-version` in judges.toml",
        "rustup toolchain install 1.76.0",
    ];
    is_refused(&contest("old", source), &words);
}

#[test]
fn an_item_of_std_that_is_newer_than_the_judges_rustc_is_refused() {
    let contest = contest(
        "old",
        "fn main() {\n    println!(\"{}\", 16u64.isqrt());\n}\n",
    );
    is_refused(
        &contest,
        &["solution.rs:2:26", "1.84.0", "old has rustc 1.76.0"],
    );
    contest.write(
        "judges.toml",
        "old.rust-version = '1.84'\nold.edition = 2021",
    );
    contest.run("test").exits(0).never_says("warning");
}

#[test]
fn unstable_features_are_refused_even_if_this_compiler_allows_them() {
    let source = "#![feature(iter_intersperse)]\nfn main() { println!(\"{}\", (0..1).intersperse(0).count() + 3); }";
    let contest = contest("codeforces", source);
    // So does a nightly compiler, unless it is told not to.
    let nightly = contest.script(
        "nightly",
        "RUSTC_BOOTSTRAP=${RUSTC_BOOTSTRAP:-1} exec rustc \"$@\"",
    );
    let test = || run(contest.command("test").env("RUSTC", &nightly));
    test()
        .exits(1)
        .prints("CE")
        .says("solution.rs:1")
        .says("feature");
    contest.write("judges.toml", "codeforces.rust-version = '1.99.0-nightly'");
    test().exits(0);
}

#[test]
fn the_shells_variables_do_not_reach_the_compiler() {
    let contest = contest(
        "old",
        "fn main() { println!(\"{}\", option_env!(\"LOCAL\").unwrap_or(\"none\")); }",
    );
    run(contest.command("test").env("LOCAL", "4"))
        .exits(1)
        .prints("found `none`");
}

#[test]
fn o_is_the_level_that_it_is_on_the_judge() {
    let contest = Contest::hello();
    contest
        .run("test -v --judge kattis")
        .exits(0)
        .says("-Copt-level=2")
        .never_says("-Copt-level=3");
    contest
        .run("test -v --judge codeforces")
        .exits(0)
        .says("-Copt-level=3");
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_for_ladder_itself_is_no_compile_error() {
    let contest = Contest::hello();
    let mut shell = support::shell(&support::ladder!(), "ulimit -v 500000; cargo test");
    let finished = run(shell.current_dir(contest.root())).exits(2);
    assert!(!finished.stdout.contains("CE"), "{}", finished.stdout);
}
