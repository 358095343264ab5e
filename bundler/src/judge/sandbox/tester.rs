//! A tester, which starts the solution itself.
//!
//! The command that it gets is this executable, as a stand-in. That starts a watcher, which runs the
//! solution under its limits and leaves a report. There are two, as a tester may kill what it started.
//! All three meet in one folder.

use super::dialogue::{Minutes, Speaker};
use super::job::{Launch, SUPERVISE, Tested, UnderTester};
use super::limited::{ABANDONED, Limited};
use crate::system::{self, Exit};
use anyhow::{Context, Result};
use fs_err as fs;
use std::fs::File;
use std::path::Path;
use std::process::{self, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

pub const STAND_IN: &str = "stand-in";
pub const WATCHER: &str = "watcher";
const SOLUTION: &str = "solution.json";
const REPORT: &str = "report.json";
/// Locked by the supervisor, for as long as it waits for a report.
const WANTED: &str = "wanted";
/// Locked by each watcher, until it has reported.
const RUNNING: &str = "running";

/// The supervisor's part. `start` starts a program on the case's files, and `printed` measures its output.
pub fn run(
    tester: &Launch,
    solution: &Launch,
    folder: &Path,
    start: impl FnOnce(&Launch) -> Result<Limited>,
    printed: impl Fn() -> u64,
) -> Result<Tested> {
    fs::write(folder.join(SOLUTION), serde_json::to_vec(solution)?)?;
    let wanted = File::create(folder.join(WANTED))?;
    let running = File::create(folder.join(RUNNING))?;
    wanted.lock()?;
    let stand_in = [
        std::env::current_exe()?,
        SUPERVISE.into(),
        folder.join(STAND_IN),
    ];
    // A solution that outlives the tester may still crash, or run out of time.
    let await_watchers = || {
        while running.try_lock().is_err() && !ABANDONED.load(Ordering::Relaxed) {
            thread::sleep(Duration::from_millis(1));
        }
    };
    let ended =
        start(&tester.with(stand_in))?.wait_then(printed, Duration::default, await_watchers);
    drop(wanted);
    system::kill_orphans();
    Ok(Tested {
        tester: ended?.finished(),
        run: report_in(folder),
    })
}

fn report_in(folder: &Path) -> Option<UnderTester> {
    serde_json::from_slice(&fs::read(folder.join(REPORT)).ok()?).ok()
}

/// Ends as the solution does.
pub fn stand_in(folder: &Path) -> Result<()> {
    let mut watcher = Command::new(std::env::current_exe()?);
    system::detach(watcher.arg(SUPERVISE).arg(folder.join(WATCHER)));
    process::exit(watcher.status()?.code().unwrap_or(1))
}

/// The tester sees the end of the output only when this process ends, so after the report.
pub fn watch(folder: &Path) -> Result<()> {
    let running = File::open(folder.join(RUNNING))?;
    running.lock_shared()?;
    let wanted = File::open(folder.join(WANTED))?;
    thread::spawn(move || ABANDONED.store(wanted.lock_shared().is_ok(), Ordering::Relaxed));
    system::adopt_orphans();

    let launch = serde_json::from_slice(&fs::read(folder.join(SOLUTION))?)?;
    let report = relay(&launch)?;
    let code = match report.solution.exit {
        Exit::Code(code) => code,
        Exit::Crash(_) => 1,
    };
    // Of several runs, the first that fails counts.
    if report_in(folder).is_none_or(|earlier| earlier.solution.code() == Some(0)) {
        fs::write(folder.join(REPORT), serde_json::to_vec(&report)?)?;
    }
    process::exit(code)
}

/// Runs the solution on our own streams.
fn relay(launch: &Launch) -> Result<UnderTester> {
    let mut solution = Limited::start(launch, Stdio::piped(), Stdio::piped())?;
    let pipes = solution
        .child
        .stdin
        .take()
        .zip(solution.child.stdout.take());
    let (mut to_solution, from_solution) = pipes.context("both are piped")?;
    let shared = Arc::new((Minutes::default(), AtomicBool::new(false)));
    let listener = Arc::clone(&shared);
    // Never joined: the tester may keep this pipe open.
    thread::spawn(move || {
        let (minutes, has_given_up) = &*listener;
        minutes.relay(Speaker::Interactor, std::io::stdin(), &mut to_solution);
        // One that ends the input before any reply has only sent all of it.
        let is_reaction = minutes.printed() > 0 && minutes.interactor_ended_first();
        has_given_up.store(is_reaction, Ordering::SeqCst);
    });
    let (minutes, has_given_up) = &*shared;
    let ended = thread::scope(|scope| {
        scope.spawn(|| minutes.relay(Speaker::Solution, from_solution, std::io::stdout()));
        let ended = solution.wait(|| minutes.printed(), || minutes.excused());
        system::kill_orphans();
        ended
    });
    Ok(UnderTester {
        solution: ended?.finished(),
        tester_gave_up: has_given_up.load(Ordering::SeqCst),
        transcript: minutes.transcript(),
    })
}
