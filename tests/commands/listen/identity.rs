//! Which payloads are one problem, and which are not.

use super::extension::{Listener, folders, payload, with};
use crate::contest::{Contest, HELLO};
use serde_json::{Value, json};
use std::fs;

#[test]
fn importing_again_only_adds_missing_samples() {
    let contest = Contest::empty();
    let listener = Listener::start(&contest);
    let problem = payload("Sum", "https://judge.example/1");
    listener.import(&problem);
    fs::rename(contest.path("solutions/sum"), contest.path("solutions/a")).unwrap();
    let edited = contest
        .read("solutions/a/problem.toml")
        .replace("1.5", "3.0");
    contest.settings(&edited);
    contest.write("solutions/a/solution.rs", HELLO);
    contest.sample("2", "mine", "mine");
    listener.import(&problem);
    assert_eq!(folders(&contest), ["a"]);
    let files = [
        "solution.rs",
        "problem.toml",
        "samples/2.in",
        "samples/3.in",
    ]
    .map(|name| contest.read(&format!("solutions/a/{name}")));
    assert_eq!(files, [HELLO, &edited, "mine", "1\n7\n"]);

    listener.import(&payload("A", "https://judge.example/2"));
    assert_eq!(folders(&contest), ["a", "a-2"]);
}

#[test]
fn two_urls_are_one_problem_if_judge_id_and_title_agree() {
    let contest = Contest::empty();
    let listener = Listener::start(&contest);
    for (title, url) in [
        ("A. String", "codeforces.com/contest/118/problem/A"),
        ("A. String", "codeforces.com/problemset/problem/118/A?x=1"),
        ("A. String", "codeforces.com/contest/119/problem/A"),
        ("No.7 Primes", "yukicoder.me/problems/no/7"),
        ("No.2 Factors", "yukicoder.me/problems/7"),
    ] {
        listener.import(&payload(title, &format!("https://{url}")));
    }
    assert_eq!(
        folders(&contest),
        [
            "codeforces-118-a",
            "codeforces-119-a",
            "yukicoder-7",
            "yukicoder-7-2"
        ]
    );
}

fn problem(title: &str, url: &str, input: &str) -> Value {
    let tests = json!({"tests": [{"input": input, "output": "1\n"}]});
    with(payload(title, url), &tests)
}

/// Imports each twice. The second time must change nothing.
#[track_caller]
fn folders_of(contest: &Contest, payloads: &[Value]) -> Vec<String> {
    let listener = Listener::start(contest);
    payloads.iter().for_each(|it| listener.import(it));
    let before = contest.files("solutions");
    payloads.iter().rev().for_each(|it| listener.import(it));
    assert_eq!(contest.files("solutions"), before);
    folders(contest)
}

#[test]
fn problems_that_share_a_page_get_a_folder_each() {
    let contest = Contest::empty();
    let room = "https://onlinejudge.u-aizu.ac.jp/services/room.html";
    let all = "https://codeforces.com/contest/9/problems";
    let batch = json!({"batch": {"id": "round", "size": 2}});
    let payloads = [
        problem(
            "Hidden",
            "https://vjudge.example/contest/1#problem/A",
            "1\n",
        ),
        problem(
            "Hidden",
            "https://vjudge.example/contest/1#problem/B",
            "1\n",
        ),
        problem("A: Hello", &format!("{room}#Spring/problems/A"), "1\n"),
        problem("A: Hello", &format!("{room}#Winter/problems/A"), "2\n"),
        problem("C1. Coins", all, "1\n"),
        problem("C2. Coins", all, "1\n"),
        problem("No URL", "", "1\n"),
        problem("No URL", "", "2\n"),
        problem("Nor this", "", "1\n"),
        with(problem("Easy", "https://judge.example/team", "1\n"), &batch),
        with(problem("Hard", "https://judge.example/team", "1\n"), &batch),
        problem("Other", "https://judge.example/team", "2\n"),
    ];
    let names = folders_of(&contest, &payloads);
    assert_eq!(
        names.join(" "),
        "aoj-spring-a aoj-winter-a codeforces-9-c1 codeforces-9-c2 easy hard hidden hidden-2 no-url no-url-2 nor-this other"
    );
    for name in names {
        assert_eq!(contest.files(&format!("solutions/{name}/samples")).len(), 2);
    }
}

#[test]
fn one_problem_stays_one_under_another_title_or_anchor() {
    let contest = Contest::empty();
    let payloads = [
        problem("A. Sum", "https://codeforces.com/contest/9/problems", "1\n"),
        problem(
            "A. Sum",
            "https://codeforces.com/contest/9/problem/A",
            "1\n",
        ),
        problem(
            "B. Sum",
            "https://codeforces.com/contest/9/problem/B#input",
            "1\n",
        ),
        problem(
            "B. Сумма",
            "https://codeforces.com/contest/9/problem/B",
            "2\n",
        ),
        problem("Sum", "https://judge.example/1", "1\n"),
        problem("Sum, revised", "https://judge.example/1#output", "1\n"),
    ];
    assert_eq!(
        folders_of(&contest, &payloads),
        ["codeforces-9-a", "codeforces-9-b", "sum"]
    );
}

#[test]
fn folders_of_the_first_release_are_recognized() {
    let contest = Contest::empty();
    // It cut off the fragment, and put a whole contest's samples into the first problem.
    for (name, settings) in [
        (
            "merged",
            "title = \"First\"\nurl = \"https://vjudge.example/contest/1\"",
        ),
        (
            "all",
            "title = \"A. Sum\"\nurl = \"https://codeforces.com/contest/9/problems\"",
        ),
        ("empty", "title = \"No URL\"\nurl = \"\""),
        (
            "faulty",
            "title = \"Typo\"\nurl = \"https://judge.example/1\"\ntime-limit = 2 s",
        ),
    ] {
        contest.write(&format!("solutions/{name}/solution.rs"), HELLO);
        contest.write(&format!("solutions/{name}/problem.toml"), settings);
        for number in ["1", "2"] {
            contest.write(&format!("solutions/{name}/samples/{number}.in"), number);
            contest.write(&format!("solutions/{name}/samples/{number}.out"), "1\n");
        }
    }
    let before = contest.files("solutions");
    let known = [
        problem("First", "https://vjudge.example/contest/1#problem/A", "1\n"),
        problem("A. Sum", "https://codeforces.com/contest/9/problems", "1\n"),
        problem("No URL", "", "1\n"),
        problem("Typo", "https://judge.example/1", "1\n"),
    ];
    folders_of(&contest, &known);
    assert_eq!(contest.files("solutions"), before);
    let lost = [
        problem(
            "Second",
            "https://vjudge.example/contest/1#problem/B",
            "2\n",
        ),
        problem("B. Sum", "https://codeforces.com/contest/9/problems", "2\n"),
    ];
    assert_eq!(
        folders_of(&contest, &lost),
        [
            "all",
            "codeforces-9-b",
            "empty",
            "faulty",
            "merged",
            "second"
        ]
    );
}
