//! `problem.toml` as people write it.

use crate::contest::{ACTOR, Contest};
use crate::samples::utf16;

#[test]
fn a_mistake_is_named_with_its_line() {
    let contest = Contest::hello();
    let mistakes = [
        ("time-limt = 1", "unknown setting `time-limt`"),
        ("time_limit = 1", "`time-limit`"),
        ("time-limit = 2000", "number of seconds"),
        ("time-limit = '2s'", "without quotes or a unit"),
        ("time-limit =\u{a0}2", "U+00A0"),
        ("checker = “check.rs”", "typographic quote"),
        ("time-limit = nan", "number of seconds"),
        ("memory-limit = 262144", "number of MB"),
        ("comparison = 'token'", "`tokens`"),
        ("float-tolerance = 6", "such as 1e-6"),
        ("edition = 2018", "2021 or 2024"),
        ("judge = 'luogo'", "unknown judge `luogo`"),
        ("judge = luogu", "quoted"),
        ("checker = \"sh 'x\"", "unclosed quote"),
        ("input-file = '../input.txt'", "plain name"),
        ("needs-answer = 'no'", "boolean"),
        ("scoring = 'high'", "`highest`"),
        ("full-marks = 0", "above 0"),
        ("samples = 3", "expected path"),
        ("transcripts = '1'", "expected a list"),
        ("title = 'again'", "duplicate"),
    ];
    for (line, cause) in mistakes {
        contest.settings(format!("title = 'A'\r\n\r\n{line}\r\n"));
        contest
            .run("test")
            .exits(2)
            .says("solutions/a/problem.toml:3: ")
            .says(cause)
            .says(line);
    }
    contest.settings(b"\ntitle = '\xd2\xc6\xb6\xaf'");
    contest
        .run("bundle")
        .exits(2)
        .says("problem.toml:2: this is not UTF-8");
}

#[test]
#[ignore = "slow"]
fn any_encoding_of_unicode_and_any_line_end_will_do() {
    let contest = Contest::with(ACTOR);
    let text = "title = '金币'\nedition = '2021'\nignore-case = true\n";
    for saved in [
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r").into(),
        utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
    ] {
        contest.settings(saved);
        contest.judges("", &[("say YES", "yes", "AC")]);
    }
}

#[test]
fn bad_flags_are_refused() {
    let contest = Contest::hello();
    for flag in [
        "--time-limit=0",
        "--time-limit=-1",
        "--time-limit=1e99",
        "--memory-limit=0",
        "--edition=2018",
        "--bin=a",
        "--judge=none",
        "--case",
        "--regressions --copy",
    ] {
        contest.run(&format!("test {flag}")).exits(2).says("error");
    }
}

#[test]
fn a_settings_file_under_a_near_name_is_not_passed_over() {
    let contest = Contest::hello();
    contest.write("solutions/a/Problem.toml.txt", "time-limit = 1");
    contest
        .run("test")
        .exits(2)
        .says("Problem.toml.txt is not read: rename it to problem.toml");
}

#[test]
fn samples_names_another_folder_of_cases() {
    let contest = Contest::with(ACTOR);
    contest.sample("own", "say 1", "2");
    contest.write("data/in/big.txt", "say 1");
    contest.write("data/out/big.txt", "1");
    contest.settings("samples = '../../data'");
    contest.run("test").exits(0).prints("AC   big");
    contest
        .run("test --samples solutions/a/samples")
        .exits(1)
        .prints("WA   own");
    contest.settings("samples = 'absent'");
    contest
        .run("test")
        .exits(2)
        .says("solutions/a/absent, which is not a folder");
}

#[test]
fn a_workspace_has_defaults_that_a_problem_outranks() {
    let contest = Contest::with(ACTOR);
    contest.write(
        "problem.toml",
        "debug = true # always\r\nignore-case = true\r\n",
    );
    contest.judges("", &[("overflow", "0", "RE"), ("say yes", "YES", "AC")]);
    contest.settings("debug = false");
    contest.judges("", &[("overflow", "0", "AC"), ("say yes", "YES", "AC")]);

    contest.write("refuse.sh", "exit 1");
    contest.write("problem.toml", "checker = 'sh refuse.sh'");
    contest.judges("", &[("say 1", "1", "WA")]);
    contest.write("solutions/a/checker.rs", "fn main() {}");
    contest.judges("", &[("say 1", "2", "AC")]);
}

#[test]
fn a_problems_url_outranks_the_default_judge_and_edition() {
    let contest = Contest::hello();
    contest.write(
        "judges.toml",
        "usual.flags = []\nold = { hosts = ['old.example'], edition = 2021 }",
    );
    contest.write("problem.toml", "judge = 'usual'\nedition = 2024");
    contest
        .run("bundle")
        .exits(0)
        .says("edition 2024, for usual");
    contest.settings("url = 'https://old.example/1'");
    contest.run("bundle").exits(0).says("edition 2021, for old");
}

#[test]
fn a_mistake_in_the_defaults_names_their_file() {
    let contest = Contest::hello();
    contest.settings("time-limit = 1");
    for (line, cause) in [
        ("debug = 'yes'", "boolean"),
        ("judge = 'luogo'", "unknown judge"),
        ("url = 'https://example.org'", "cannot be a default"),
    ] {
        contest.write("problem.toml", format!("\n{line}"));
        contest
            .run("test")
            .exits(2)
            .says(" problem.toml:2: ")
            .says(cause);
    }
    // Now the file is also that of a lone solution.
    contest.write("lone.rs", "");
    contest.run("test a").exits(0);
}
