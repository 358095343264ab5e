//! Compile errors and panics appear at the original file and line.

use crate::contest::{ACTOR, Contest, column};
use support::run;

/// `a` calls `library::probe::half`, which has `body` on line 3 of its file.
fn with_probe(body: &str) -> Contest {
    let contest = Contest::with(
        "fn main() {\n    let number = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();\n    println!(\"{}\", library::probe::half(number));\n}\n",
    );
    contest.write("library/src/lib.rs", "pub mod probe;\n");
    contest.write(
        "library/src/probe.rs",
        format!("/// Halves.\npub fn half(number: u8) -> u8 {{\n    {body}\n}}\n"),
    );
    contest
}

#[test]
fn a_compile_error_is_one_verdict_and_points_at_the_source() {
    let contest = Contest::with("fn main() {\n    let 数: u8 = 1;\n    let _: String = 数;\n}\n");
    for flags in ["", " --minify"] {
        let finished = contest
            .run(&format!("test --json{flags}"))
            .exits(1)
            .says("error[E0308]")
            .says("solutions/a/solution.rs:3:21");
        assert_eq!(finished.stderr.matches("Compiling").count(), 1);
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
#[ignore = "slow"]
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

#[test]
fn a_syntax_error_is_shown_in_rustcs_words() {
    let contest = Contest::empty();
    let faults = [
        ("let n = 1\n    n;\n}", "insert `;`"),
        ("let n = 1；\n}", "Fullwidth Semicolon"),
        ("let\u{a0}n = 1;\n}", "No-Break Space"),
        ("if true {\n}", "unclosed delimiter"),
    ];
    for (body, cause) in faults {
        let source = format!("\u{feff}use library::io::Io;\nfn main() {{\n    {body}\n");
        contest.write("solutions/a/solution.rs", source.replace('\n', "\r\n"));
        contest
            .run("test")
            .exits(1)
            .says(cause)
            .says("3 |     ")
            .never_says("unresolved import")
            .never_says("main.rs");
    }
    contest.run("bundle").exits(2).says("unclosed delimiter");
}

#[test]
fn a_solution_without_main_is_not_blamed_on_the_bundle() {
    Contest::with("")
        .run("test")
        .exits(1)
        .says("no `main` function")
        .never_says("main.rs");
}

#[test]
#[ignore = "slow"]
fn a_comment_that_hides_code_behind_lone_carriage_returns_is_named() {
    for hiding in [
        "// Sums.\rfn main() {}\r",
        "/// Sums.\rfn main() {}\r\n",
        "fn main() {\r    // Sums.\r}\r",
    ] {
        Contest::with(hiding)
            .run("bundle")
            .exits(2)
            .says("solution.rs:1:")
            .says("CR alone");
    }
    for harmless in [
        "fn main() {\r    println!(\"//\");\r}\r",
        "fn main() {}\r// Sums.\r// Twice.\r",
        "fn main() {} /* // */\r",
        "fn main() {}\r/* See a//b\r   for more. */\r",
    ] {
        Contest::with(harmless).run("bundle").exits(0);
    }
}

#[test]
fn a_fault_of_this_machine_is_no_compile_error() {
    let contest = Contest::hello();
    for (flag, cause) in [
        ("-Clinker=absent", "linker `absent`"),
        ("-Cabsent", "codegen option"),
    ] {
        contest.write("judges.toml", format!("odd.flags = ['{flag}']"));
        let finished = contest.run("test --json --judge odd").exits(2).says(cause);
        assert_eq!(finished.stdout, "");
    }
    contest.write(
        "solutions/a/solution.rs",
        "extern \"C\" { fn absent(); }\nfn main() { unsafe { absent() } }",
    );
    contest.run("test").exits(1).prints("CE");
}

#[test]
fn the_bundlers_messages_have_short_paths() {
    let contest = with_probe("number / 2");
    contest.write("judges.toml", "tiny.source-limit = 1");
    let in_problem = |line| {
        run(contest
            .command(line)
            .current_dir(contest.path("solutions/a")))
    };
    in_problem("bundle --why half")
        .exits(0)
        .prints("(../../library/src/probe.rs:2:")
        .prints("(solution.rs:3:");
    in_problem("bundle --judge tiny")
        .exits(2)
        .says("  library::probe\n");
    contest.write("library/src/probe.rs", "mod absent;");
    contest
        .run("bundle")
        .exits(2)
        .says(" library/src/probe.rs:1:");
}
