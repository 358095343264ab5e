//! Measures the stack of a spawned thread that overflows, which std's message does not give.
//!
//! On Linux the case runs once more, with a small library that replaces `abort`.

use crate::judge::compiler::cached;
use crate::judge::sandbox::Launch;
use crate::judge::solution::Solution;
use crate::system::MIB;
use crate::toolchain::crate_graph::Edition;
use crate::toolchain::{Judge, cache};

const PROBE: &str = include_str!("../../../assets/stack_probe.rs");
/// What the probe prints before the size.
const MARK: &str = "ladder: stack bytes ";

/// `None` if the program starts no thread, or the probe does not work here.
pub fn with_stack_probe(solution: &Solution, launch: &Launch) -> Option<Launch> {
    if !cfg!(target_os = "linux") {
        return None;
    }
    memchr::memmem::find(&std::fs::read(&launch.program).ok()?, b"pthread_create")?;
    let mut rustc = solution
        .submission
        .bundle
        .graph
        .toolchain()
        .rustc(&Judge::default());
    rustc
        .edition(Edition::E2021)
        .args(["--crate-type=cdylib", "-O", "-Cstrip=symbols"]);
    let probe = cached(cache::key(&(&rustc, PROBE)), |output| {
        anyhow::ensure!(rustc.compile(PROBE, output)?.has_compiled);
        Ok(())
    });
    let mut launch = launch.clone();
    launch
        .env
        .push(("LD_PRELOAD".to_owned(), probe.ok()?.to_str()?.to_owned()));
    Some(launch)
}

/// The explanation, from the stderr of a run with the probe.
pub fn overflowed_thread(stderr: &str) -> Option<String> {
    let bytes: u64 = stderr.rsplit_once(MARK)?.1.trim().parse().ok()?;
    let megabytes = (bytes as f64 / MIB as f64 * 100.0).round() / 100.0;
    Some(format!(
        "stack overflow; this thread has {megabytes} MB, and `stack_size` can give it more"
    ))
}
