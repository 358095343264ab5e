//! `stress` finds, shrinks and saves a failing input.

use crate::contest::{ACTOR, Contest, HELLO};
use std::fs;
use support::{Scratch, copy_folder, repository, run};

#[test]
#[ignore = "slow"]
fn the_coin_game_agrees_with_a_game_search() {
    let contest = Contest::empty();
    copy_folder(
        &repository().join("solutions/luogu-p5363"),
        &contest.path("solutions/coins"),
    );
    contest
        .run("stress coins --runs 150")
        .exits(0)
        .prints("No difference in 150 inputs");
}

#[test]
#[ignore = "slow"]
fn a_mismatch_is_shrunk_and_saved_as_a_sample() {
    let contest = Contest::with(ACTOR);
    // The solution echoes SIZE letters; the brute force disagrees from five on.
    contest.write("solutions/a/generate.sh", "printf \"say %0$2d\\n\" 0");
    contest.write(
        "solutions/a/slow.sh",
        "read _ word; [ ${#word} -lt 5 ] && echo $word || echo other",
    );
    contest.settings("generator = 'sh generate.sh'\nbrute-force = 'sh slow.sh'");
    contest
        .run("stress a --runs 30 --max-size 4")
        .exits(0)
        .prints("30 inputs, 4 of them distinct");
    for _ in 0..2 {
        contest
            .run("stress a --seed 17")
            .exits(1)
            .says("WA at seed 17, size 17")
            .prints("solutions/a/samples/stress-1.in");
    }
    assert_eq!(
        contest.read("solutions/a/samples/stress-1.in"),
        "say 00000\n"
    );
    assert_eq!(contest.read("solutions/a/samples/stress-1.out"), "other\n");
    assert_eq!(
        fs::read_dir(contest.path("solutions/a/samples"))
            .unwrap()
            .count(),
        2
    );
    contest.run("test").exits(1).prints("WA   stress-1");
}

#[test]
#[ignore = "slow"]
fn a_crash_is_a_find_but_a_failing_helper_is_an_error() {
    let contest = Contest::with(ACTOR);
    contest
        .run("stress a")
        .exits(2)
        .says("no generator: write solutions/a/generator.rs");
    contest
        .run("stress a --generator true")
        .exits(2)
        .says("no brute force");
    contest
        .run("stress a --generator false --brute-force true")
        .exits(2)
        .says("seed 1, size 1: the generator failed");
    contest
        .run("stress a --generator echo --brute-force false")
        .exits(2)
        .says("the brute force failed");
    assert!(!contest.path("solutions/a/samples").exists());
    run(contest
        .command("stress a --brute-force true --generator")
        .arg("sh -c 'echo panic'"))
    .exits(1)
    .prints("RE");
    assert_eq!(contest.read("solutions/a/samples/stress-1.in"), "panic\n");
}

#[test]
fn an_interactor_stands_in_for_the_brute_force() {
    let contest = Contest::with(ACTOR);
    contest.write(
        "solutions/a/interactor.rs",
        include_str!("programs/interactor.rs"),
    );
    contest.write("generate.sh", "echo guess; echo $2 7");
    run(contest
        .command("stress a --runs 20 --generator")
        .arg("sh generate.sh"))
    .exits(0);
}

#[test]
#[ignore = "slow"]
fn a_find_that_is_a_sample_already_gains_an_answer_but_never_loses_one() {
    let contest = Contest::hello();
    contest.write("solutions/a/samples/mine.in", "1 1\n");
    let stress = || {
        let line = "stress a --runs 1 --generator echo --brute-force cat";
        contest.run(line).exits(1).prints("samples/mine.in")
    };
    stress().never_says("warning");
    assert_eq!(contest.read("solutions/a/samples/mine.out"), "1 1\n");
    contest.write("solutions/a/samples/mine.out", "mine");
    stress().says("mine.out is kept, but the new answer to that input differs");
    assert_eq!(contest.read("solutions/a/samples/mine.out"), "mine");
}

#[test]
#[ignore = "slow"]
fn a_hack_is_an_input_that_breaks_another_program() {
    let contest = Contest::with(ACTOR);
    contest.write("solutions/a/generate.sh", "echo say $2");
    contest.settings("generator = 'sh generate.sh'\nbrute-force = 'false'");
    let hack = |flags: &str, rival: &str| {
        run(contest
            .command(&format!("stress a {flags} --against"))
            .arg(rival))
    };
    contest.write(
        "theirs.sh",
        "read _ size; [ $size -lt 3 ] && echo $size || echo 0",
    );
    hack("--runs 2", "sh theirs.sh")
        .exits(0)
        .prints("No difference");
    for _ in 0..2 {
        hack("--runs 3", "sh theirs.sh")
            .exits(1)
            .prints("expected `3`, found `0`")
            .prints("hacks/1.txt");
    }
    assert_eq!(contest.read("solutions/a/hacks/1.txt"), "say 3\n");
    contest.write("theirs.rs", "fn main() {\n    panic!()\n}");
    hack("--runs 1", "theirs.rs")
        .exits(1)
        .prints("RE")
        .says("theirs.rs:2")
        .prints("hacks/2.txt");
    hack("--runs 1 --time-limit 0.1", "sh -c 'while :; do :; done'")
        .exits(1)
        .prints("TLE");
    hack("--runs 1", "absent.cpp")
        .exits(2)
        .says("cannot read absent.cpp");
    hack("--brute-force true", "true").exits(2);
    hack("--generator echo", "true")
        .exits(2)
        .says("your own solution failed");
    assert!(!contest.path("solutions/a/samples").exists());
}

#[test]
#[ignore = "slow"]
fn a_lone_file_is_stressed_with_the_programs_beside_it() {
    let contest = Contest::empty();
    let folder = Scratch::default();
    folder.write("a.rs", HELLO);
    folder.write("gen.rs", HELLO);
    let mut stress = contest.command("stress a.rs --runs 1 --brute-force");
    run(stress.arg("echo bye").current_dir(folder.root()))
        .exits(1)
        .prints("Saved as");
    run(contest.command("test a.rs").current_dir(folder.root()))
        .exits(1)
        .prints("expected `bye`");
}
