//! `listen`, with requests as the extension sends them, and some that it never would.

pub mod extension;
mod identity;

use crate::contest::{Contest, HELLO, column, eventually};
use extension::{Listener, folders, payload, post, send, with};
use serde_json::{Value, json};
use std::fs;
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};

#[test]
fn a_problem_arrives_with_its_samples_judge_and_limits() {
    let contest = Contest::empty();
    Listener::start(&contest).import(&payload(
        "P1001 求和",
        "https://www.luogu.com.cn/problem/P1001?contestId=7",
    ));
    let settings = contest.read("solutions/luogu-p1001/problem.toml");
    for line in [
        "title = \"P1001 求和\"",
        "judge = \"luogu\"",
        "time-limit = 1.5",
        "memory-limit = 128",
    ] {
        assert!(
            settings.lines().any(|written| written == line),
            "{settings}"
        );
    }
    contest
        .run("test p1001")
        .exits(0)
        .prints("AC   1")
        .prints("AC   2");
}

#[test]
fn a_contest_arrives_problem_by_problem() {
    let contest = Contest::empty();
    contest.write("template.rs", HELLO);
    let listener = Listener::start(&contest);
    let extras = [
        json!({"interactive": true}),
        json!({"input": {"type": "file", "fileName": "in.txt"}}),
        json!({"tests": []}),
    ];
    for (letter, extra) in ["a", "b", "c"].into_iter().zip(extras) {
        let mut problem = payload(
            letter,
            &format!("https://atcoder.jp/contests/abc1/tasks/abc1_{letter}"),
        );
        problem["batch"] = json!({"id": "round", "size": 3});
        listener.import(&with(problem, &extra));
    }
    listener.ladder.wait_for("3 of 3", 1);
    assert_eq!(
        folders(&contest),
        ["atcoder-abc1-a", "atcoder-abc1-b", "atcoder-abc1-c"]
    );
    assert_eq!(
        contest.read("solutions/atcoder-abc1-a/samples/2.out"),
        "7\n"
    );
    contest.run("test a").exits(2).says("interactive");
    assert!(
        contest
            .read("solutions/atcoder-abc1-b/problem.toml")
            .contains("input-file = \"in.txt\"")
    );
}

#[test]
fn any_title_stays_text_and_inside_solutions() {
    let contest = Contest::empty();
    contest.write("template.rs", HELLO);
    let listener = Listener::start(&contest);
    let long = "长".repeat(300);
    for (index, name) in [
        "../../up",
        "/root",
        "..",
        "移动金币",
        "x\"\nchecker = \"false",
        &long,
    ]
    .into_iter()
    .enumerate()
    {
        let mut problem = payload(name, &format!("https://judge.example/{index}"));
        problem["output"] = json!({"type": "file", "fileName": "../out"});
        problem["timeLimit"] = json!(0);
        listener.import(&problem);
    }
    assert_eq!(
        folders(&contest),
        [
            "problem",
            "root",
            "up",
            "x-checker-false",
            "移动金币",
            &"长".repeat(48)
        ]
    );
    assert_eq!(
        column(&contest.run("status --json").exits(0), "state"),
        ["new"; 6]
    );
    contest.run("bundle").exits(0);
}

#[test]
fn a_long_title_is_shortened_by_whole_words() {
    let contest = Contest::empty();
    let title = "The Extraordinarily Long Journey of Polycarp Through Berland";
    Listener::start(&contest).import(&payload(title, "https://judge.example/1"));
    assert_eq!(
        folders(&contest),
        ["the-extraordinarily-long-journey-of-polycarp"]
    );
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_kill_at_any_step_leaves_a_whole_problem_or_none() {
    use std::io::Write;
    let problem = payload("A", "https://judge.example/1");
    let whole = Contest::empty();
    Listener::start(&whole).import(&problem);
    for step in 0.. {
        let contest = Contest::empty();
        let log = fs::File::create(contest.path("log")).unwrap();
        let mut listen = contest.command("listen --port 0");
        listen.stdout(std::process::Stdio::null()).stderr(log);
        std::thread::scope(|scope| {
            // The first step prints the port.
            let killer = scope.spawn(|| crate::killing::kill_before_step(listen, step + 1));
            assert!(eventually(|| contest.read("log").contains("Companion")));
            let port = extension::port_in(&contest.read("log"));
            let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port));
            let _ =
                stream.and_then(|mut it| it.write_all(post("", &problem.to_string()).as_bytes()));
            assert!(killer.join().unwrap());
        });
        let has_arrived = contest.path("solutions/a").exists();
        if !has_arrived {
            Listener::start(&contest).import(&problem);
        }
        let mut found = contest.files("solutions");
        found.retain(|path, _| path.contains('/') || !path.starts_with(".ladder-"));
        assert_eq!(found, whole.files("solutions"), "step {step}");
        if has_arrived {
            return assert!(step > 5);
        }
    }
}

