//! A scratch folder with a release build of the tool, and the ways to measure a command there.

use crate::project::{copy_folder, repository, shell, target_folder};
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};
use tempfile::TempDir;
use wait4::Wait4;
use xshell::{Cmd, Shell, cmd};

pub struct Lab {
    pub shell: Shell,
    pub ladder: PathBuf,
    pub cache: PathBuf,
    _folder: TempDir,
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

/// A command to measure, with whatever must happen before each run of it.
pub type Contender<'a> = &'a dyn Fn() -> Result<Cost>;

impl Lab {
    /// The variable `LADDER` may name another build to measure.
    pub fn new() -> Result<Self> {
        let (shell, folder) = (shell()?, tempfile::tempdir()?);
        let ladder = match std::env::var_os("LADDER") {
            Some(path) => std::path::absolute(path)?,
            None => {
                cmd!(
                    shell,
                    "cargo build --quiet --release --package cargo-ladder"
                )
                .run()?;
                target_folder().join("release/cargo-ladder")
            }
        };
        let cache = folder.path().join("cache");
        shell.change_dir(folder.path());
        shell.set_var("LADDER_CACHE_DIR", &cache);
        // cargo-equip would clone the repository of a crate that ships no licence file.
        shell.set_var("GIT_ALLOW_PROTOCOL", "file");
        Ok(Self {
            shell,
            ladder,
            cache,
            _folder: folder,
        })
    }

    pub fn ladder(&self, arguments: &[&str]) -> Cmd<'_> {
        self.shell.cmd(&self.ladder).args(arguments).quiet()
    }

    /// Copies a folder of the repository to `name`, and returns the copy's path.
    pub fn copy(&self, folder: &str, name: &str) -> Result<PathBuf> {
        let copy = self.shell.current_dir().join(name);
        copy_folder(&repository().join(folder), &copy)?;
        Ok(copy)
    }

    /// Makes a workspace, and moves into it.
    pub fn enter_workspace(&self) -> Result<()> {
        measure(self.ladder(&["init", "contest"]))?;
        self.shell.change_dir("contest");
        Ok(())
    }

    /// Changes the code of `main` and moves the lines after it, but names nothing new.
    pub fn edit(&self, source: impl AsRef<Path>) -> Result<()> {
        const MAIN: &str = "fn main() {";
        let text = self.shell.read_file(&source)?;
        ensure!(text.contains(MAIN), "no `main` to edit");
        let now = SystemTime::now().duration_since(UNIX_EPOCH)?.as_micros();
        let edited = format!("{MAIN}\n    let _edit = {now}_u64;");
        Ok(self
            .shell
            .write_file(source, text.replacen(MAIN, &edited, 1))?)
    }
}

/// Runs a command quietly. It must succeed.
pub fn measure(command: Cmd) -> Result<Cost> {
    let (name, mut said) = (command.to_string(), tempfile::tempfile()?);
    let mut command = Command::from(command);
    command
        .stdin(Stdio::null())
        .stdout(said.try_clone()?)
        .stderr(said.try_clone()?);
    let started = Instant::now();
    let ended = command.spawn()?.wait4()?;
    let wall = started.elapsed();
    let mut text = String::new();
    said.rewind()?;
    said.read_to_string(&mut text)?;
    ensure!(ended.status.success(), "`{name}` failed:\n{text}");
    Ok(Cost {
        wall,
        memory: ended.rusage.maxrss,
    })
}

/// Runs a command to its end, and takes the time until it prints `word`.
pub fn measure_until(command: Cmd, word: &str) -> Result<Cost> {
    let mut command = Command::from(command);
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let started = Instant::now();
    let mut child = command.spawn()?;
    let mut lines = BufReader::new(child.stdout.take().context("stdout is piped")?).lines();
    let found = lines.find(|line| line.as_ref().is_ok_and(|it| it.contains(word)));
    let wall = started.elapsed();
    lines.for_each(drop);
    let memory = child.wait4()?.rusage.maxrss;
    ensure!(found.is_some(), "the command never printed `{word}`");
    Ok(Cost { wall, memory })
}

/// Each contender's run of median wall time, after one to warm up. They take turns, so that load hits them alike.
pub fn medians(rounds: usize, contenders: &[Contender]) -> Result<Vec<Cost>> {
    let mut runs = vec![Vec::new(); contenders.len()];
    for _ in 0..=rounds {
        for (runs, contender) in runs.iter_mut().zip(contenders) {
            runs.push(contender()?);
        }
    }
    let median = |mut runs: Vec<Cost>| {
        runs[1..].sort_by_key(|cost| cost.wall);
        runs[1 + rounds / 2]
    };
    Ok(runs.into_iter().map(median).collect())
}
