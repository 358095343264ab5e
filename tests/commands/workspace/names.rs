//! The names that people type for problems.

use crate::contest::{Contest, HELLO, column};
use crate::listen::extension::{Listener, payload};

fn with_rounds() -> Contest {
    let contest = Contest::empty();
    contest.write("template.rs", HELLO);
    let listener = Listener::start(&contest);
    for (title, url) in [
        ("A - One", "atcoder.jp/contests/abc340/tasks/abc340_a"),
        ("B - Two", "atcoder.jp/contests/abc340/tasks/abc340_b"),
        ("A - Three", "atcoder.jp/contests/abc34/tasks/abc34_a"),
        ("C - Shared", "atcoder.jp/contests/abc34/tasks/arc58_a"),
        ("Z - Frog", "atcoder.jp/contests/dp/tasks/dp_z"),
        ("C1. Easy", "codeforces.com/contest/190/problem/C1"),
        ("D. Hard", "codeforces.com/contest/1900/problem/D"),
        ("Seven", "judge.example/problem.php?id=7"),
        ("Eight", "judge.example/problem.php?id=8"),
    ] {
        listener.import(&payload(title, &format!("https://{url}")));
    }
    contest.run("new 777a 777b").exits(0);
    contest
}

#[test]
fn a_judges_id_a_contest_and_a_url_name_problems() {
    let contest = with_rounds();
    let both = "atcoder-abc340-a atcoder-abc340-b";
    for (typed, meant) in [
        ("abc340_a", "atcoder-abc340-a"),
        ("ABC340A", "atcoder-abc340-a"),
        ("arc58_a", "atcoder-abc34-arc58-a"),
        ("190/C1", "codeforces-190-c1"),
        ("abc340", both),
        ("abc34", "atcoder-abc34-a atcoder-abc34-arc58-a"),
        ("dp", "atcoder-dp-z"),
        ("190", "codeforces-190-c1"),
        ("777", "777a 777b"),
        (
            "https://atcoder.jp/contests/abc340/tasks/abc340_b?lang=en",
            "atcoder-abc340-b",
        ),
        ("https://atcoder.jp/contests/abc340/tasks", both),
        (
            "http://m1.codeforces.com/problemset/problem/1900/d/",
            "codeforces-1900-d",
        ),
        ("https://codeforces.com/contest/190", "codeforces-190-c1"),
        ("https://codeforces.com/contest/777/problem/B", "777b"),
        ("https://judge.example/problem.php?id=8", "eight"),
    ] {
        let finished = contest.run(&format!("status --json {typed}")).exits(0);
        assert_eq!(column(&finished, "problem").join(" "), meant, "{typed}");
    }
}

#[test]
fn an_unknown_name_gets_the_closest_ones() {
    let contest = with_rounds();
    for (typed, reply) in [
        ("acb340_b", "did you mean atcoder-abc340-b"),
        ("sevn", "did you mean seven?"),
        (
            "nothing-like-it",
            "the contest imported last has atcoder-abc340-a, ",
        ),
        (
            "https://codeforces.com/contest/190/problem/C",
            "no problem has the URL",
        ),
        (
            "https://judge.example/problem.php?id=9",
            "no problem has the URL",
        ),
    ] {
        contest.run(&format!("test {typed}")).exits(2).says(reply);
    }
    contest
        .run("submit abc340")
        .exits(2)
        .says("takes one problem");
}
