//! `submit` through cph-submit. Each test has a port of its own, where no real extension asks.

use crate::contest::{Contest, Running};
use crate::listen::extension::{port_in, send};
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::Command;
use support::run;

const ASKING: &str = "GET /getSubmit HTTP/1.1\r\nHost: localhost:27121\r\ncph-submit: true\r\n\r\n";

fn at(url: &str) -> Contest {
    let contest = Contest::hello();
    let judges =
        ["codeforces", "cses", "atcoder"].map(|it| format!("{it}.submit = 'cph-submit'\n"));
    contest.write("judges.toml", judges.concat());
    contest.settings(format!("url = '{url}'"));
    contest
}

fn submit(contest: &Contest, line: &str, port: &str) -> Command {
    let mut command = contest.command(line);
    command.env("LADDER_CPH_SUBMIT_PORT", port);
    command
}

fn waiting(contest: &Contest, line: &str) -> (Running, impl Fn() -> TcpStream + use<>) {
    let ladder = contest.start_command(submit(contest, line, "0"));
    ladder.wait_for("for cph-submit", 1);
    let port = port_in(&ladder.log());
    (ladder, move || {
        TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap()
    })
}

/// `None` if ladder has nothing, or has ended.
fn job_from(mut stream: TcpStream) -> Option<Value> {
    let mut reply = String::new();
    stream.write_all(ASKING.as_bytes()).ok()?;
    stream.read_to_string(&mut reply).ok()?;
    let job: Value = serde_json::from_str(reply.split_once("\r\n\r\n")?.1).ok()?;
    (job["empty"] == false).then_some(job)
}

#[test]
fn the_extension_gets_the_bundle_once_in_the_language_of_its_edition() {
    for (url, line, name, language) in [
        (
            "https://codeforces.com/contest/9001/problem/A",
            "submit",
            "9001A",
            98,
        ),
        (
            "https://codeforces.com/problemset/problem/9001/B2?locale=en",
            "submit --edition 2021",
            "9001B2",
            75,
        ),
        (
            "https://cses.fi/problemset/task/9001/",
            "submit",
            "9001",
            75,
        ),
    ] {
        let contest = at(url);
        let (mut ladder, connect) = waiting(&contest, line);
        let jobs: Vec<_> = [connect(), connect()]
            .into_iter()
            .filter_map(job_from)
            .collect();
        let source = contest.read("solutions/a/main.rs");
        let job = json!({"empty": false, "url": url, "problemName": name, "sourceCode": source, "languageId": language});
        assert_eq!(jobs, [job]);
        assert!(ladder.child.wait().unwrap().success());
    }
}

#[test]
fn no_other_request_gets_the_source() {
    let contest = at("https://codeforces.com/contest/9001/problem/A");
    let (_ladder, connect) = waiting(&contest, "submit");
    for (right, wrong) in [
        ("cph-submit: true\r\n", ""),
        ("GET", "OPTIONS"),
        ("/getSubmit", "/"),
        ("localhost", "page.example"),
        ("true\r\n", "true\r\nOrigin: https://page.example\r\n"),
    ] {
        assert_eq!(
            send(connect(), &ASKING.replace(right, wrong)),
            403,
            "{wrong}"
        );
    }
    assert!(job_from(connect()).is_some());
}

#[test]
fn a_taken_port_and_another_judge_are_refused() {
    let holder = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = holder.local_addr().unwrap().port().to_string();
    let contest = at("https://codeforces.com/contest/9001/problem/A");
    run(&mut submit(&contest, "submit", &port))
        .exits(2)
        .says(&format!("port {port} is in use"));
    run(&mut submit(&contest, "submit", "x"))
        .exits(2)
        .says("is not a port");
    for (settings, reason) in [
        (
            "url = 'https://atcoder.jp/contests/abc1/tasks/abc1_a'",
            "serves only",
        ),
        (
            "judge = 'codeforces'\nurl = 'https://notcodeforces.com/1/A'",
            "serves only",
        ),
        ("judge = 'codeforces'", "has no `url`"),
    ] {
        contest.settings(settings);
        run(&mut submit(&contest, "submit", &port))
            .exits(2)
            .says(reason);
    }
}

#[test]
#[ignore = "slow"]
fn it_gives_up_when_nothing_asks() {
    let contest = at("https://codeforces.com/contest/9001/problem/A");
    run(&mut submit(&contest, "submit", "0"))
        .exits(2)
        .says("nothing was submitted");
}
