//! `listen`, with requests as the extension sends them, and some that it never would.

use crate::contest::{Contest, HELLO, Running};
use serde_json::{Value, json};
use std::fs;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};

struct Listener {
    ladder: Running,
    port: u16,
}

impl Listener {
    fn start(contest: &Contest) -> Self {
        let ladder = contest.start("listen --port 0");
        ladder.wait_for("Competitive Companion", 1);
        let port = ladder
            .log()
            .split([':', ' '])
            .find_map(|word| word.parse().ok())
            .unwrap();
        Self { ladder, port }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap()
    }

    /// Returns once the problem is on disk.
    #[track_caller]
    fn import_over(&self, stream: TcpStream, payload: &Value) {
        let before = self.ladder.log().matches("solution.rs (").count();
        let status = send(
            stream,
            &post(
                "Origin: chrome-extension://abcdef\r\n",
                &payload.to_string(),
            ),
        );
        assert!(
            [200, 202].contains(&status),
            "{status}: {}",
            self.ladder.log()
        );
        self.ladder.wait_for("solution.rs (", before + 1);
    }

    #[track_caller]
    fn import(&self, payload: &Value) {
        self.import_over(self.connect(), payload);
    }
}

fn post(headers: &str, body: &str) -> String {
    format!(
        "POST / HTTP/1.1\r\nHost: localhost\r\n{headers}Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

fn send(mut stream: TcpStream, request: &str) -> u16 {
    stream.write_all(request.as_bytes()).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response.split(' ').nth(1).unwrap().parse().unwrap()
}

fn payload(name: &str, url: &str) -> Value {
    json!({
        "name": name, "group": "Somewhere - Round 1", "url": url, "memoryLimit": 128, "timeLimit": 1500,
        "tests": [{"input": "2\n1 2\n", "output": "3\n"}, {"input": "1\n7\n", "output": "7\n"}],
        "testType": "single", "input": {"type": "stdin"}, "output": {"type": "stdout"},
        "batch": {"id": "lone", "size": 1},
    })
}

fn with(mut payload: Value, changes: &Value) -> Value {
    let fields = payload.as_object_mut().unwrap();
    fields.extend(changes.as_object().unwrap().clone());
    payload
}

fn folders(contest: &Contest) -> Vec<String> {
    let entries = fs::read_dir(contest.path("solutions"))
        .unwrap()
        .flatten()
        .filter(|entry| entry.path().is_dir());
    let mut names: Vec<_> = entries
        .map(|entry| entry.file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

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

#[test]
fn any_title_stays_text_and_inside_solutions() {
    let contest = Contest::empty();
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
    contest.run("test").exits(0).prints("All 6 problems passed");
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
fn every_shape_of_payload_imports_and_compiles() {
    let same = json!({"input": "", "output": "1\n"});
    let shapes = [
        json!({"batch": null, "group": null, "timeLimit": null, "memoryLimit": null}),
        json!({"tests": [same, same, {"input": "1\n", "output": ""}]}),
        json!({"input": {"type": "regex", "pattern": "a.*[.]txt"}, "output": {"type": "file", "fileName": "a.txt"}}),
        json!({"timeLimit": 360_000, "memoryLimit": 0, "testType": "multiNumber"}),
        json!({"group": "Codeforces - Round 1", "interactive": true}),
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
#[ignore = "needs COMPANION_DATA: a folder of JSON files from the extension's own tests"]
fn the_extensions_own_payloads_import_and_compile() {
    let files = fs::read_dir(std::env::var_os("COMPANION_DATA").unwrap()).unwrap();
    let mut payloads = Vec::new();
    for path in files.map(|file| file.unwrap().path()) {
        if path
            .extension()
            .is_some_and(|extension| extension == "json")
        {
            let data: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
            match &data["result"] {
                Value::Array(contest) => payloads.extend_from_slice(contest),
                problem => payloads.push(problem.clone()),
            }
        }
    }
    assert!(!payloads.is_empty());
    all_import_and_compile(&payloads);
}
