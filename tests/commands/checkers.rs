//! Checkers and interactors, by both conventions.

use crate::contest::{ACTOR, Contest, column};
use support::run;

/// A checker that ends with the status and the message that the solution prints.
const SAYS_OUTPUT: &str = "read status message < $2; echo \"$message\" >&2; exit $status";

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
#[ignore = "slow"]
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

#[test]
fn the_checker_runs_on_the_file_that_an_interactor_wrote() {
    let contest = Contest::with(ACTOR);
    // Like testlib's a-plus-b pair, it leaves the verdict to the checker.
    let interactor =
        "cat $1; read sum; [ $sum != rude ] || exit 1; [ $sum = mute ] || echo $sum >> $2";
    contest.write("solutions/a/talk.sh", interactor);
    contest.write(
        "solutions/a/check.sh",
        "cmp -s $2 $3 || { echo \"got $(cat $2).\" >&2; exit 1; }",
    );
    contest.settings("interactor = 'sh talk.sh'\nchecker = 'sh check.sh'");
    let cases = [
        ("say 3", "3", "AC"),
        ("say 999", "3", "WA"),
        ("say 3", "3", "AC"),
        ("say mute", "3", "WA"),
        ("say rude", "", "WA"),
    ];
    contest.judges("", &cases).says("got 999.").says("got .");
}

#[test]
fn partial_results_are_read_as_testlib_writes_them() {
    let contest = Contest::with(ACTOR);
    contest.write("solutions/a/check.sh", SAYS_OUTPUT);
    contest.settings("checker = 'sh check.sh'\nfull-marks = 100");
    let cases = [
        ("say 0 partially correct (0) nothing", "", "WA"),
        ("say 3 partially correct (3) little", "", "WA"),
        ("say 90 partially correct (40)", "", "WA"),
        ("say 100 partially correct (100)", "", "AC"),
        ("say 7 points 0", "", "WA"),
        ("say 7 points 0.5 half", "", "WA"),
        ("say 7 points 1.0 all", "", "WA"),
        ("say 7 points 25", "", "WA"),
        ("say 7 points nan", "", "WA"),
        ("say 0 points 0 and 1 are joined", "", "AC"),
    ];
    let points = column(&contest.judges("", &cases), "points");
    assert_eq!(
        points,
        [
            "0", "3", "40", "100", "0", "0.5", "1.0", "25", "null", "null"
        ]
    );
    contest.run("test --case 5").exits(1).prints("0.5 points");
    contest.settings("checker = 'sh check.sh'\nfull-marks = 25");
    contest.judges(
        "",
        &[("say 7 points 25", "", "AC"), ("say 7 points 1", "", "WA")],
    );
}

#[test]
#[ignore = "slow"]
fn a_checker_may_need_no_answer() {
    let contest = Contest::with(ACTOR);
    contest.write("solutions/a/samples/1.in", "say 2");
    contest.write("solutions/a/check.sh", "[ -f $3 ] && [ $(cat $2) -lt 5 ]");
    contest.write("solutions/a/generate.sh", "echo say $2");
    contest.settings("needs-answer = false");
    contest
        .run("test")
        .exits(2)
        .says("`needs-answer = false` needs a checker");
    let programs = "checker = 'sh check.sh'\ngenerator = 'sh generate.sh'";
    contest.settings(programs);
    contest
        .run("test")
        .exits(1)
        .prints("NA")
        .prints("needs-answer = false");
    contest.settings(format!("{programs}\nneeds-answer = false"));
    contest.run("test").exits(0).prints("AC");
    contest.run("stress a --runs 4").exits(0);
    contest.run("stress a --runs 5").exits(1);
    assert_eq!(contest.read("solutions/a/samples/stress-1.in"), "say 5\n");
    contest.run("test").exits(1).prints("WA   stress-1");
}

#[test]
fn a_library_checker_folder_works_as_it_is_and_follows_its_headers() {
    let contest = Contest::with(ACTOR);
    // Rust needs a C compiler anyway, and this checker is C too.
    let compiler = contest.script("cxx", "shift 2; exec cc -x c \"$@\"");
    let test = |line| run(contest.command(line).env("CXX", &compiler));
    let write =
        |name: &str, text| contest.write(&format!("the problems/sample/aplusb/{name}"), text);
    write(
        "info.toml",
        "title = 'A + B'\ntimelimit = 0.25\n[[tests]]\nname = 'example.in'",
    );
    write(
        "checker.cpp",
        "#include \"testlib.h\"\n#include \"params.h\"\nint main() { return A + B; }",
    );
    write("params.h", "#define A 0");
    write("gen/example_00.in", "panic");
    contest.write("the problems/common/testlib.h", "#include \"deep/rule.h\"");
    contest.write("the problems/common/deep/rule.h", "#define B 0");
    contest.settings("samples = '../../the problems/sample/aplusb'");
    test("test").exits(2).says("generate.py");

    write("in/example_00.in", "say 3");
    write("out/example_00.out", "another answer");
    assert_eq!(
        column(&test("test --json").exits(0), "case"),
        ["example_00"]
    );
    test("test").exits(0).never_says("Compiling");
    contest.write("the problems/common/deep/rule.h", "#define B 1");
    write("in/slow_00.in", "spin");
    test("test")
        .exits(1)
        .prints("WA   example_00")
        .prints("over 0.25 s");
    contest.write("the problems/common/deep/rule.h", "#include \"absent.h\"");
    test("test")
        .exits(2)
        .says("cannot build the checker")
        .says("absent.h");
}

