//! Whole programs, file to file, in turns with the baseline.

use crate::race::median;
use crate::timing::{duration, random};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

const LEN: usize = 1 << 19;
const ROUNDS: usize = 21;

/// The columns that [`against_baseline`] fills.
pub const COLUMNS: [&str; 6] = [
    "Bundle",
    "Baseline",
    "Ratio",
    "Fastest runs",
    "Ratio",
    "Peak memory",
];

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn succeed(command: &mut Command) {
    let status = command.status().expect("the program starts");
    assert!(status.success(), "{command:?} failed");
}

/// Builds a source file as a judge does, beside itself.
pub fn compile(source: &Path, edition: &str) -> PathBuf {
    let program = source.with_extension("");
    succeed(
        Command::new("rustc")
            .args(["-O", "--edition", edition, "-o"])
            .args([&program, source]),
    );
    program
}

/// Gives each program `M` as its argument, and two random arrays as its input. The result has a row
/// of cells for each. Panics unless they print what the baseline prints.
pub fn against_baseline<const M: u32>(programs: &[PathBuf], scratch: &Path) -> Vec<String> {
    succeed(
        Command::new(env!("CARGO"))
            .args(["build", "--quiet", "--release"])
            .args(["--manifest-path", "benchmarks/baseline/Cargo.toml"])
            .args(["--target-dir", "target/baseline"])
            .current_dir(repository()),
    );
    let input = scratch.join("in");
    write_input::<M>(&input).expect("the input is written");
    let baseline = repository().join("target/baseline/release/baseline");
    let mut baseline = Runner::new(&baseline, M, scratch.join("expected"));
    let runner = |program: &PathBuf| Runner::new(program, M, program.with_extension("out"));
    let mut runners: Vec<_> = programs.iter().map(runner).collect();
    for _ in 0..ROUNDS {
        for runner in runners.iter_mut().chain([&mut baseline]) {
            let (seconds, kib) = run(&mut runner.command, &input, &runner.output);
            runner.times.push(seconds);
            runner.peak_kib = runner.peak_kib.max(kib);
        }
    }
    runners
        .iter()
        .map(|runner| runner.cells(&baseline))
        .collect()
}

/// A program, and what its runs have cost.
struct Runner {
    command: Command,
    output: PathBuf,
    times: Vec<f64>,
    peak_kib: i64,
}

impl Runner {
    fn new(program: &Path, modulus: u32, output: PathBuf) -> Self {
        let mut command = Command::new(program);
        command.arg(modulus.to_string());
        Self {
            command,
            output,
            times: vec![],
            peak_kib: 0,
        }
    }

    /// The median and the least. On a shared host, the fastest runs are the least disturbed.
    fn seconds(&self) -> [f64; 2] {
        let least = self.times.iter().copied().fold(f64::MAX, f64::min);
        [median(self.times.clone()), least]
    }

    fn cells(&self, baseline: &Self) -> String {
        succeed(Command::new("cmp").args([&self.output, &baseline.output]));
        let ([ours, our_least], [theirs, their_least]) = (self.seconds(), baseline.seconds());
        format!(
            "{} | {} | {:.1}x | {} | {:.1}x | {:.0} MiB",
            duration(ours),
            duration(theirs),
            theirs / ours,
            [our_least, their_least].map(duration).join(", "),
            their_least / our_least,
            self.peak_kib as f64 / 1024.0
        )
    }
}

fn write_input<const M: u32>(path: &Path) -> std::io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    writeln!(file, "{LEN} {LEN}")?;
    for seed in [1, 2] {
        for (i, value) in random::<M>(LEN, seed).iter().enumerate() {
            write!(file, "{value}{}", if i + 1 < LEN { ' ' } else { '\n' })?;
        }
    }
    file.flush()
}

/// The CPU seconds, user and system, and peak KiB. A child's peak starts at its parent's, so these
/// tables come first and hold little memory.
#[allow(clippy::zombie_processes)]
fn run(command: &mut Command, input: &Path, output: &Path) -> (f64, i64) {
    // Some file systems write a truncated file out on close, in the child's time.
    let _ = fs::remove_file(output);
    command.stdin(File::open(input).expect("the input exists"));
    command.stdout(File::create(output).expect("the output is created"));
    let child = command.spawn().expect("the program starts");
    // SAFETY: zeros are a valid `rusage`, and nothing else waits for this child.
    let (status, usage) = unsafe {
        let (mut status, mut usage) = (-1, std::mem::zeroed::<libc::rusage>());
        libc::wait4(child.id() as i32, &mut status, 0, &mut usage);
        (status, usage)
    };
    assert_eq!(status, 0, "the program failed");
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 * 1e-6;
    (
        seconds(usage.ru_utime) + seconds(usage.ru_stime),
        usage.ru_maxrss,
    )
}
