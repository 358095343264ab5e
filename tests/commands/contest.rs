//! A fresh workspace to test in.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::os::fd::FromRawFd;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::ptr::null_mut;
use std::time::{Duration, Instant};
use support::{Finished, Scratch, ladder, repository, run};

pub const ACTOR: &str = include_str!("programs/actor.rs");
pub const HELLO: &str = "fn main() {\n    println!(\"hello\");\n}\n";

pub struct Contest(Scratch);

impl std::ops::Deref for Contest {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.0
    }
}

impl Contest {
    pub fn empty() -> Self {
        let scratch = Scratch::default();
        run(&mut ladder!("init", scratch.root())).exits(0);
        Self(scratch)
    }

    /// A folder that is no workspace.
    pub fn bare() -> Self {
        Self(Scratch::default())
    }

    /// As a release made it, with a contestant's problems and a module of their own.
    pub fn released(format: usize) -> Self {
        let contest = Self::bare();
        let archive = repository().join(format!("tests/fixtures/released/format-{format}.tar.gz"));
        let mut tar = Command::new("tar");
        tar.args(["--strip-components=1", "-xzf"]).arg(archive);
        run(tar.current_dir(contest.root())).exits(0);
        contest
    }

    /// The texts of all files under a folder, by their paths in it.
    pub fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let root = self.path(folder);
        let (mut files, mut pending) = (BTreeMap::new(), vec![root.clone()]);
        while let Some(path) = pending.pop() {
            match fs::read_dir(&path) {
                Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
                Err(_) => {
                    let name = path.strip_prefix(&root).unwrap().display().to_string();
                    let bytes = fs::read(path).unwrap();
                    files.insert(name, String::from_utf8_lossy(&bytes).into());
                }
            }
        }
        files
    }

    /// With one problem, `a`.
    pub fn with(solution: &str) -> Self {
        let contest = Self::empty();
        contest.write("solutions/a/solution.rs", solution);
        contest
    }

    /// With `a` printing `hello`, as its sample expects.
    pub fn hello() -> Self {
        let contest = Self::with(HELLO);
        contest.sample("1", "", "hello\n");
        contest
    }

    pub fn settings(&self, text: impl AsRef<[u8]>) {
        self.write("solutions/a/problem.toml", text);
    }

    pub fn sample(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) {
        self.write(&format!("solutions/a/samples/{name}.in"), input);
        self.write(&format!("solutions/a/samples/{name}.out"), answer);
    }

    /// Written by a child: a file that we have open when another test forks cannot be run for a while.
    pub fn script(&self, relative: &str, body: &str) -> PathBuf {
        let path = self.write(&format!("{relative}.text"), format!("#!/bin/sh\n{body}\n"));
        let script = self.path(relative);
        run(Command::new("install").arg(path).arg(&script)).exits(0);
        script
    }

    /// `PATH`, with `bin` first for stand-ins.
    pub fn path_variable(&self) -> String {
        let others = std::env::var("PATH").unwrap();
        format!("{}:{others}", self.path("bin").display())
    }

    /// `line` is split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = ladder!();
        command.args(line.split(' ')).current_dir(self.root());
        command
    }

    pub fn run(&self, line: &str) -> Finished {
        run(&mut self.command(line))
    }

    /// Runs a command whose stdin is a terminal, on which `keys` are typed.
    pub fn typed_into(&self, line: &str, keys: &str) -> Finished {
        let (mut keyboard, mut terminal) = (0, 0);
        // SAFETY: openpty may be given null for all but the two descriptors, which are then ours.
        let (mut keyboard, terminal) = unsafe {
            let status = libc::openpty(
                &mut keyboard,
                &mut terminal,
                null_mut(),
                null_mut(),
                null_mut(),
            );
            assert_eq!(status, 0);
            (File::from_raw_fd(keyboard), File::from_raw_fd(terminal))
        };
        keyboard.write_all(keys.as_bytes()).unwrap();
        let output = self.command(line).stdin(terminal).output().unwrap();
        Finished {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Makes `(input, answer, verdict)` the only samples of `a`, and checks their verdicts and the exit status.
    #[track_caller]
    pub fn judges(&self, flags: &str, cases: &[(&str, &str, &str)]) -> Finished {
        let _ = fs::remove_dir_all(self.path("solutions/a/samples"));
        for (index, (input, answer, _)) in cases.iter().enumerate() {
            self.sample(&index.to_string(), input, answer);
        }
        let wanted: Vec<_> = cases.iter().map(|case| case.2).collect();
        let finished = self.run(format!("test a --json {flags}").trim());
        let holds = column(&finished, "verdict") == wanted;
        let status = i32::from(wanted.iter().any(|&verdict| verdict != "AC"));
        finished.expect(holds, &format!("{wanted:?}")).exits(status)
    }

    /// Starts a command that goes on until it is dropped.
    pub fn start(&self, line: &str) -> Running {
        self.start_command(self.command(line))
    }

    pub fn start_command(&self, mut command: Command) -> Running {
        let log = tempfile::NamedTempFile::new().unwrap();
        let open = || File::options().append(true).open(log.path()).unwrap();
        fs::create_dir_all(self.path("tmp")).unwrap();
        command.env("TMPDIR", self.path("tmp"));
        let child = command
            .stdin(Stdio::null())
            .stdout(open())
            .stderr(open())
            .spawn()
            .unwrap();
        Running { child, log }
    }
}

/// One field of each line that `--json` printed.
pub fn column(finished: &Finished, field: &str) -> Vec<String> {
    let value = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()[field].to_string();
    finished
        .stdout
        .lines()
        .map(|line| value(line).trim_matches('"').to_owned())
        .collect()
}

/// Patient enough for any load; it returns as soon as it can.
pub fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + Duration::from_secs(90);
    while Instant::now() < deadline {
        if holds() {
            return true;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    false
}

pub struct Running {
    pub child: Child,
    log: tempfile::NamedTempFile,
}

impl Running {
    /// Both streams.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.log.path()).unwrap()).into_owned()
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str, times: usize) {
        assert!(
            eventually(|| self.log().matches(text).count() >= times),
            "expected {text:?} {times} times in:\n{}",
            self.log()
        );
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