#[test]
fn web_pages_oversized_bodies_and_nonsense_are_refused() {
    let contest = Contest::empty();
    let listener = Listener::start(&contest);
    let _stalled = listener.connect();
    let body = payload("A", "https://judge.example/1").to_string();
    let requests = [
        (post("Origin: https://page.example\r\n", &body), 403),
        (post("origin: http://localhost:8000\r\n", &body), 403),
        (post("Origin: null\r\n", &body), 403),
        (
            "POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n".to_owned(),
            413,
        ),
        (post("", &" ".repeat(17 << 20)), 413),
        (
            post(&format!("Cookie: {}\r\n", "x".repeat(100_000)), &body),
            400,
        ),
        (post("", "{\"name\": 1}"), 400),
        ("POST / HTTP/1.1\r\n\r\n".to_owned(), 411),
        ("GET / HTTP/1.1\r\n\r\n".to_owned(), 405),
        ("nonsense\r\n\r\n".to_owned(), 400),
    ];
    for (request, status) in requests {
        assert_eq!(send(listener.connect(), &request), status, "{request:.60}");
    }
    assert!(folders(&contest).is_empty());
    assert!(
        send(
            listener.connect(),
            &post("Origin: moz-extension://1234\r\n", &body)
        ) < 300
    );
    contest
        .run(&format!("listen --port {}", listener.port))
        .exits(2)
        .says("is in use");
    contest.run("listen --port 65536").exits(2).says("--port");
}

#[test]
fn both_loopback_addresses_are_bound_and_no_other() {
    let contest = Contest::empty();
    let listener = Listener::start(&contest);
    if TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok() {
        listener.import_over(
            TcpStream::connect((Ipv6Addr::LOCALHOST, listener.port)).unwrap(),
            &payload("A", "https://judge.example/1"),
        );
    }
    // Linux would refuse this if ladder had bound every address.
    #[cfg(target_os = "linux")]
    TcpListener::bind((Ipv4Addr::new(127, 0, 0, 2), listener.port)).unwrap();
}

#[test]
fn the_extension_is_answered_while_an_import_still_waits() {
    let contest = Contest::empty();
    let listener = Listener::start(&contest);
    let lock = fs::File::open(contest.write("target/ladder.lock", "")).unwrap();
    lock.lock().unwrap();
    let body = payload("A", "https://judge.example/1").to_string();
    assert_eq!(send(listener.connect(), &post("", &body)), 202);
    lock.unlock().unwrap();
    listener.ladder.wait_for("solutions/a/solution.rs", 1);
}

#[test]
fn a_judge_that_numbers_its_problems_in_the_query_gets_titles_as_names() {
    let contest = Contest::empty();
    contest.write("template.rs", HELLO);
    contest.write("judges.toml", "school.hosts = ['judge.example']");
    Listener::start(&contest).import(&payload("Sum", "https://judge.example/problem.php?id=7"));
    assert_eq!(folders(&contest), ["sum"]);
    contest.run("bundle").exits(0).says("for school");
}

/// Each payload has a URL of its own.
fn all_import_and_compile(payloads: &[Value]) {
    let contest = Contest::empty();
    let listener = Listener::start(&contest);
    for problem in payloads {
        listener.import(problem);
        let log = listener.ladder.log();
        let mut imports = log
            .lines()
            .filter_map(|line| line.split_once("solution.rs ("));
        let (folder, _) = imports.next_back().unwrap();
        for (test, number) in problem["tests"].as_array().unwrap().iter().zip(1..) {
            for (key, extension) in [("input", "in"), ("output", "out")] {
                assert_eq!(
                    test[key],
                    contest.read(&format!("{folder}samples/{number}.{extension}"))
                );
            }
        }
    }
    assert_eq!(folders(&contest).len(), payloads.len());
    contest
        .run("bundle --verify")
        .exits(0)
        .never_says("warning");
}

#[test]
#[ignore = "slow"]
fn every_shape_of_payload_imports_and_compiles() {
    let same = json!({"input": "", "output": "1\n"});
    let shapes = [
        json!({"batch": null, "group": null, "timeLimit": null, "memoryLimit": null}),
        json!({"tests": [same, same, {"input": "1\n", "output": ""}]}),
        json!({"input": {"type": "regex", "pattern": "a.*[.]txt"}, "output": {"type": "file", "fileName": "a.txt"}}),
        json!({"timeLimit": 360_000, "memoryLimit": 0, "testType": "multiNumber"}),
        json!({"group": "Codeforces - Round 1", "interactive": true}),
        json!({"group": "Kattis", "interactive": true, "tests": []}),
        json!({"url": null, "languages": {"java": {"mainClass": "Main", "taskClass": "A"}}}),
        json!({"url": "https://codeforces.com/problemset/problem/7/A?locale=en", "name": "A. Я",
               "input": {"type": "file", "fileName": "input.txt"}, "output": {"type": "file", "fileName": "output.txt"}}),
        json!({"url": "https://cses.fi/problemset/task/1", "tests": [{"input": "a  b\n\n", "output": "\n"}]}),
        json!({"url": "https://dmoj.ca/problem/sum", "timeLimit": 1000.5, "memoryLimit": 262.144}),
    ];
    let complete = |(index, shape)| {
        with(
            payload("A", &format!("https://judge.example/{index}")),
            shape,
        )
    };
    all_import_and_compile(&shapes.iter().enumerate().map(complete).collect::<Vec<_>>());
}

