//! `test --watch` sees each kind of edit.

use crate::contest::{Contest, HELLO};
use std::fs;

#[test]
#[ignore = "slow"]
fn solution_library_samples_and_settings_are_watched() {
    let contest = Contest::with("fn main() { broken");
    contest.sample("1", "", "one");
    contest.write("library/src/lib.rs", "pub const WORD: &str = \"one\";");
    let ladder = contest.start("test a --watch");
    ladder.wait_for("CE", 1);

    // As editors save: by renaming.
    let save = |relative, text: &str| {
        fs::rename(contest.write("draft", text), contest.path(relative)).unwrap()
    };
    save(
        "solutions/a/solution.rs",
        "fn main() { println!(\"{}\", library::WORD); }",
    );
    ladder.wait_for("AC", 1);
    save("library/src/lib.rs", "pub const WORD: &str = \"two\";");
    ladder.wait_for("expected `one`, found `two`", 1);
    save("solutions/a/samples/1.out", "TWO");
    ladder.wait_for("expected `TWO`, found `two`", 1);
    save("solutions/a/problem.toml", "ignore-case = true");
    ladder.wait_for("AC", 2);
    save("problem.toml", "checker = 'false'");
    ladder.wait_for("WA", 3);
}

#[test]
fn only_a_problem_that_changed_is_run_again() {
    let contest = Contest::hello();
    contest.write("solutions/b/solution.rs", HELLO);
    contest.write("solutions/b/samples/1.in", "");
    let ladder = contest.start("test --watch --json");
    ladder.wait_for("Watching", 1);
    // Neither this litter nor the main.rs that ladder wrote is a change.
    contest.write("solutions/a/.solution.rs.swp", "");
    contest.write("solutions/a/log.txt", "");
    // Events come in order, so a run of `a` would come before this one of `b`.
    contest.write("solutions/b/samples/1.out", "hello");
    ladder.wait_for(r#""b","case":"1","verdict":"AC""#, 1);
    let log = ladder.log();
    assert_eq!(log.matches(r#""problem":"a""#).count(), 1, "{log}");
}

#[test]
fn the_first_compile_error_stays_on_the_screen() {
    let calls: String = (0..20)
        .map(|number| format!("absent_{number}();\n"))
        .collect();
    let contest = Contest::with(&format!("fn main() {{\n{calls}}}"));
    let ladder = contest.start("test a --watch");
    ladder.wait_for("Watching", 1);
    let log = ladder.log();
    assert!(
        log.lines().count() <= 24 && log.contains("absent_0"),
        "{log}"
    );
    contest.run("test").exits(1).says("absent_4");
}
