//! Whole programs, file to file: each committed `main.rs` against the baseline.

use crate::timing::*;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

const LEN: usize = 1 << 19;
const ROUNDS: usize = 101;

pub fn table() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let scratch = tempfile::tempdir().expect("a temporary folder");
    build(
        Command::new(env!("CARGO"))
            .args(["build", "--quiet", "--release"])
            .args(["--manifest-path", "benchmarks/baseline/Cargo.toml"])
            .args(["--target-dir", "target/baseline"])
            .current_dir(&root),
    );
    print_header(&[
        "Modulus",
        "`main.rs`",
        "Baseline",
        "Ratio",
        "Fastest runs",
        "Ratio",
        "Peak memory",
    ]);
    row::<FRIENDLY>(&root, scratch.path(), "library-checker-convolution-mod");
    row::<UNFRIENDLY>(
        &root,
        scratch.path(),
        "library-checker-convolution-mod-1000000007",
    );
}

fn build(command: &mut Command) {
    assert!(command.status().expect("the compiler runs").success());
}

fn row<const M: u32>(root: &Path, scratch: &Path, problem: &str) {
    let [input, ours, theirs, program] = ["in", "ours", "theirs", "main"].map(|n| scratch.join(n));
    let source = root.join("solutions").join(problem).join("main.rs");
    build(
        Command::new("rustc")
            .args(["-O", "--edition=2024", "-o"])
            .arg(&program)
            .arg(source),
    );
    write_input::<M>(&input).expect("the input is written");
    let mut baseline = Command::new(root.join("target/baseline/release/baseline"));
    baseline.arg(M.to_string());
    let (mut times, mut peak) = ([vec![], vec![]], 0);
    for _ in 0..ROUNDS {
        let (seconds, kib) = run(&mut Command::new(&program), &input, &ours);
        times[0].push(seconds);
        times[1].push(run(&mut baseline, &input, &theirs).0);
        peak = kib.max(peak);
    }
    let same = Command::new("cmp").arg(ours).arg(theirs).status();
    assert!(same.expect("cmp runs").success());
    // On a shared host, the fastest runs are the least disturbed.
    let fastest = times
        .each_ref()
        .map(|it| it.iter().copied().fold(f64::MAX, f64::min));
    let [ours, theirs] = times.map(median);
    println!(
        "| {M} | {} | {} | {:.1}x | {} | {:.1}x | {:.0} MiB |",
        duration(ours),
        duration(theirs),
        theirs / ours,
        fastest.map(duration).join(", "),
        fastest[1] / fastest[0],
        peak as f64 / 1024.0
    );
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

/// The CPU seconds, user and system, and peak KiB. A child's peak starts at its parent's, so this
/// table comes first and holds little memory.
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
