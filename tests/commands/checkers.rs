//! Checkers and interactors, by both conventions.

use crate::contest::{ACTOR, Contest, column};
use support::run;

#[test]
fn a_testlib_checker_gets_input_output_and_answer() {
    let contest = Contest::with(ACTOR);
    contest.write(
        "solutions/a/check.sh",
        "echo \"$(cat $1), $(cat $2), $(cat $3)\" >&2; exit $(cat $2)",
    );
    contest.settings("checker = 'sh check.sh'");
    let cases = [
        ("say 0", "x", "AC"),
        ("say 1", "x", "WA"),
        ("say 2", "x", "WA"),
        ("say 3", "x", "FAIL"),
        ("say 42", "x", "FAIL"),
        ("panic", "x", "RE"),
    ];
    contest
        .judges("", &cases)
        .says("say 1, 1, x")
        .says("the checker failed: exit status 3")
        .says("convention = \"kattis\"");
}

#[test]
fn a_kattis_validator_reads_the_output_and_leaves_a_message() {
    let contest = Contest::with(ACTOR);
    contest.write(
        "solutions/a/check.sh",
        "echo \"$(cat $1), $(cat $2), $4\" > \"$3judgemessage.txt\"; exit $(cat)",
    );
    contest.settings("checker = 'sh check.sh'\nconvention = 'kattis'\nchecker-flags = ['strict']");
    contest
        .judges(
            "",
            &[
                ("say 42", "x", "AC"),
                ("say 43", "x", "WA"),
                ("say 0", "x", "FAIL"),
            ],
        )
        .says("say 43, x, strict");
}

#[test]
fn a_rust_checker_can_use_the_library() {
    let contest = Contest::with(ACTOR);
    let checker = "use library::io::Io;
fn main() {
    let read = |index| Io::over(std::fs::File::open(std::env::args().nth(index).unwrap()).unwrap(), std::io::sink()).read::<i64>();
    assert!(read(2) != 0);
    std::process::exit(i32::from(read(2).abs() != read(3)));
}";
    contest.write("solutions/a/checker.rs", checker);
    contest
        .judges(
            "",
            &[
                ("say -5", "5", "AC"),
                ("say 4", "5", "WA"),
                ("say 0", "5", "FAIL"),
            ],
        )
        .says("solutions/a/checker.rs:4:5");
    contest.write("solutions/a/checker.rs", "fn main() { nothing() }");
    contest
        .run("test")
        .exits(2)
        .says("cannot build the checker")
        .says("solutions/a/checker.rs:1:13");
}

#[test]
fn a_python_exception_is_the_checkers_fault_though_its_status_is_1() {
    let contest = Contest::hello();
    let traceback = "Traceback (most recent call last):\n  File \"check.py\", line 1\nValueError";
    contest.write(
        "solutions/a/check.sh",
        format!("echo '{traceback}' >&2; exit 1"),
    );
    contest.settings("checker = 'sh check.sh'");
    contest.judges("", &[("", "", "FAIL")]).says("ValueError");
}

#[test]
fn a_missing_checker_is_named() {
    let contest = Contest::hello();
    contest.settings("checker = './absent'");
    contest.run("test").exits(2).says("cannot run `./absent`");
    for name in ["absent.rs", "absent.cpp", "absent.py"] {
        contest.settings(format!("checker = '{name}'"));
        let cause = format!("cannot read solutions/a/{name}");
        contest.run("test").exits(2).says(&cause);
    }
}

#[test]
fn an_interactor_judges_the_dialogue() {
    let contest = Contest::with(ACTOR);
    contest.write(
        "solutions/a/interactor.rs",
        include_str!("programs/interactor.rs"),
    );
    let cases = [
        ("guess\n25 7", "", "AC"),
        // The solution then panics at the end of its input, but the fault came first.
        ("guess\n1 2", "", "WA"),
        ("exit 0\n1 7", "", "WA"),
        ("panic\n1 7", "", "RE"),
        ("guess\nnonsense", "", "FAIL"),
    ];
    let transcript = ["< guess", "> 50", "< lower", "> 25", "< correct"].join("\n       ");
    contest
        .judges("", &cases)
        .says(&transcript)
        .says("the secret was not found")
        .says("solutions/a/interactor.rs:9");
    contest
        .judges("--time-limit 0.2", &[("sleep\n1 7", "", "TLE")])
        .says("is each query flushed?");
    contest.write("solutions/a/drain.sh", "echo flood; cat > /dev/null");
    contest.settings("interactor = 'sh drain.sh'");
    let flooded = contest.judges("--time-limit 100", &[("", "", "OLE")]);
    // It is stopped for its output, not left to run out of time.
    assert!(column(&flooded, "time_ms")[0].parse::<u32>().unwrap() < 100_000);

    contest.settings("convention = 'kattis'");
    contest.judges("", &cases[..2]);
    std::fs::remove_file(contest.path("solutions/a/samples/0.out")).unwrap();
    assert_eq!(column(&contest.run("test --json"), "verdict"), ["AC", "WA"]);
}

#[test]
fn an_interactive_problem_is_not_judged_by_its_transcripts() {
    let contest = Contest::hello();
    contest.settings("interactive = true");
    contest.run("test").exits(2).says("interactor.rs");
}

#[test]
fn helpers_in_cpp_and_python_are_found_by_name() {
    let contest = Contest::with(ACTOR);
    // Stand-ins for which both languages are sh.
    contest.script("bin/python3", "exec sh \"$@\"");
    let compiler = contest.script("bin/c++", "cp \"$3\" \"$5\"");
    contest.sample("1", "say 0", "x");
    contest.sample("2", "say 1", "1");
    for name in ["checker.py", "checker.cpp"] {
        let checker = contest.script(&format!("solutions/a/{name}"), "exit $(cat $2)");
        let mut test = contest.command("test --json");
        let finished = run(test
            .env("PATH", contest.path_variable())
            .env("CXX", &compiler));
        assert_eq!(column(&finished.exits(1), "verdict"), ["AC", "WA"]);
        std::fs::remove_file(checker).unwrap();
    }
}
