//! `run`, on the user's own input.

use crate::contest::{ACTOR, Contest, HELLO};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use support::{Finished, Scratch, ladder, run, run_with_input};

fn run_on(contest: &Contest, line: &str, input: &str) -> Finished {
    run_with_input(&mut contest.command(line), input.as_bytes())
}

#[test]
fn stdout_is_the_programs_alone() {
    let contest = Contest::with(ACTOR);
    assert_eq!(run_on(&contest, "run", "say 1 2").exits(0).stdout, "1 2");
    assert_eq!(run_on(&contest, "run --input -", "say 3").stdout, "3");
    contest.write("saved.txt", "\u{feff}echo\r\n1\r\n2");
    assert_eq!(
        contest.run("run a --input saved.txt").exits(0).stdout,
        "1\n2\n"
    );
    contest
        .run("run --input absent.txt")
        .exits(2)
        .says("cannot read absent.txt");
    contest.write("solutions/b/solution.rs", "fn main() { absent() }");
    assert_eq!(
        contest
            .run("run b")
            .exits(1)
            .says("b/solution.rs:1:13")
            .stdout,
        ""
    );
    contest.run("run").exits(2).says("run takes one problem");
}

#[test]
fn a_crash_fails_and_points_at_the_source() {
    let contest = Contest::with(ACTOR);
    run_on(&contest, "run", "panic")
        .exits(1)
        .says("panicked at solutions/a/solution.rs:")
        .says("exit status 101");
    run_on(&contest, "run", "abort").exits(1).says("SIGABRT");
    run_on(&contest, "run --debug", "overflow")
        .exits(1)
        .says("stack backtrace")
        .never_says("/rustc/");
}

#[test]
fn it_has_the_judges_stack_and_no_time_limit() {
    let contest = Contest::with(ACTOR);
    contest.settings("time-limit = 0.001");
    run_on(&contest, "run", "recurse 50000")
        .exits(0)
        .prints("50000");
    contest.write("judges.toml", "small.stack = 16");
    run_on(&contest, "run --judge small", "recurse 50000")
        .exits(1)
        .says("overflowed its stack");
}

#[test]
fn an_interactive_solution_is_answered_by_hand() {
    let contest = Contest::with(ACTOR);
    contest.settings("interactive = true");
    let mut command = contest.command("run");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut ladder = command.spawn().unwrap();
    let mut keyboard = ladder.stdin.take().unwrap();
    let mut screen = BufReader::new(ladder.stdout.take().unwrap()).lines();
    for (typed, shown) in [("guess", "50"), ("lower", "25")] {
        writeln!(keyboard, "{typed}").unwrap();
        assert_eq!(screen.next().unwrap().unwrap(), shown);
    }
    writeln!(keyboard, "correct").unwrap();
    assert!(ladder.wait().unwrap().success());
}

#[test]
fn named_files_are_filled_and_printed_away_from_the_users_own() {
    let contest = Contest::with(ACTOR);
    contest.settings("input-file = 'input.txt'\noutput-file = 'output.txt'");
    contest.write("output.txt", "mine");
    assert_eq!(run_on(&contest, "run", "7\n").exits(0).stdout, "7\n");
    run_on(&contest, "run", "write nothing\n").says("did not write output.txt");
    assert_eq!(contest.read("output.txt"), "mine");
}

#[test]
fn a_lone_file_and_a_cargo_target_run_too() {
    let folder = Scratch::default();
    folder.write("a.rs", HELLO);
    folder.write(
        "own/Cargo.toml",
        "[package]\nname = 'own'\nversion = '0.1.0'\nedition = '2024'",
    );
    folder.write("own/src/lib.rs", "");
    folder.write("own/examples/b.rs", HELLO);
    for file in ["a.rs", "own/examples/b.rs"] {
        run(ladder!("run", file).current_dir(folder.root()))
            .exits(0)
            .prints("hello");
    }
}
