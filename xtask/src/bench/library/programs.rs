//! Whole programs on their largest inputs, from a file to a file. Every program's output is checked.

use super::duration;
use crate::bench::lab::Lab;
use crate::bench::table::{Table, grouped};
use crate::project::{for_each, repository, shell, target_folder};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use wait4::Wait4;
use xshell::cmd;

const UNIT: &str = "library-checker-convolution-mod";
const OTHER_MODULUS: &str = "library-checker-convolution-mod-1000000007";
const ROUNDS: usize = 15;
/// A program that has used so many CPU seconds takes no more turns.
const BUDGET: f64 = 1.5;

/// A command for a problem, and the least that its runs have used.
struct Program {
    problem: String,
    /// Its peer's name, or what sets a variant apart.
    label: String,
    command: Vec<PathBuf>,
    seconds: Vec<f64>,
    memory: u64,
}

impl Program {
    fn new(problem: &str, label: &str, command: Vec<PathBuf>) -> Self {
        let (problem, label) = (problem.into(), label.into());
        Self {
            problem,
            label,
            command,
            seconds: Vec::new(),
            memory: u64::MAX,
        }
    }

    /// The executable is kept under the bundle's hash, as building all of them takes minutes.
    fn of_bundle(problem: &str, label: &str, bundle: &str) -> Result<Self> {
        let (shell, mut hash) = (shell()?, DefaultHasher::new());
        (bundle, cmd!(shell, "rustc --version").read()?).hash(&mut hash);
        let source = target_folder().join(format!("benchmarks/bundles/{:x}.rs", hash.finish()));
        shell.write_file(&source, bundle)?;
        Ok(Self::new(problem, label, vec![source.with_extension("")]))
    }

    fn take_turn(&mut self, folder: &Path, subjects: &Path) -> Result<()> {
        if self.seconds.iter().sum::<f64>() >= BUDGET {
            return Ok(());
        }
        let (problem, output) = (&self.problem, folder.join("output"));
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        command
            .stdin(File::open(folder.join(problem))?)
            .stdout(File::create(&output)?);
        // SAFETY: the closure does nothing. It makes this a real fork, without which the child's peak
        // memory would start at ours.
        let ended = unsafe { command.pre_exec(|| Ok(())) }.spawn()?.wait4()?;
        ensure!(ended.status.success(), "{command:?} failed");
        if self.seconds.is_empty() {
            let mut check = Command::new(subjects);
            check.args(["check", problem]).stdin(File::open(&output)?);
            ensure!(check.status()?.success(), "{command:?} is wrong");
        }
        self.seconds
            .push((ended.rusage.utime + ended.rusage.stime).as_secs_f64());
        self.memory = self.memory.min(ended.rusage.maxrss);
        // Some file systems write a truncated file out on close, in the next child's time.
        Ok(fs::remove_file(output)?)
    }

    fn least(&self) -> f64 {
        self.seconds.iter().copied().fold(f64::MAX, f64::min)
    }

    fn cells(&self) -> [String; 2] {
        [
            duration(self.least()),
            format!("{:.0} MiB", self.memory as f64 / (1 << 20) as f64),
        ]
    }
}

