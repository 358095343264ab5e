//! Bundles a small program on each of many crates that AtCoder provides, compiles each bundle
//! alone, and compares what it prints with Cargo's build.

use super::lab::{Lab, measure};
use super::table::{grouped, header, row};
use crate::project::{repository, target_folder};
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use toml_edit::DocumentMut;
use xshell::{Cmd, cmd};

/// Its profile is beside the programs.
const JUDGE: &str = "--judge=linux";

#[derive(clap::Args)]
pub struct Arguments {
    /// May be repeated
    #[arg(long = "mode", default_values = ["readable", "tight", "targeted", "minified"])]
    modes: Vec<Mode>,
    /// The crates [default: all]
    names: Vec<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mode {
    Readable,
    Tight,
    Targeted,
    Minified,
    Unshaken,
    #[value(name = "2021")]
    Edition2021,
}

impl Mode {
    /// Its column's title, its edition and its flags.
    fn parts(self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Readable => ("Readable", "2024", &[]),
            Self::Tight => ("`--tight`", "2024", &["--tight"]),
            Self::Targeted => ("With a target", "2024", &["--tight", JUDGE]),
            Self::Minified => ("And `--minify`", "2024", &["--tight", JUDGE, "--minify"]),
            Self::Unshaken => ("`--no-shake`", "2024", &["--no-shake"]),
            Self::Edition2021 => ("Edition 2021", "2021", &[]),
        }
    }
}

fn package() -> PathBuf {
    repository().join("tests/fixtures/atcoder")
}

pub fn run(lab: &Lab, arguments: &Arguments) -> Result<()> {
    let (shell, manifest) = (&lab.shell, package().join("Cargo.toml"));
    let mut names = arguments.names.clone();
    if names.is_empty() {
        let programs = shell.read_dir(package().join("src/bin"))?;
        let stems = programs.iter().filter_map(|it| it.file_stem());
        names = stems.map(|it| it.to_string_lossy().into_owned()).collect();
        names.sort();
    }
    // Optimising would add only time; the variables give the rest of a release build.
    let (target, programs) = (
        target_folder().join("atcoder"),
        names.iter().map(|it| format!("--bin={it}")),
    );
    cmd!(shell, "cargo build --quiet --release --manifest-path {manifest} --target-dir {target} {programs...}")
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
        .quiet()
        .run()?;

    let document: DocumentMut = shell.read_file(&manifest)?.parse()?;
    let titles: Vec<&str> = arguments.modes.iter().map(|it| it.parts().0).collect();
    header("Bytes", &[&["Crate", "Version"], &titles[..]].concat());
    let mut faults = 0;
    for name in &names {
        let entry = &document["dependencies"][name];
        let version = entry
            .get("version")
            .unwrap_or(entry)
            .as_str()
            .unwrap_or_default();
        let mut cells = vec![version.trim_start_matches('=').to_owned()];
        for &mode in &arguments.modes {
            let size = checked_size(lab, &target.join("release").join(name), name, mode);
            cells.push(size.map(grouped).unwrap_or_else(|fault| {
                eprintln!("{name}, {}: {fault:#}", mode.parts().0);
                faults += 1;
                fault.to_string()
            }));
        }
        row(name, cells);
    }
    ensure!(faults == 0, "{faults} bundles are faulty");
    Ok(())
}

fn checked_size(lab: &Lab, reference: &Path, name: &str, mode: Mode) -> Result<u64> {
    let (shell, ladder, package) = (&lab.shell, &lab.ladder, package());
    let (_, edition, flags) = mode.parts();
    let bundled = cmd!(
        shell,
        "{ladder} bundle --manifest-path {package}/Cargo.toml --bin {name} --output main.rs --edition {edition} {flags...}"
    );
    let bundled = bundled.ignore_status().output()?;
    let said = String::from_utf8(bundled.stderr)?;
    for line in said
        .lines()
        .filter(|it| it.starts_with("warning") || it.starts_with("error"))
    {
        eprintln!("{name}: {line}");
    }
    ensure!(bundled.status.success(), "refused");
    let compile = cmd!(
        shell,
        "rustc --edition {edition} -Cdebug-assertions=off -Awarnings --error-format=short main.rs"
    );
    measure(compile).context("does not compile")?;
    // A file and not a pipe, as most programs end without reading it.
    let output_of = |program: Cmd| -> Result<Output> {
        let input = File::open(package.join("input.txt"))?;
        Ok(Command::from(program).stdin(input).output()?)
    };
    let printed = output_of(cmd!(shell, "./main"))?;
    ensure!(printed.status.success(), "crashes");
    let expected = output_of(shell.cmd(reference))?;
    ensure!(printed.stdout == expected.stdout, "wrong output");
    Ok(shell.read_binary_file("main.rs")?.len() as u64)
}