#[test]
fn an_imported_transcript_is_never_fed_to_the_interactor() {
    let contest = Contest::with(ACTOR);
    contest.write(
        "solutions/a/talk.sh",
        "cat $1; read reply; [ $reply = yes ]",
    );
    // As the first release imported it.
    contest.sample("1", "<\n=\n", "? 2\n! 1\n");
    let imported =
        "title = 'A'\nurl = 'https://example.org/a'\ninteractive = true\ninteractor = 'sh talk.sh'";
    contest.settings(imported);
    contest
        .run("test")
        .exits(2)
        .says("samples/1.in is an imported transcript");
    contest.write("solutions/a/samples/2.in", "say yes");
    let cases = |status| column(&contest.run("test --json").exits(status), "case");
    assert_eq!(cases(0), ["2"]);
    contest.settings(format!("{imported}\ntranscripts = []"));
    assert_eq!(cases(1), ["1", "2"]);
    assert_eq!(contest.read("solutions/a/samples/1.in"), "<\n=\n");
}

#[test]
fn partial_points_need_a_known_scale() {
    let contest = Contest::with(ACTOR);
    contest.write("solutions/a/check.sh", SAYS_OUTPUT);
    contest.write(
        "judges.toml",
        "unit.full-marks = 1\npercent.full-marks = 100",
    );
    contest.settings("checker = 'sh check.sh'");
    let cases = |[one, hundred, one_percent, all]: [&'static str; 4]| {
        [
            ("say 7 points 1 out of 100", "", one),
            ("say 7 points 100", "", hundred),
            ("say 1 partially correct (1)", "", one_percent),
            ("say 100 partially correct (100)", "", all),
        ]
    };
    contest
        .judges("", &cases(["WA"; 4]))
        .says("If 1 is full marks, set `full-marks`");
    contest
        .judges("--judge unit", &cases(["AC", "WA", "WA", "WA"]))
        .says("If 100 is full marks");
    contest.judges("--judge percent", &cases(["WA", "AC", "WA", "AC"]));
}

#[test]
fn an_interactors_record_is_compared_if_there_is_no_checker() {
    let contest = Contest::with(ACTOR);
    contest.write(
        "solutions/a/talk.sh",
        "cat $1; read reply; echo $reply > $2",
    );
    contest.settings("interactor = 'sh talk.sh'");
    let cases = [
        ("say 5", "5", "AC"),
        ("say 999", "5", "WA"),
        ("exit 0", "5", "WA"),
        ("say 999", "", "AC"),
    ];
    contest
        .judges("", &cases)
        .says("expected `5`, found `999`")
        .says("needs-answer = false");
    contest.settings("interactor = 'sh talk.sh'\nneeds-answer = false");
    contest.judges("", &[("say 999", "5", "AC")]);
}

#[test]
#[ignore = "slow"]
fn cargo_competes_checker_and_extensions_need_no_answers() {
    let package = Contest::bare();
    package.write(
        "Cargo.toml",
        "[package]\nname = 'own'\nversion = '0.1.0'\nedition = '2021'\n\
         metadata.cargo-compete.bin.a = {}\n[workspace]",
    );
    package.write("src/bin/a.rs", ACTOR);
    package.write(
        "testcases/a.yml",
        r#"type: Batch
match:
  Checker:
    cmd: grep -q "^2$(cat "$EXPECTED_OUTPUT")$" "$ACTUAL_OUTPUT"
cases:
  - in: say 2
  - in: say 3
extend:
  - path: ./all
    in: /in/*.txt
    out: /out/*.txt"#,
    );
    for number in 0..300 {
        package.write(
            &format!("testcases/all/in/{number}.txt"),
            format!("say 2{number}"),
        );
        package.write(
            &format!("testcases/all/out/{number}.txt"),
            number.to_string(),
        );
    }
    let finished = package
        .run("test a --json --case case1 --case case2 --case 299")
        .exits(1);
    assert_eq!(column(&finished, "verdict"), ["AC", "WA", "AC"]);
}

#[test]
fn cpp_gets_the_newest_standard_that_works_and_the_flags_in_cxx() {
    let contest = Contest::with(ACTOR);
    // It knows two standards, and its program prints the first argument and the standard.
    let compiler = contest.script(
        "cxx",
        r#"case $3 in -std=c++20|-std=c++17) ;; *) echo "unknown $3" >&2; exit 1;; esac
grep -q "not $3" "$4" && { echo "error in the code" >&2; exit 1; }
printf '#!/bin/sh\necho %s %s >&2; exit 1' "$1" "$3" > "$6"; chmod +x "$6""#,
    );
    contest.sample("1", "say 1", "1");
    let test = |source| {
        contest.write("solutions/a/checker.cpp", source);
        run(contest
            .command("test")
            .env("CXX", format!("{} -DMINE", compiler.display())))
    };
    test("").prints("-DMINE -std=c++20");
    test("not -std=c++20").prints("-DMINE -std=c++17");
    test("not -std=c++20, not -std=c++17")
        .exits(2)
        .says("error in the code");
}
