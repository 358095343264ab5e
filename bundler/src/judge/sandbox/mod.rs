//! Runs programs under limits. It guards against mistakes, not against malice.
//!
//! The programs are children of a supervisor, which is this executable started once more. A child
//! inherits its parent's peak memory, so the parent has to be small; and the supervisor outlives us
//! however we end, long enough to kill its children and remove its folder.

mod capture;
mod dialogue;
mod limited;
mod supervisor;

pub use supervisor::{SUPERVISE, supervise};

use crate::system::{self, Exit, Limits, Usage};
use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

#[derive(Clone, Serialize, Deserialize)]
pub struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub env: Vec<(String, String)>,
    pub folder: PathBuf,
    pub limits: Limits,
}

impl Launch {
    pub fn with<A: Into<OsString>>(&self, arguments: impl IntoIterator<Item = A>) -> Self {
        let mut launch = self.clone();
        launch
            .arguments
            .extend(arguments.into_iter().map(Into::into));
        launch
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
pub struct Outcome {
    pub exit: Exit,
    pub exceeded: Option<Exceeded>,
    pub usage: Usage,
    pub stderr: String,
}

impl Outcome {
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
    pub solution: Outcome,
    pub interactor: Outcome,
    pub interactor_ended_first: bool,
    pub transcript: String,
}

#[derive(Serialize, Deserialize)]
enum Job {
    Run {
        launch: Launch,
        stdin: Option<PathBuf>,
        stdout: PathBuf,
    },
    Converse {
        solution: Launch,
        interactor: Launch,
    },
}

/// A supervisor and a scratch folder, for one job at a time.
pub struct Sandbox {
    supervisor: Child,
    scratch: TempDir,
}

impl Sandbox {
    /// The sandbox in a worker's `slot`, started on first use.
    pub fn in_slot(slot: &mut Option<Self>) -> Result<&mut Self> {
        let sandbox = slot.take().map_or_else(Self::start, Ok)?;
        Ok(slot.insert(sandbox))
    }

    fn start() -> Result<Self> {
        let scratch = crate::system::files::scratch_folder()?;
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(SUPERVISE).arg(scratch.path());
        system::detach(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let supervisor = command
            .spawn()
            .context("cannot start ladder's supervisor")?;
        Ok(Self {
            supervisor,
            scratch,
        })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// An empty folder in the scratch folder.
    pub fn empty_folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.path(name);
        if !std::fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_none()) {
            let _ = std::fs::remove_dir_all(&folder);
            std::fs::create_dir(&folder)
                .with_context(|| crate::system::files::cannot_write(&folder))?;
        }
        Ok(folder)
    }

    pub fn run(
        &mut self,
        launch: Launch,
        stdin: Option<PathBuf>,
        stdout: PathBuf,
    ) -> Result<Outcome> {
        self.ask(&Job::Run {
            launch,
            stdin,
            stdout,
        })
    }

    /// Runs two programs, each reading what the other prints.
    pub fn converse(&mut self, solution: Launch, interactor: Launch) -> Result<Dialogue> {
        self.ask(&Job::Converse {
            solution,
            interactor,
        })
    }

    /// One line of JSON each way.
    fn ask<T: DeserializeOwned>(&mut self, job: &Job) -> Result<T> {
        let gone = "ladder's supervisor has stopped";
        let request = serde_json::to_string(job)? + "\n";
        self.supervisor
            .stdin
            .as_mut()
            .context(gone)?
            .write_all(request.as_bytes())
            .context(gone)?;
        let mut reply = String::new();
        BufReader::new(self.supervisor.stdout.as_mut().context(gone)?).read_line(&mut reply)?;
        let reply: Result<T, String> = serde_json::from_str(&reply).map_err(|_| anyhow!(gone))?;
        reply.map_err(|message| anyhow!(message))
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        // Waiting closes the supervisor's stdin, which ends it.
        let _ = self.supervisor.wait();
    }
}
