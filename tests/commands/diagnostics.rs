//! Compile errors and panics appear at the original file and line.

use crate::contest::{ACTOR, Contest, column};

/// `a` calls `library::probe::half`, which has `body` on line 3 of its file.
fn with_probe(body: &str) -> Contest {
    let contest = Contest::with(
        "fn main() {\n    let number = library::io::Io::new().read();\n    println!(\"{}\", library::probe::half(number));\n}\n",
    );
    contest.write(
        "library/src/lib.rs",
        contest.read("library/src/lib.rs") + "pub mod probe;\n",
    );
    contest.write(
        "library/src/probe.rs",
        format!("/// Halves.\npub fn half(number: u8) -> u8 {{\n    {body}\n}}\n"),
    );
    contest
}

#[test]
fn a_compile_error_is_one_verdict_and_points_at_the_source() {
    let contest = Contest::with(
        "fn main() {\n    let 数: u8 = library::io::Io::new().read();\n    let _: String = 数;\n}\n",
    );
    for flags in ["", " --minify"] {
        let finished = contest
            .run(&format!("test --json{flags}"))
            .exits(1)
            .says("error[E0308]")
            .says("solutions/a/solution.rs:3:21");
        assert_eq!(
            column(
                &finished.says("let _: String = 数;").never_says("main.rs"),
                "verdict"
            ),
            ["CE"]
        );
    }
    contest.write("solutions/a/solution.rs", "fn main() {\n    let = 1;\n}\n");
    assert_eq!(
        column(
            &contest.run("test --json").exits(1).says("solution.rs:2"),
            "verdict"
        ),
        ["CE"]
    );
}

#[test]
fn a_compile_error_in_the_library_points_into_the_library() {
    with_probe("number / \"2\"")
        .run("test")
        .exits(1)
        .prints("CE")
        .says("library/src/probe.rs:3:12");
}

#[test]
fn panics_and_backtraces_point_at_the_sources() {
    let contest = with_probe("assert!(number % 2 == 0); number / 2");
    for flags in ["", "--minify"] {
        contest
            .judges(flags, &[("3", "", "RE"), ("4", "2", "AC")])
            .says("panicked at library/src/probe.rs:3:5");
    }
    contest
        .judges("--debug", &[("3", "", "RE")])
        .says("stack backtrace")
        .never_says("/rustc/")
        .says("at solutions/a/solution.rs:3:");
}

#[test]
fn debug_checks_for_overflow() {
    let contest = Contest::with(ACTOR);
    let line = 1 + ACTOR
        .lines()
        .position(|line| line.contains("u8::MAX"))
        .unwrap();
    contest.judges("", &[("overflow", "0", "AC")]);
    contest
        .judges("--debug", &[("overflow", "0", "RE")])
        .says("attempt to add with overflow")
        .says(&format!("solution.rs:{line}:"));
}
