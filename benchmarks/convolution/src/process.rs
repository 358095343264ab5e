//! Whole programs, file to file: each committed `main.rs` against the baseline.

use crate::timing::*;
use library::simd::InstructionSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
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
        "Vectors",
        "`main.rs`",
        "Baseline",
        "Ratio",
        "Fastest runs",
        "Ratio",
        "Peak memory",
    ]);
    rows::<FRIENDLY>(&root, scratch.path(), "library-checker-convolution-mod");
    rows::<UNFRIENDLY>(
        &root,
        scratch.path(),
        "library-checker-convolution-mod-1000000007",
    );
}

fn build(command: &mut Command) {
    assert!(command.status().expect("the compiler runs").success());
}

/// A program, and what its runs have cost.
struct Runner {
    command: Command,
    output: PathBuf,
    times: Vec<f64>,
    peak_kib: i64,
}

impl Runner {
    fn new(program: &Path, output: PathBuf) -> Self {
        Self {
            command: Command::new(program),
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
}

/// Builds a bundle as it is for the processor's best set, or with its first limit lowered to `set`.
fn build_bundle(bundle: &Path, set: InstructionSet, scratch: &Path) -> Runner {
    let mut text = fs::read_to_string(bundle).expect("the bundle is committed");
    if set != instruction_sets()[0] {
        let limit = |set: InstructionSet| format!("Cell::new(InstructionSet::{set:?})");
        assert!(text.contains(&limit(InstructionSet::Avx512)));
        text = text.replace(&limit(InstructionSet::Avx512), &limit(set));
    }
    let program = scratch.join(format!("{set:?}"));
    let source = program.with_extension("rs");
    fs::write(&source, text).expect("the bundle is copied");
    build(
        Command::new("rustc")
            .args(["-O", "--edition=2024", "-o"])
            .args([&program, &source]),
    );
    Runner::new(&program, program.with_extension("out"))
}

fn rows<const M: u32>(root: &Path, scratch: &Path, problem: &str) {
    let input = scratch.join("in");
    write_input::<M>(&input).expect("the input is written");
    let bundle = root.join("solutions").join(problem).join("main.rs");
    let mut sets = instruction_sets();
    sets.retain(|&set| set != InstructionSet::Portable || set == InstructionSet::active());
    let built = |&set| build_bundle(&bundle, set, scratch);
    let mut bundles: Vec<_> = sets.iter().map(built).collect();
    let program = root.join("target/baseline/release/baseline");
    let mut baseline = Runner::new(&program, scratch.join("expected"));
    baseline.command.arg(M.to_string());
    for _ in 0..ROUNDS {
        for runner in bundles.iter_mut().chain([&mut baseline]) {
            let (seconds, kib) = run(&mut runner.command, &input, &runner.output);
            runner.times.push(seconds);
            runner.peak_kib = runner.peak_kib.max(kib);
        }
    }
    for (set, bundle) in sets.into_iter().zip(bundles) {
        let outputs = [&bundle.output, &baseline.output];
        let same = Command::new("cmp").args(outputs).status();
        assert!(same.expect("cmp runs").success());
        let ([ours, our_least], [theirs, their_least]) = (bundle.seconds(), baseline.seconds());
        println!(
            "| {M} | {} | {} | {} | {:.1}x | {} | {:.1}x | {:.0} MiB |",
            set_name(set),
            duration(ours),
            duration(theirs),
            theirs / ours,
            [our_least, their_least].map(duration).join(", "),
            their_least / our_least,
            bundle.peak_kib as f64 / 1024.0
        );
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
