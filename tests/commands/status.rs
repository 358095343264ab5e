//! `status`, through the life of a problem.

use crate::contest::{Contest, HELLO, column};
use support::run;

#[track_caller]
fn is(contest: &Contest, state: &str) {
    // Nothing is compiled.
    let mut status = contest.command("status --json");
    let finished = run(status.env("RUSTC", "absent").env("CARGO", "absent")).exits(0);
    assert_eq!(column(&finished, "state"), [state]);
}

#[test]
fn the_state_follows_tests_edits_and_submissions() {
    let contest = Contest::hello();
    contest.write("judges.toml", "school.submit = ['true']");
    contest.settings("judge = 'school'");
    is(&contest, "new");
    contest.run("test").exits(0);
    is(&contest, "passing");
    contest.run("submit").exits(0).never_says("same");
    is(&contest, "submitted");
    contest.run("test").exits(0);
    is(&contest, "submitted");
    contest
        .run("submit")
        .exits(0)
        .says("same as the last one submitted");

    contest.write("solutions/a/solution.rs", HELLO.replace("hello", "other"));
    is(&contest, "edited");
    contest.run("submit").exits(1);
    is(&contest, "failing");
    contest.write("judges.toml", "school.submit = ['false']");
    contest.run("submit --force").exits(2);
    is(&contest, "failing");
    contest.write("judges.toml", "school.submit = ['true']");
    contest.run("submit --force").exits(0).never_says("same");
    is(&contest, "submitted");

    contest.write("solutions/a/solution.rs", "fn main() { missing() }");
    contest.run("test").exits(1);
    is(&contest, "failing");
}

#[test]
fn rows_come_in_name_order_and_a_damaged_one_does_not_stop_the_others() {
    let contest = Contest::empty();
    assert_eq!(
        contest
            .run("status --json")
            .exits(0)
            .says("no problems")
            .stdout,
        ""
    );
    contest.run("new p10 p9 p8").exits(0);
    contest.write(
        "solutions/p9/problem.toml",
        "title = \"Two\\n\\u001b[2JLines\"",
    );
    contest.write("solutions/p10/problem.toml", "not TOML");
    let rows = "p9   new        Two\u{fffd}\u{fffd}[2JLines\np10  new\n";
    assert_eq!(contest.run("status p10 p9").exits(0).stdout, rows);
    contest.write("solutions/p8/ladder-results.json", "<<<<<<<");
    let finished = contest
        .run("status")
        .exits(2)
        .says("p8/ladder-results.json is damaged");
    assert_eq!(finished.stdout, rows);
    contest.run("status p11").exits(2).says("did you mean p10?");
    Contest::bare()
        .run("status")
        .exits(2)
        .says("cargo ladder init");
}
