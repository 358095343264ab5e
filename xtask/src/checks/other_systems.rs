//! Runs the committed bundles' samples on Windows under wine and on ARM Linux under qemu.
//! Type-checks them for macOS, and the tool for all three.

use crate::conda::{self, ARM, MACOS, WINDOWS};
use crate::project::{Problem, for_each, shell, target_folder};
use crate::windows::wine::Wine;
use anyhow::Result;
use std::path::Path;
use xshell::cmd;

/// These hold every kind of vector code, so they get a judge's optimisation. For the rest it would only add time.
const OPTIMISED: [&str; 2] = ["library-checker-convolution-mod", "luogu-p4245"];

pub fn run() -> Result<()> {
    let toolchain = conda::cross_compiler()?;
    let wine = Wine::prepare(&toolchain)?;
    for_each(&Problem::all()?, |it| check_bundle(it, &toolchain, &wine))?;

    let (shell, folder) = (shell()?, target_folder().join("other-systems"));
    let targets = [WINDOWS, ARM, MACOS].map(|target| format!("--target={target}"));
    cmd!(
        shell,
        "{toolchain}/bin/cargo check --quiet --locked --package cargo-ladder --target-dir {folder} {targets...}"
    )
    .env("RUSTC", toolchain.join("bin/rustc"))
    .env("RUSTFLAGS", "--deny=warnings")
    .run()?;
    Ok(())
}

fn check_bundle(problem: &Problem, toolchain: &Path, wine: &Wine) -> Result<()> {
    let (shell, scratch) = (shell()?, tempfile::tempdir()?);
    shell.change_dir(scratch.path());
    let bundle = problem.bundle();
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
