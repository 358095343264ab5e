//! Stands in for the browser extension.

use crate::contest::{Contest, Running};
use serde_json::{Value, json};
use std::fs;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};

pub struct Listener {
    pub ladder: Running,
    pub port: u16,
}

impl Listener {
    pub fn start(contest: &Contest) -> Self {
        Self::of(contest.start("listen --port 0"))
    }

    pub fn of(ladder: Running) -> Self {
        ladder.wait_for("Competitive Companion", 1);
        let port = port_in(&ladder.log());
        Self { ladder, port }
    }

    pub fn connect(&self) -> TcpStream {
        TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap()
    }

    /// Returns once the problem is on disk.
    #[track_caller]
    pub fn import_over(&self, stream: TcpStream, payload: &Value) {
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
    pub fn import(&self, payload: &Value) {
        self.import_over(self.connect(), payload);
    }
}

pub fn port_in(log: &str) -> u16 {
    let (_, rest) = log.split_once("localhost:").unwrap();
    rest.split(' ').next().unwrap().parse().unwrap()
}

pub fn post(headers: &str, body: &str) -> String {
    format!(
        "POST / HTTP/1.1\r\nHost: localhost\r\n{headers}Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

pub fn send(mut stream: TcpStream, request: &str) -> u16 {
    stream.write_all(request.as_bytes()).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response.split(' ').nth(1).unwrap().parse().unwrap()
}

pub fn payload(name: &str, url: &str) -> Value {
    json!({
        "name": name, "group": "Somewhere - Round 1", "url": url, "memoryLimit": 128, "timeLimit": 1500,
        "tests": [{"input": "2\n1 2\n", "output": "3\n"}, {"input": "1\n7\n", "output": "7\n"}],
        "testType": "single", "input": {"type": "stdin"}, "output": {"type": "stdout"},
        "batch": {"id": "lone", "size": 1},
    })
}

pub fn with(mut payload: Value, changes: &Value) -> Value {
    let fields = payload.as_object_mut().unwrap();
    fields.extend(changes.as_object().unwrap().clone());
    payload
}

pub fn folders(contest: &Contest) -> Vec<String> {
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
