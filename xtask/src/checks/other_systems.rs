//! Runs the solutions' samples on Windows under wine and on ARM Linux under qemu.
//! Type-checks them for macOS, and the tool for Windows and macOS.

use crate::conda::{self, ARM, MACOS, WINDOWS};
use crate::project::{Problem, for_each, shell, target_folder};
use crate::windows::wine::Wine;
use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// These get a judge's optimisation: the first two hold every kind of vector code, and the last has
/// large samples. For the rest it would only add time.
const OPTIMISED: [&str; 3] = [
    "library-checker-convolution-mod",
    "luogu-p4245",
    "luogu-p5363-mtt",
];

pub fn run() -> Result<()> {
    let toolchain = conda::cross_compiler()?;
    let wine = Wine::prepare(&toolchain)?;
    super::streams::check(&toolchain, &wine)?;
    let (shell, ladder) = (shell()?, target_folder().join("debug/cargo-ladder"));
    cmd!(shell, "cargo build --quiet --bin cargo-ladder").run()?;
    let mut problems = Problem::all()?;
    // The slowest go first, so that no core waits for them at the end.
    problems.sort_by_key(|it| !OPTIMISED.contains(&it.name.as_str()));
    for_each(&problems, |it| check_bundle(it, &ladder, &toolchain, &wine))?;

    let folder = target_folder().join("other-systems");
    let targets = [WINDOWS, MACOS].map(|target| format!("--target={target}"));
    cmd!(
        shell,
        "{toolchain}/bin/cargo check --quiet --locked --package cargo-ladder --target-dir {folder} {targets...}"
    )
    .env("RUSTC", toolchain.join("bin/rustc"))
    .env("RUSTFLAGS", "--deny=warnings")
    .run()?;
    Ok(())
}

/// A bundle that was fitted holds code for its judge's system alone, so each is made again with no limit.
fn portable_bundle(shell: &Shell, problem: &Problem, ladder: &Path) -> Result<PathBuf> {
    let (folder, output) = (&problem.folder, shell.current_dir().join("main.rs"));
    let bundle = cmd!(
        shell,
        "{ladder} bundle {folder} --judge qoj --edition 2024 --output {output}"
    );
    bundle
        .env("LADDER_CACHE_DIR", target_folder().join("tmp/cache"))
        .quiet()
        .run()?;
    Ok(output)
}

fn check_bundle(problem: &Problem, ladder: &Path, toolchain: &Path, wine: &Wine) -> Result<()> {
    let (shell, scratch) = (shell()?, tempfile::tempdir()?);
    shell.change_dir(scratch.path());
    let bundle = portable_bundle(&shell, problem, ladder)?;
    let level = if OPTIMISED.contains(&problem.name.as_str()) {
        "3"
    } else {
        "0"
    };
    let rustc = |target: &str| {
        cmd!(
            shell,
            "{toolchain}/bin/rustc --edition 2024 --deny warnings -Copt-level={level} -Cdebug-assertions=off
                --target {target} {bundle}"
        )
        .quiet()
    };

    let linker = format!("-Clinker={}", wine.linker().display());
    rustc(WINDOWS)
        .arg(linker)
        .env("LINK", wine.linker_flags())
        .run()?;
    problem.check_samples(&shell, || wine.command(&shell, "main.exe".as_ref()))?;

    rustc(ARM).arg("-Clinker=aarch64-linux-gnu-gcc").run()?;
    problem.check_samples(&shell, || {
        cmd!(shell, "qemu-aarch64 -L /usr/aarch64-linux-gnu main")
    })?;

    rustc(MACOS).arg("--emit=metadata").run()?;
    println!(
        "{}: passes on Windows and ARM, and type-checks for macOS",
        problem.name
    );
    Ok(())
}
