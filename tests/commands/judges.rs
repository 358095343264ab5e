//! Judge profiles, and what overrides them.

mod portability;

use crate::contest::{ACTOR, Contest, HELLO};
use std::process::Command;
use support::run;

#[test]
#[ignore = "slow"]
fn the_problems_judge_decides_cfgs_variables_and_comparison() {
    let contest = Contest::with(ACTOR);
    contest.settings("judge = 'Codeforces'");
    contest.judges("", &[("judge", "true\nNone", "AC")]);
    contest.judges(
        "--judge luogu",
        &[
            ("judge", "false Some(\"luogu\")", "AC"),
            ("say 1 2", "1\n2", "WA"),
        ],
    );
    contest.settings("url = 'https://open.kattis.com/problems/hello'");
    contest.judges("", &[("say YES no", "yes\nNO", "AC")]);
    contest.settings("judge = 'kattis'\nignore-case = false");
    contest.judges("", &[("say YES", "yes", "WA")]);
}

#[test]
fn the_edition_comes_from_the_flag_the_problem_the_judge_or_the_crates() {
    let contest = Contest::hello();
    contest.run("bundle").exits(0).says("edition 2024");
    for (judge, edition) in [
        ("luogu", 2024),
        ("codeforces", 2024),
        ("atcoder", 2024),
        ("library-checker", 2024),
        ("cses", 2021),
        ("kattis", 2021),
        ("codingame", 2021),
    ] {
        contest
            .run(&format!("bundle --judge {judge}"))
            .exits(0)
            .says(&format!("edition {edition}, for {judge}"));
    }
    contest.settings("judge = 'codeforces'\nedition = 2021");
    contest.run("bundle").says("edition 2021");
    contest.run("bundle --edition 2024").says("edition 2024");
    contest.run("bundle --judge luogu").says("edition 2024");
}

#[test]
fn a_bundle_over_the_limit_is_refused_with_its_largest_parts() {
    let contest = Contest::with(&HELLO.replace("hello", &"金".repeat(40_000)));
    for command in ["bundle", "test"] {
        let refused = contest.run(&format!("{command} --judge luogu")).exits(2);
        refused
            .says("over luogu's limit of 50000")
            .says("solution.rs")
            .says("unconfirmed");
    }
    assert!(!contest.path("solutions/a/main.rs").exists());
    contest
        .run("bundle --judge codingame")
        .exits(0)
        .says("characters");

    contest.write("judges.toml", "[luogu]\nsource-limit = 60_000");
    contest
        .run("bundle --judge luogu")
        .exits(2)
        .says("limit of 60000")
        .never_says("unconfirmed");
    contest.write("judges.toml", "luogu.source-limit = 200_000");
    contest
        .run("bundle --judge luogu")
        .exits(0)
        .says("edition 2024");
}

#[test]
fn a_mistake_in_a_profile_is_named_with_its_line() {
    let contest = Contest::hello();
    for line in [
        "stak = 1",
        "stack = 'big'",
        "source-limit = '64 KB'",
        "rust-version = 'new'",
        "crates = { rand = 8 }",
        "target = 'linux'",
        "memory = 'virtual'",
        "submit = 'submitter {file}'",
        "submit = []",
        "rustc = ''",
    ] {
        contest.write("judges.toml", format!("[luogu]\n{line}"));
        contest
            .run("bundle")
            .exits(2)
            .says("judges.toml:2: ")
            .says(line);
    }
}

#[test]
fn a_crate_that_the_judge_has_is_not_inlined_when_its_version_fits() {
    let contest = Contest::with("fn main() { println!(\"{}\", itoa::Buffer::new().format(42)); }");
    let manifest = contest
        .read("solutions/Cargo.toml")
        .replace("[dependencies]", "[dependencies]\nitoa = \"=1.0.11\"");
    contest.write("solutions/Cargo.toml", manifest);
    contest.write(
        "judges.toml",
        "fits.crates.itoa = '1.0.11'\nolder.crates.itoa = '0.4.8'",
    );
    for (judge, is_inlined) in [("fits", false), ("older", true)] {
        contest.judges(&format!("--judge {judge}"), &[("", "42", "AC")]);
        assert_eq!(
            contest
                .read("solutions/a/main.rs")
                .contains("struct Buffer"),
            is_inlined
        );
    }
}

