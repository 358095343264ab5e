//! `init`, `new`, and how a command finds its problems.

use crate::contest::{Contest, HELLO, column};
use std::fs;
use std::process::Command;
use support::{Scratch, ladder, repository, run};

#[test]
fn a_new_workspace_has_the_library_and_a_template_that_uses_it() {
    let contest = Contest::empty();
    contest.run("test").exits(2).says("cargo ladder new");
    assert_eq!(
        contest.read("library/src/lib.rs"),
        fs::read_to_string(repository().join("library/src/lib.rs")).unwrap()
    );
    contest.run("new a --judge luogu").exits(0);
    contest
        .judges("", &[("3\n1 2 3", "6", "AC")])
        .never_says("warning");
    contest.run("bundle").says("for luogu");
}

#[test]
fn init_overwrites_nothing() {
    let scratch = Scratch::default();
    scratch.write("Cargo.toml", "mine");
    run(&mut ladder!("init", scratch.root()))
        .exits(2)
        .says("Cargo.toml exists already");
    assert_eq!(fs::read_dir(scratch.root()).unwrap().count(), 1);
    scratch.write("other/template.rs", "mine");
    run(&mut ladder!("init", scratch.path("other"))).exits(0);
    run(&mut ladder!("init", scratch.path("other")))
        .exits(2)
        .says("is a workspace already");
    assert_eq!(
        [
            scratch.read("Cargo.toml"),
            scratch.read("other/template.rs")
        ],
        ["mine"; 2]
    );
}

#[test]
fn any_reasonable_name_becomes_a_cargo_target() {
    let contest = Contest::empty();
    contest.write("template.rs", HELLO);
    let names = [
        "1900a",
        "test",
        "deps",
        "build",
        "library",
        "template",
        "移动金币",
        "黑白棋",
        "A. \"Two\" Words",
        "a-b",
        "a_b",
        "fn",
        "src",
        "gone",
    ];
    run(contest.command("new").args(names)).exits(0);
    fs::remove_dir_all(contest.path("solutions/gone")).unwrap();
    contest.run("new last").exits(0);
    for name in &names[..names.len() - 1] {
        assert_eq!(
            contest.read(&format!("solutions/{name}/solution.rs")),
            HELLO
        );
    }
    assert_eq!(
        contest
            .read("solutions/Cargo.toml")
            .matches("solution.rs")
            .count(),
        names.len()
    );
    contest.run("bundle").exits(0);
    let mut check = Command::new(env!("CARGO"));
    check
        .args(["check", "--offline", "--target-dir", "target"])
        .current_dir(contest.root());
    run(&mut check).exits(0).never_says("warning");
}

#[test]
fn new_keeps_what_exists_and_stays_inside_solutions() {
    let contest = Contest::with("mine");
    contest.run("new a").exits(2).says("exists already");
    assert_eq!(contest.read("solutions/a/solution.rs"), "mine");
    let outside = contest.path("outside");
    for name in [
        "../outside",
        outside.to_str().unwrap(),
        "..",
        ".",
        "",
        "b/c",
        "b\nc",
        "Cargo.toml",
    ] {
        run(contest.command("new").arg(name)).exits(2);
    }
    assert!(!outside.exists());
    assert_eq!(fs::read_dir(contest.path("solutions")).unwrap().count(), 2);
}

#[test]
fn problems_are_chosen_by_name_ending_path_or_current_folder() {
    let contest = Contest::empty();
    for name in ["round-10-a", "round-9-a", "round-9-b"] {
        contest.write(&format!("solutions/{name}/solution.rs"), HELLO);
        contest.write(&format!("solutions/{name}/samples/1.in"), "");
    }
    let chosen = |folder, names: &[&str]| {
        column(
            &run(contest
                .command("test --json")
                .args(names)
                .current_dir(contest.path(folder))),
            "problem",
        )
    };
    assert_eq!(
        chosen("library", &[]),
        ["round-9-a", "round-9-b", "round-10-a"]
    );
    assert_eq!(chosen("solutions/round-9-b/samples", &[]), ["round-9-b"]);
    assert_eq!(
        chosen("", &["B", "solutions/round-9-a/solution.rs", "round-9-b"]),
        ["round-9-b", "round-9-a"]
    );
    contest
        .run("test a")
        .exits(2)
        .says("could be round-9-a, round-10-a");
    assert_eq!(chosen("", &["10a"]), ["round-10-a"]);
    contest.run("test c").exits(2).says("no problem `c`");
    run(ladder!("test").current_dir(Scratch::default().root()))
        .exits(2)
        .says("cargo ladder init");
}

#[test]
fn help_has_examples_and_shells_have_completions() {
    for command in [
        "help",
        "bundle",
        "test",
        "stress",
        "init",
        "new",
        "listen",
        "completions",
    ] {
        let flag = (command != "help").then_some("--help");
        run(ladder!("ladder", command).args(flag))
            .exits(0)
            .prints("Examples:\n");
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        run(&mut ladder!("completions", shell))
            .exits(0)
            .prints("memory-limit");
    }
}