pub fn tables(lab: &Lab, subjects: &Path, only: &[String]) -> Result<Vec<Table>> {
    let (folder, shell) = (lab.shell.current_dir(), shell()?);
    let (mut ours, mut peers) = (Vec::new(), Vec::new());
    let listing = cmd!(shell, "{subjects} problems").output()?.stdout;
    for (problem, peer) in str::from_utf8(&listing)?
        .lines()
        .filter_map(|it| it.split_once('\t'))
    {
        if problem != UNIT && !only.is_empty() && !only.iter().any(|word| problem.contains(word)) {
            continue;
        }
        let mut input = Command::new(subjects);
        input
            .args(["input", problem])
            .stdout(File::create(folder.join(problem))?);
        ensure!(input.status()?.success(), "{input:?} failed");
        let source = repository().join(format!("solutions/{problem}/solution.rs"));
        let judge = if problem.starts_with("luogu") {
            "luogu"
        } else {
            "library-checker"
        };
        ours.push(Program::of_bundle(
            problem,
            "",
            &bundle(lab, &fs::read_to_string(source)?, judge)?,
        )?);
        if !peer.is_empty() {
            peers.push(Program::new(
                problem,
                peer,
                vec![subjects.into(), "peer".into(), problem.into()],
            ));
        }
    }
    let mut variants = if only.is_empty() {
        variants(lab)?
    } else {
        Vec::new()
    };

    let missing = ours.iter().chain(&variants).map(|it| &it.command[0]);
    for_each(
        &Vec::from_iter(missing.filter(|it| !it.exists())),
        |&program| {
            let (shell, source) = (crate::project::shell()?, program.with_extension("rs"));
            Ok(cmd!(shell, "rustc -O --edition=2024 {source} -o {program}")
                .quiet()
                .run()?)
        },
    )?;
    for _ in 0..ROUNDS {
        for program in ours.iter_mut().chain(&mut variants).chain(&mut peers) {
            program.take_turn(&folder, subjects)?;
        }
    }

    let unit = ours
        .iter()
        .find(|it| it.problem == UNIT)
        .context("no unit")?
        .least();
    let cells = |it: &Program| {
        it.cells()
            .into_iter()
            .chain([format!("{:.2}", it.least() / unit)])
    };
    let mut problems = Table::new(&[
        "Problem",
        "Time",
        "Memory",
        "In convolutions",
        "Peer",
        "Its time",
        "Its memory",
    ]);
    for program in &ours {
        let peer = peers.iter().find(|it| it.problem == program.problem);
        let peer = peer
            .map(|it| (it.label.clone(), it.cells()))
            .unwrap_or_default();
        let name = program
            .problem
            .replace("library-checker-", "")
            .replace("-of-formal-power-series", "");
        problems.row(&name, cells(program).chain([peer.0]).chain(peer.1));
    }
    let mut others = Table::new(&["Convolution program", "Time", "Memory", "In convolutions"]);
    for program in &variants {
        others.row(&program.label, cells(program));
    }
    Ok([problems]
        .into_iter()
        .chain(only.is_empty().then_some(others))
        .collect())
}

/// The two convolution problems, as they are solved for other judges and processors.
fn variants(lab: &Lab) -> Result<Vec<Program>> {
    const NARROW: &str =
        "library::simd::InstructionSet::limit_to(library::simd::InstructionSet::Avx2);";
    const SET_MODULUS: &str = "library::modint::set_modulus(std::hint::black_box(1_000_000_007));";
    let mut programs = Vec::new();
    for (problem, modulus, name, setup) in [
        (UNIT, 998_244_353, "998244353", ""),
        (OTHER_MODULUS, 1_000_000_007, "10^9+7", ""),
        (OTHER_MODULUS, 0, "10^9+7, set at run time", SET_MODULUS),
    ] {
        let source = |setup: &str, read: &str, print: &str| {
            format!(
                "use library::{{convolution::convolve, io::Io, modint::ModInt}};
fn main() {{
    {setup}
    let mut io = Io::new();
    let (n, m) = io.read();
    let a: Vec<ModInt<{modulus}>> = io.{read}(n);
    let b = io.{read}(m);
    io.{print}(&convolve(&a, &b));
}}
"
            )
        };
        if setup.is_empty() {
            let text = bundle(
                lab,
                &source(NARROW, "read_integers", "print_integers"),
                "library-checker",
            )?;
            programs.push(Program::of_bundle(
                problem,
                &format!("{name}, with AVX2"),
                &text,
            )?);
        }
        for own_bytes in [0, 15_000] {
            // A solution stays as typed, so comments take the room that code would.
            let own = format!("//{}\n", "-".repeat(97)).repeat(own_bytes / 100);
            let text = bundle(lab, &(source(setup, "read_vec", "print") + &own), "luogu")?;
            let label = format!(
                "{name}, for Luogu, beside {} bytes",
                grouped(own_bytes as u64)
            );
            programs.push(Program::of_bundle(problem, &label, &text)?);
        }
    }
    Ok(programs)
}

fn bundle(lab: &Lab, source: &str, judge: &str) -> Result<String> {
    let library = repository().join("library");
    let manifest = format!(
        "[package]\nname = 'a'\nedition = '2024'\n[dependencies]\n\
         library = {{ path = {library:?}, features = ['avx512'] }}\n[workspace]\n"
    );
    lab.shell.write_file("a/Cargo.toml", manifest)?;
    lab.shell.write_file("a/src/main.rs", source)?;
    let arguments = [
        "bundle",
        "--judge",
        judge,
        "--manifest-path",
        "a/Cargo.toml",
    ];
    Ok(lab.ladder(&arguments).read()?)
}
