//! Runs programs under limits. It guards against mistakes, not against malice.
//!
//! The programs are children of a supervisor, which is this executable started once more. A child
//! inherits its parent's peak memory, so the parent has to be small; and the supervisor outlives us
//! however we end, long enough to kill its children and remove its folder.

mod capture;
mod dialogue;
mod job;
mod limited;
mod supervisor;
mod tester;

pub use job::{Dialogue, Exceeded, Finished, Launch, SUPERVISE, Tested};
pub use supervisor::supervise;

use crate::system;
use crate::system::files::{cannot_read, cannot_write, scratch_folder, text};
use anyhow::{Context, Result, anyhow};
use job::Job;
use serde::de::DeserializeOwned;
use std::borrow::Cow;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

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
        let scratch = scratch_folder()?;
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

    /// Writes a file in the scratch folder.
    pub fn file(&self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        let path = self.path(name);
        fs::write(&path, contents).with_context(|| cannot_write(&path))?;
        Ok(path)
    }

    /// The file itself if it is as a judge would store it, else a cleaned copy called `name`.
    pub fn cleaned(&self, path: &Path, name: &str) -> Result<PathBuf> {
        match text::clean(&fs::read(path).with_context(|| cannot_read(path))?) {
            Cow::Borrowed(_) => Ok(path.to_owned()),
            Cow::Owned(bytes) => self.file(name, &bytes),
        }
    }

    /// An empty folder in the scratch folder.
    pub fn empty_folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.path(name);
        if !fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_none()) {
            let _ = fs::remove_dir_all(&folder);
            fs::create_dir(&folder).with_context(|| cannot_write(&folder))?;
        }
        Ok(folder)
    }

    pub fn run(
        &mut self,
        launch: Launch,
        stdin: Option<PathBuf>,
        stdout: PathBuf,
    ) -> Result<Finished> {
        log::debug!("running {launch}");
        let stdin = stdin.map(Into::into);
        self.ask(&Job::Run {
            launch,
            stdin,
            stdout,
        })
    }

    /// Runs two programs, each reading what the other prints.
    pub fn converse(&mut self, solution: Launch, interactor: Launch) -> Result<Dialogue> {
        log::debug!("running {solution} against {interactor}");
        self.ask(&Job::Converse {
            solution,
            interactor,
        })
    }

    /// Runs `tester` with a command for `solution` as its last arguments.
    pub fn test(
        &mut self,
        solution: Launch,
        tester: Launch,
        stdin: PathBuf,
        stdout: PathBuf,
    ) -> Result<Tested> {
        log::debug!("running {solution} under {tester}");
        let (stdin, folder) = (stdin.into(), self.empty_folder("tester")?);
        self.ask(&Job::Test {
            solution,
            tester,
            stdin,
            stdout,
            folder,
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
