//! `archive`, and the Cargo targets of deleted problems.

use crate::contest::{Contest, HELLO};
use std::fs;
use std::process::Command;
use support::run;

const MANIFEST: &str = "solutions/Cargo.toml";

/// With an empty library, which is quick to check.
fn with_problems(names: &str) -> Contest {
    let contest = Contest::empty();
    contest.write("template.rs", HELLO);
    contest.write("library/src/lib.rs", "");
    contest.run(&format!("new {names}")).exits(0);
    contest
}

#[track_caller]
fn cargo_checks(contest: &Contest) {
    let mut check = Command::new(env!("CARGO"));
    check.args(["check", "--offline", "--target-dir=target"]);
    run(check.current_dir(contest.root())).exits(0);
}

#[test]
fn cargo_forgets_an_archived_problem_and_ladder_does_not() {
    let contest = with_problems("abc1_a abc1_b abc2_a");
    let listed = || contest.read(MANIFEST).matches("/solution.rs").count();
    contest.write("solutions/abc1_b/solution.rs", "broken");
    for _ in 0..2 {
        contest
            .run("archive abc1")
            .exits(0)
            .says("Archived 2 problems");
    }
    contest.run("new later").exits(0);
    assert_eq!(listed(), 2);
    cargo_checks(&contest);
    contest.run("run abc1_a").exits(0).prints("hello");
    contest.run("archive abc1_a abc2_a --undo").exits(0);
    assert_eq!(listed(), 3);

    contest.write("lone.rs", HELLO);
    for (line, reason) in [
        ("archive", "<PROBLEM>"),
        ("archive later absent", "no problem `absent`"),
        ("archive later lone.rs", "not a problem of this workspace"),
    ] {
        contest.run(line).exits(2).says(reason);
    }
    assert_eq!(listed(), 3);
}

#[test]
fn the_package_keeps_one_target() {
    let contest = with_problems("a");
    let manifest = "package = { name = 'solutions', edition = '2024' }\n\n[[bin]]\nname = 'a'\npath = 'a/solution.rs'\n";
    contest.write(MANIFEST, manifest);
    contest.run("archive a").exits(0);
    cargo_checks(&contest);
    contest.write(MANIFEST, manifest);
    fs::remove_file(contest.path("template.rs")).unwrap();
    contest.run("archive a").exits(2).says("the last one stays");
}

#[test]
fn any_command_removes_the_targets_of_deleted_problems() {
    let contest = with_problems("kept 0 1 2 3");
    for (name, line) in ["bundle kept", "test absent", "update"].iter().enumerate() {
        fs::remove_dir_all(contest.path(&format!("solutions/{name}"))).unwrap();
        contest.run(line);
        assert!(
            !contest
                .read(MANIFEST)
                .contains(&format!("{name}/solution.rs")),
            "{line}"
        );
    }
    // git leaves a folder that holds an ignored file.
    fs::remove_file(contest.path("solutions/3/solution.rs")).unwrap();
    let manifest = contest.read(MANIFEST);
    contest.run("bundle --check kept").exits(0);
    assert_eq!(contest.read(MANIFEST), manifest);
    contest.run("bundle kept").exits(0);
    cargo_checks(&contest);
}
