//! Judge profiles, and what overrides them.

use crate::contest::{ACTOR, Contest, HELLO};

#[test]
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
    contest.run("bundle").exits(0).says("edition 2021");
    for (judge, edition) in [
        ("luogu", 2024),
        ("codeforces", 2021),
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
    contest.settings("judge = 'codeforces'\nedition = 2024");
    contest.run("bundle").says("edition 2024");
    contest.run("bundle --edition 2021").says("edition 2021");
    contest.run("bundle --judge cses").says("edition 2021");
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