#[test]
fn a_problems_address_finds_its_judge() {
    let contest = Contest::hello();
    for (address, judge) in [
        ("loj.ac/p/3114", "libreoj"),
        ("contest.yandex.ru/contest/1/problems/A", "yandex"),
        ("basecamp.eolymp.com/en/problems/1", "eolymp"),
        ("onlinejudge.u-aizu.ac.jp/problems/ITP1_1_A", "aoj"),
        ("acm.timus.ru/problem.aspx?num=1000", "timus"),
        ("pjudge.ac/problem/1", "qoj"),
        ("contest.ucup.ac/problem/1", "qoj"),
    ] {
        contest.settings(format!("url = 'https://{address}'"));
        contest
            .run("bundle")
            .exits(0)
            .says(&format!("edition 2021, for {judge}"));
    }
}

#[test]
fn a_bundle_over_the_limit_is_still_compiled_and_run() {
    let contest = Contest::hello();
    contest.write("judges.toml", "tiny.source-limit = 10");
    contest
        .run("test --judge tiny")
        .exits(2)
        .prints("AC")
        .says("limit of 10");
    contest
        .run("run --judge tiny")
        .exits(0)
        .prints("hello")
        .says("limit of 10");
    contest.write("solutions/a/solution.rs", "fn main() { absent() }");
    contest
        .run("test --judge tiny")
        .exits(1)
        .prints("CE")
        .says("E0425");
    assert!(!contest.path("solutions/a/main.rs").exists());
}

#[test]
fn local_builds_drop_the_judges_marker() {
    let contest = Contest::with(
        r#"fn main() {
    let variable = std::env::var("MARK").is_ok();
    println!("{} {} {variable}", cfg!(ladder_local), cfg!(MARK));
}"#,
    );
    contest.write(
        "judges.toml",
        "[marked]\nflags = []\ncfgs = ['MARK']\nenv.MARK = '1'",
    );
    contest.settings("judge = 'marked'");
    contest.judges("", &[("", "false true true", "AC")]);
    contest.judges("--local", &[("", "true false false", "AC")]);
    contest
        .run("run --local")
        .exits(0)
        .prints("true false false");
    // What is copied has to pass as the judge builds it.
    contest
        .run("test --local --copy")
        .exits(1)
        .prints("WA")
        .never_says("clipboard");
}

#[test]
#[ignore = "slow"]
fn the_judges_own_rustc_is_used_if_it_is_here() {
    let contest = Contest::with("fn main() {\n    println!(\"{}\", 4);\n}\n");
    contest.sample("1", "", "4");
    let profiles = "old = { rust-version = '1.60', edition = 2021, flags = [] }\n";
    let refusal = r#"{"message":"too new","code":null,"level":"error","spans":[],"children":[],"rendered":null}"#;
    let old = format!("echo '{refusal}' >&2; exit 1");
    contest.script("old-rustc", &old);
    contest.write(
        "judges.toml",
        format!("{profiles}named.rustc = './old-rustc'\nabsent.rustc = 'absent'"),
    );
    contest
        .run("test --judge named")
        .exits(1)
        .prints("CE")
        .says("too new");
    contest
        .run("test --judge absent")
        .exits(2)
        .says("cannot run absent");

    // Cargo and rustc themselves have to work without rustup's real home.
    let sysroot = run(Command::new("rustc").args(["--print", "sysroot"])).stdout;
    let path = format!("{}/bin:{}", sysroot.trim(), contest.path_variable());
    let with_rustup = |line| {
        let mut command = contest.command(line);
        run(command
            .env("RUSTUP_HOME", contest.path("rustup"))
            .env("PATH", &path)
            .env_remove("RUSTC"))
    };
    contest.script("rustup/toolchains/1.6.0-host/bin/rustc", &old);
    with_rustup("test --judge old").exits(0);
    contest.script("rustup/toolchains/1.60.1-host/bin/rustc", &old);
    with_rustup("test --judge old")
        .exits(1)
        .says("with the judge's rustc")
        .says("`rust-version` in judges.toml")
        .says("too new");
    with_rustup("bundle --verify --judge old")
        .exits(1)
        .says("too new");
}
