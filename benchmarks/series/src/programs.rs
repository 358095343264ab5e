//! Each committed `main.rs` on its largest input, whole process. Every output is checked.

use crate::full_bounds::{case, modulus_of, PROBLEMS};
use crate::usage::Usage;
use library::random::Random;
use std::fs;
use std::io::Result;
use std::path::{Path, PathBuf};
use std::process::Command;

const YARDSTICK: &str = "library-checker-convolution-mod";
const USUAL_TYPE: &str = "ModInt<998_244_353>";
/// The first so many problems are built for another modulus too.
const MAIN_PROBLEMS: usize = 8;
const OTHER_MODULUS: u64 = 1_000_000_007;
const ROUNDS: usize = 15;
/// The textbook programs take seconds, so they join only the first rounds.
const TEXTBOOK_ROUNDS: usize = 3;

/// A program with its input, and what its runs have used.
struct Contender {
    command: Vec<String>,
    input: PathBuf,
    output: PathBuf,
    runs: Vec<Usage>,
}

impl Contender {
    fn new(command: Vec<String>, folder: &Path) -> Self {
        Self {
            command,
            input: folder.join("in"),
            output: folder.join("out"),
            runs: Vec::new(),
        }
    }

    /// Compiles a bundle in a new folder, as a judge does.
    fn built(source: &str, folder: &Path) -> Result<Self> {
        fs::create_dir(folder)?;
        fs::write(folder.join("main.rs"), source)?;
        let arguments = ["-O", "--edition=2024", "main.rs"];
        let status = Command::new("rustc")
            .args(arguments)
            .current_dir(folder)
            .status()?;
        assert!(status.success(), "the bundle compiles");
        Ok(Self::new(
            vec![folder.join("main").display().to_string()],
            folder,
        ))
    }

    /// Writes the input, and checks the output of a first run.
    fn checked(mut self, problem: &str, modulus: u64) -> Result<Self> {
        let case = case(problem, modulus).expect("a listed problem");
        fs::write(&self.input, &case.input)?;
        self.run()?;
        let accepted = case.accepts(&fs::read_to_string(&self.output)?);
        assert!(accepted, "{:?} is wrong on {problem}", self.command);
        Ok(self)
    }

    fn run(&mut self) -> Result<f64> {
        let usage = Usage::of_run(&self.command, &self.input, &self.output)?;
        self.runs.push(usage);
        Ok(usage.milliseconds)
    }

    fn milliseconds(&self) -> f64 {
        median(self.runs.iter().map(|run| run.milliseconds))
    }

    fn cells(&self) -> String {
        let peak = median(self.runs.iter().map(|run| run.peak_mib));
        format!("{:.1} ms | {peak:.0} MiB", self.milliseconds())
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}

fn bundle(problem: &str) -> Result<String> {
    let solutions = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../solutions");
    fs::read_to_string(solutions.join(problem).join("main.rs"))
}

pub fn table(words: &[&str]) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let mut yardstick = Contender::built(&bundle(YARDSTICK)?, &scratch.path().join("yardstick"))?;
    let (len, mut random) = (1 << 19, Random::new(1));
    let mut line =
        || Vec::from_iter((0..len).map(|_| random.range(0..998_244_353).to_string())).join(" ");
    fs::write(
        &yardstick.input,
        format!("{len} {len}\n{}\n{}\n", line(), line()),
    )?;

    println!(
        "| Problem | Time | Memory | In convolutions | Textbook | Ratio | Modulo 10^9+7 | Memory |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for (problem, _) in PROBLEMS {
        if words.is_empty() || words.iter().any(|word| problem.contains(word)) {
            row(problem, &mut yardstick, tempfile::tempdir()?.path())?;
        }
    }
    if !yardstick.runs.is_empty() {
        println!(
            "| convolution-mod, 2^19 | {} | 1 | | | | |",
            yardstick.cells()
        );
    }
    Ok(())
}

fn row(problem: &str, yardstick: &mut Contender, scratch: &Path) -> Result<()> {
    let (source, modulus) = (bundle(problem)?, modulus_of(problem));
    let mut ours = Contender::built(&source, &scratch.join("ours"))?.checked(problem, modulus)?;
    let (mut other, mut textbook) = (None, None);
    if source.contains(USUAL_TYPE) {
        let benchmark = std::env::current_exe()?.display().to_string();
        let command = vec![benchmark, "textbook".into(), problem.into()];
        textbook = Some(Contender::new(command, scratch).checked(problem, modulus)?);
    }
    if PROBLEMS[..MAIN_PROBLEMS]
        .iter()
        .any(|main| main.0 == problem)
    {
        let source = source.replace(USUAL_TYPE, &format!("ModInt<{OTHER_MODULUS}>"));
        let built = Contender::built(&source, &scratch.join("other"))?;
        other = Some(built.checked(problem, OTHER_MODULUS)?);
    }
    let mut ratios = Vec::new();
    for round in 1..=ROUNDS {
        ratios.push(ours.run()? / yardstick.run()?);
        let slow = textbook.as_mut().filter(|_| round < TEXTBOOK_ROUNDS);
        for contender in other.iter_mut().chain(slow) {
            contender.run()?;
        }
    }
    let comparison = textbook.map_or("|".into(), |textbook| {
        let theirs = textbook.milliseconds();
        format!("{theirs:.0} ms | {:.0}x", theirs / ours.milliseconds())
    });
    println!(
        "| {} | {} | {:.2} | {comparison} | {} |",
        problem
            .replace("library-checker-", "")
            .replace("-of-formal-power-series", ""),
        ours.cells(),
        median(ratios.into_iter()),
        other.map_or("|".into(), |other| other.cells()),
    );
    Ok(())
}
