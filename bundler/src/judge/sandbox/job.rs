//! What the supervisor is asked to do, and what it answers.

use crate::system::{Exit, Limits, Usage};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;
use std::process::Command;

/// The first argument that makes this executable a supervisor.
pub const SUPERVISE: &str = "--internal-supervisor";

/// The user's variables that every program gets, as the system finds files by them.
const SYSTEM_VARIABLES: [&str; 6] = [
    "PATH",
    "LD_LIBRARY_PATH",
    "TMPDIR",
    "SystemRoot",
    "TEMP",
    "TMP",
];

#[derive(Clone, Serialize, Deserialize)]
pub struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub env: Vec<(String, String)>,
    /// It also gets the user's variables, which no judge has.
    pub inherits_env: bool,
    pub folder: PathBuf,
    pub limits: Limits,
}

impl Launch {
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        if !self.inherits_env {
            let kept = SYSTEM_VARIABLES.map(|name| Some((name, std::env::var_os(name)?)));
            command.env_clear().envs(kept.into_iter().flatten());
        }
        command
            .args(&self.arguments)
            .envs(self.env.iter().cloned())
            .current_dir(&self.folder);
        command
    }

    pub fn with<A: Into<OsString>>(&self, arguments: impl IntoIterator<Item = A>) -> Self {
        let mut launch = self.clone();
        launch
            .arguments
            .extend(arguments.into_iter().map(Into::into));
        launch
    }
}

impl fmt::Display for Launch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.program.display())?;
        (self.arguments.iter()).try_for_each(|word| write!(formatter, " {}", word.display()))
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Exceeded {
    Cpu,
    Wall,
    Memory,
    Output,
}

#[derive(Serialize, Deserialize)]
pub struct Finished {
    pub exit: Exit,
    pub exceeded: Option<Exceeded>,
    pub usage: Usage,
    pub stderr: String,
}

impl Finished {
    /// The exit status of a program that ended by itself, within its limits.
    pub fn code(&self) -> Option<i32> {
        match (&self.exit, self.exceeded) {
            (Exit::Code(code), None) => Some(*code),
            _ => None,
        }
    }

    /// How it ended, in words.
    pub fn ending(&self) -> String {
        match self.exceeded {
            Some(Exceeded::Cpu | Exceeded::Wall) => "timed out".to_owned(),
            Some(Exceeded::Memory) => "ran out of memory".to_owned(),
            Some(Exceeded::Output) => "printed too much".to_owned(),
            None => self.exit.to_string(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Dialogue {
    pub solution: Finished,
    pub interactor: Finished,
    pub interactor_ended_first: bool,
    pub transcript: String,
}

#[derive(Serialize, Deserialize)]
pub struct Tested {
    pub tester: Finished,
    /// `None` if the tester did not run the solution.
    pub run: Option<UnderTester>,
}

#[derive(Serialize, Deserialize)]
pub struct UnderTester {
    pub solution: Finished,
    /// It stopped talking while the solution still ran.
    pub tester_gave_up: bool,
    pub transcript: String,
}

#[derive(Serialize, Deserialize)]
pub enum Job {
    Run {
        launch: Launch,
        /// A `PathBuf` cannot be sent unless it is UTF-8.
        stdin: Option<OsString>,
        stdout: PathBuf,
    },
    Converse {
        solution: Launch,
        interactor: Launch,
    },
    Test {
        solution: Launch,
        tester: Launch,
        stdin: OsString,
        stdout: PathBuf,
        /// Empty.
        folder: PathBuf,
    },
}