#[test]
fn a_title_and_a_url_stay_inside_the_templates_comments() {
    let contest = Contest::empty();
    let comments = "//{{title}}\n/*{{title}}*/ /* {{url}}*/\n// {{name}}: {{url}}\n";
    contest.write("template.rs", format!("{comments}{HELLO}"));
    let listener = Listener::start(&contest);
    let titles = [
        "A. Sum",
        "! */ x /* \u{202e}\ny\r {{url}} /",
        "/*/",
        "*",
        "",
    ];
    for (index, title) in titles.into_iter().enumerate() {
        listener.import(&payload(
            title,
            &format!("https://judge.example/*/{index}/"),
        ));
    }
    let solution = contest.read("solutions/a-sum/solution.rs");
    assert!(solution.starts_with("//A. Sum\n/*A. Sum*/"), "{solution}");
    assert!(
        solution.contains("// a-sum: https://judge.example/*/0/\n"),
        "{solution}"
    );
    contest
        .run("bundle --verify")
        .exits(0)
        .never_says("warning");
}

#[test]
fn open_shows_a_whole_contest_at_once_and_does_not_hold_up_imports() {
    let contest = Contest::empty();
    let editor = contest.script(
        "editor",
        "echo \"$@\" >> opened; while [ -e busy ]; do sleep 0.1; done",
    );
    let busy = contest.write("busy", "");
    let mut command = contest.command("listen --port 0 --open");
    command.env("VISUAL", editor);
    let listener = Listener::of(contest.start_command(command));
    let opened = || fs::read_to_string(contest.path("opened")).unwrap_or_default();
    listener.import(&payload("Lone", "https://judge.example/0"));
    assert!(eventually(|| opened().contains("lone/solution.rs")));
    for name in ["a", "b"] {
        let batch = json!({"batch": {"id": "round", "size": 2}});
        listener.import(&with(
            payload(name, &format!("https://judge.example/{name}")),
            &batch,
        ));
    }
    fs::remove_file(busy).unwrap();
    assert!(eventually(|| opened().contains("b/solution.rs")));
    assert_eq!(opened().lines().count(), 2);
}

#[test]
fn a_short_name_means_the_contest_imported_last() {
    let contest = Contest::empty();
    contest.write("template.rs", "fn main() {}\n");
    let listener = Listener::start(&contest);
    let import = |group: &str, size: usize, title: &str, url: &str| {
        let round = json!({"group": group, "batch": {"id": group, "size": size}});
        listener.import(&with(payload(title, &format!("https://{url}")), &round));
    };
    let round = |number: u32, letters: &[&str]| {
        for letter in letters {
            let url = format!("codeforces.com/contest/{number}/problem/{letter}");
            import(
                &number.to_string(),
                letters.len(),
                &format!("{letter}. Sum"),
                &url,
            );
        }
    };
    let takes = |typed: &str, name: &str| {
        let finished = contest.run(&format!("bundle {typed}")).exits(0);
        finished
            .says(&format!("Taking {name},"))
            .says(&format!("solutions/{name}/main.rs"))
    };
    round(9, &["A", "B", "C"]);
    round(8, &["A", "B"]);
    takes("a", "codeforces-8-a");
    takes("c", "codeforces-9-c").says("not of the contest imported last");
    round(9, &["A", "B", "C"]);
    takes("B", "codeforces-9-b");
    round(7, &["C1", "C2"]);
    contest
        .run("bundle c")
        .exits(2)
        .says("could be codeforces-7-c1, codeforces-7-c2");

    // One by one, and with ids that disagree with the titles.
    import("abc", 1, "C - Sum", "atcoder.jp/contests/abc1/tasks/arc1_a");
    import("abc", 1, "A - Sum", "atcoder.jp/contests/abc1/tasks/abc1_x");
    takes("c", "atcoder-abc1-arc1-a");
    takes("a", "atcoder-abc1-x");
    contest.run("bundle b").exits(2).says("could be");
    contest.run("new a").exits(0);
    contest.run("bundle a").exits(0).says("solutions/a/main.rs");
}

#[test]
fn a_transcript_is_kept_but_never_given_to_the_interactor() {
    let contest = Contest::empty();
    let listener = Listener::start(&contest);
    let problem = with(
        payload("A", "https://judge.example/1"),
        &json!({"interactive": true}),
    );
    listener.import(&problem);
    contest.write("solutions/a/solution.rs", "fn main() {}");
    contest.write("solutions/a/interactor.py", "");
    contest.run("test").exits(2).says("transcript");
    contest.write("secret", "42");
    contest.run("add-case --input secret").exits(0);
    contest.write("solutions/a/samples/2.in", "edited");
    let before = contest.files("solutions");
    listener.import(&problem);
    assert_eq!(contest.files("solutions"), before);
    assert_eq!(before["a/samples/1.in"], "2\n1 2\n");
    assert_eq!(
        column(&contest.run("test --json").exits(0), "case"),
        ["2", "own-1"]
    );
}
