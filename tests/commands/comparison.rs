//! The built-in comparisons, and how a difference is shown.

use crate::contest::{ACTOR, Contest};

#[test]
fn lines_ignore_only_what_cannot_be_seen() {
    let cases = [
        (r"say 1 2  \n3\t", "1 2\n3\\t\n", "AC"),
        (r"say 1\n\n \n", "1", "AC"),
        (r"say 1\r\n2\r\n", "1 \n2\n\n", "AC"),
        ("say \u{feff}1", "1\r\n", "AC"),
        ("say 1", "\u{feff}1\n", "AC"),
        ("say", "\n", "AC"),
        (r"say 1\n2", "1 2", "WA"),
        ("say 1  2", "1 2", "WA"),
        (r"say \n1", "1", "WA"),
        ("say yes", "Yes", "WA"),
        ("say 1.0", "1", "WA"),
        ("say", "1", "WA"),
        (r"say 1\n2", "1", "WA"),
    ];
    let finished = Contest::with(ACTOR)
        .judges("", &cases)
        .says("line 1: the spacing differs");
    let finished = finished
        .says("line 1, token 2: expected `2`, found the end of the line")
        .says("expected `1`, found an empty line");
    finished
        .says("line 1: expected `1`, found the end of the output")
        .says("line 2: expected the end of the output, found `2`");
}

#[test]
fn tokens_case_and_tolerance_are_settings() {
    let contest = Contest::with(ACTOR);
    contest.settings("comparison = 'tokens'");
    contest.judges(
        "",
        &[
            (r"say  1\n\n2", "1 2", "AC"),
            ("say 12", "1 2", "WA"),
            ("say 1 2 3", "1 2", "WA"),
            ("say yes", "Yes", "WA"),
        ],
    );
    contest.settings("ignore-case = true");
    contest.judges("", &[("say yEs", "Yes", "AC"), (r"say a\nb", "A B", "WA")]);
    contest.settings("float-tolerance = 1e-6");
    let cases = [
        ("say 0.3333338", "0.333333", "AC"),
        (r"say 1000000.9\nx", "1e6 x", "AC"),
        ("say -0.0", "0", "AC"),
        ("say 0.333335", "0.333333", "WA"),
        ("say 1000002", "1000000", "WA"),
        ("say NaN", "1", "WA"),
        ("say inf", "1e308", "WA"),
        ("say 1 y", "1 x", "WA"),
    ];
    contest.judges("", &cases);
}

#[test]
fn the_first_difference_is_shown_in_context_however_long_the_output() {
    let contest = Contest::with(ACTOR);
    let numbers: Vec<_> = (1..=100_000).map(|number| number.to_string()).collect();
    contest.sample("lines", "count 77777", numbers.join("\n"));
    contest.sample(
        "row",
        format!("echo\n{}", numbers.join(" ").replace(" 54321 ", " -1 ")),
        numbers.join(" "),
    );
    let finished = contest
        .run("test --time-limit 20")
        .exits(1)
        .prints("line 77777: expected `77777`, found `77778`");
    let finished = finished
        .prints(" 77776 | 77776\n")
        .prints("expected 77777 | 77777\n")
        .prints(" 77777 | 77778\n");
    let finished = finished
        .prints("line 1, token 54321: expected `54321`, found `-1`")
        .prints("54320 -1 54322");
    assert!(finished.stdout.len() < 3000, "{}", finished.stdout);
}

#[test]
fn only_the_first_failures_are_shown_in_full() {
    let contest = Contest::with(ACTOR);
    (0..6).for_each(|name| contest.sample(&name.to_string(), "say 1", "2"));
    let stdout = contest
        .run("test")
        .exits(1)
        .prints("6 of 6 cases failed")
        .stdout;
    assert_eq!(
        ["expected `2`", "input:"].map(|text| stdout.matches(text).count()),
        [6, 3]
    );
}

#[test]
fn a_wrong_answer_says_how_many_lines_differ() {
    let contest = Contest::with(ACTOR);
    let numbers = |first: u32| {
        (first..first + 300)
            .map(|number| format!("{number}\n"))
            .collect::<String>()
    };
    let cases = [
        (&*format!("echo\n{}", numbers(1)), &*numbers(1001), "WA"),
        (r"say 1\n0\n3", "1\n2\n3", "WA"),
        (r"say 0\n2", "1\n2\n3\n4", "WA"),
    ];
    contest
        .judges("", &cases)
        .says("; 300 lines differ, of 300")
        .says("; 1 line differs, of 3")
        .says("; 3 lines differ: the output has 2, the answer 4");
    contest.settings("comparison = 'tokens'");
    let cases = [
        (r"say 1  2\n0\n0", "1 2\n3\n4", "WA"),
        (r"say 1\n0\n3", "1 2 3", "WA"),
    ];
    contest
        .judges("", &cases)
        .says("; 2 lines differ, of 3")
        .says("; 1 line differs: the output has 3");
}

#[test]
#[ignore = "slow"]
fn dmoj_ignores_runs_of_spaces_and_blank_lines_but_not_line_breaks() {
    let contest = Contest::with(ACTOR);
    // With these flags the program is the one that other tests have compiled.
    contest.write(
        "judges.toml",
        "dmoj = { flags = ['-O'], edition = 2024, rust-version = '1.95' }",
    );
    let cases = [
        (r"say  1   2\n\n3", "1 2\n3", "AC"),
        (r"say 1 2 3", "1 2\n3", "WA"),
        (r"say 1\n\n3", "1\n2", "WA"),
    ];
    contest
        .judges("--judge dmoj", &cases)
        .says("line 3: expected `2`, found `3`");
}

#[test]
fn a_near_miss_names_the_setting_and_flags_act_as_settings() {
    let contest = Contest::with(ACTOR);
    for (input, answer) in [
        ("say 0.5", "0.7"),
        ("say 1000000001", "1000000000"),
        ("say 0.5  1", "0.5 1"),
        ("say no", "YES"),
    ] {
        contest
            .judges("", &[(input, answer, "WA")])
            .never_says("Only the");
    }
    let cases = |[floats, letters]: [&'static str; 2]| {
        [
            ("say 0.3333333", "0.333333333", floats),
            ("say Yes", "YES", letters),
        ]
    };
    contest
        .judges("", &cases(["WA", "WA"]))
        .says("by at most 1e-7. If the problem allows that, pass --float-tolerance")
        .says("`ignore-case = true`");
    contest
        .judges("--float-tolerance 1e-9", &cases(["WA", "WA"]))
        .never_says("--float-tolerance");
    contest.judges("--float-tolerance 1e-6", &cases(["AC", "WA"]));
    contest.judges("--ignore-case", &cases(["WA", "AC"]));

    contest.write("judges.toml", "mock.submit = ['true']");
    contest.settings(
        "judge = 'mock'\ngenerator = 'sh -c \"echo say Yes 0.51\"'\nbrute-force = 'echo YES 0.5'",
    );
    for command in ["submit a", "stress a --runs 2"] {
        contest
            .run(&format!("{command} --float-tolerance 0.1 --ignore-case"))
            .exits(0);
        contest
            .run(&format!("{command} --float-tolerance 2"))
            .exits(2)
            .says("such as 1e-6");
    }
    contest.run("submit a --ignore-case").exits(1);
}
