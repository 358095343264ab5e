//! The supervisor's process: it does jobs until its stdin closes.

use super::job::{Finished, Job, Launch};
use super::limited::{ABANDONED, Limited};
use super::{dialogue, tester};
use crate::system;
use crate::system::files::{cannot_read, cannot_write};
use anyhow::{Context, Result};
use serde::Serialize;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Stdio;
use std::sync::atomic::Ordering;
use std::sync::mpsc;

/// `path` is a scratch folder, or names a part in a [`tester`]'s run.
pub fn supervise(path: &Path) -> Result<()> {
    match path.parent() {
        Some(folder) if path.ends_with(tester::STAND_IN) => tester::stand_in(folder),
        Some(folder) if path.ends_with(tester::WATCHER) => tester::watch(folder),
        _ => serve(path),
    }
}

fn serve(scratch: &Path) -> Result<()> {
    system::adopt_orphans();
    let (sender, requests) = mpsc::channel();
    std::thread::spawn(move || {
        let _ = std::io::stdin()
            .lines()
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line));
        ABANDONED.store(true, Ordering::Relaxed);
    });
    let served = requests
        .iter()
        .try_for_each(|request| match serde_json::from_str(&request)? {
            Job::Run {
                launch,
                stdin,
                stdout,
            } => reply(run(&launch, stdin.as_deref().map(Path::new), &stdout)),
            Job::Converse {
                solution,
                interactor,
            } => reply(dialogue::hold(&solution, &interactor)),
            Job::Test {
                solution,
                tester,
                stdin,
                stdout,
                folder,
            } => {
                let start = |launch: &Launch| start(launch, Some(stdin.as_ref()), &stdout);
                reply(tester::run(&tester, &solution, &folder, start, || {
                    size(&stdout)
                }))
            }
        });
    if crate::system::files::is_scratch_folder(scratch) {
        let _ = fs::remove_dir_all(scratch);
    }
    served
}

fn reply(result: Result<impl Serialize>) -> Result<()> {
    let line = serde_json::to_string(&result.map_err(|error| format!("{error:#}")))? + "\n";
    // It fails only when ladder has ended, and then no more jobs come.
    let _ = std::io::stdout().write_all(line.as_bytes());
    Ok(())
}

fn run(launch: &Launch, stdin: Option<&Path>, stdout: &Path) -> Result<Finished> {
    let ended = start(launch, stdin, stdout)?.wait(|| size(stdout), Default::default);
    system::kill_orphans();
    Ok(ended?.finished())
}

fn start(launch: &Launch, stdin: Option<&Path>, stdout: &Path) -> Result<Limited> {
    let input = match stdin {
        Some(path) => File::open(path).with_context(|| cannot_read(path))?.into(),
        None => Stdio::null(),
    };
    // Truncating instead would make ext4 flush the file to disk when it is closed.
    let _ = fs::remove_file(stdout);
    let output = File::create(stdout).with_context(|| cannot_write(stdout))?;
    Limited::start(launch, input, output.into())
}

fn size(file: &Path) -> u64 {
    file.metadata().map_or(0, |file| file.len())
}
