//! CPU time and peak memory, as the system counts them.

use std::fs::{self, File};
use std::io::Result;
use std::path::Path;
use std::process::Command;

#[derive(Clone, Copy)]
pub struct Usage {
    /// User and system together.
    pub milliseconds: f64,
    pub peak_mib: f64,
}

impl Usage {
    /// So far, of `RUSAGE_SELF` or `RUSAGE_CHILDREN`.
    pub fn of(who: libc::c_int) -> Self {
        // SAFETY: zeros are a valid `rusage`, and the call only writes to it.
        let usage = unsafe {
            let mut usage = std::mem::zeroed::<libc::rusage>();
            libc::getrusage(who, &mut usage);
            usage
        };
        let parts = [usage.ru_utime, usage.ru_stime];
        let microseconds: i64 = parts
            .iter()
            .map(|it| it.tv_sec * 1_000_000 + it.tv_usec)
            .sum();
        Self {
            milliseconds: microseconds as f64 / 1e3,
            peak_mib: usage.ru_maxrss as f64 / 1024.0,
        }
    }

    /// Of one run, from a file to a file. A child's peak memory starts at its parent's, so a fresh copy
    /// of the benchmark starts the program.
    pub fn of_run(command: &[String], input: &Path, output: &Path) -> Result<Self> {
        // Some file systems write a truncated file out on close, in the child's time.
        let _ = fs::remove_file(output);
        let run = Command::new(std::env::current_exe()?)
            .arg("measure")
            .args(command)
            .stdin(File::open(input)?)
            .stdout(File::create(output)?)
            .output()?;
        let report = String::from_utf8_lossy(&run.stderr);
        assert!(run.status.success(), "{command:?}: {report}");
        let mut numbers = report.split_whitespace().flat_map(str::parse);
        Ok(Self {
            milliseconds: numbers.next().expect("a time"),
            peak_mib: numbers.next().expect("a size"),
        })
    }
}

/// Runs the program, and writes what it used to standard error.
pub fn report(program: &str, arguments: &[&str]) -> Result<()> {
    assert!(Command::new(program).args(arguments).status()?.success());
    let usage = Usage::of(libc::RUSAGE_CHILDREN);
    eprintln!("{} {}", usage.milliseconds, usage.peak_mib);
    Ok(())
}
