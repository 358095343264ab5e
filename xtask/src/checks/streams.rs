//! Standard input and output on Windows, where other rules decide what runs at exit.

use crate::project::{repository, shell};
use crate::{conda::WINDOWS, windows::wine::Wine};
use anyhow::{Result, ensure};
use std::path::Path;
use xshell::cmd;

/// A scenario of `tests/solutions/streams.rs`, its input and its output.
const SCENARIOS: [[&str; 3]; 6] = [
    ["exit", "", "1\n2\n3"],
    ["exit-on-a-thread", "", "1\n2\n3\n"],
    ["forget", "", "1\n"],
    ["print-in-a-destructor", "", "1\n2\n3\n"],
    ["one-inside-another", "2 7 8", "7\n8\n"],
    ["one-on-each-thread", "1 2\n3\n4", "1\n2\n3\n4\n"],
];

pub fn check(toolchain: &Path, wine: &Wine) -> Result<()> {
    let (shell, scratch, root) = (shell()?, tempfile::tempdir()?, repository());
    shell.change_dir(scratch.path());
    let rustc = || {
        cmd!(
            shell,
            "{toolchain}/bin/rustc --edition 2024 --target {WINDOWS}"
        )
        .quiet()
    };
    rustc()
        .args(["--crate-type=lib", "--crate-name=library"])
        .arg(root.join("library/src/lib.rs"))
        .run()?;
    rustc()
        .args(["--extern=library", "-L."])
        .arg(root.join("tests/solutions/streams.rs"))
        .arg(format!("-Clinker={}", wine.linker().display()))
        .env("LINK", wine.linker_flags())
        .run()?;
    for [name, input, expected] in SCENARIOS {
        let program = wine.command(&shell, "streams.exe".as_ref());
        let output = program.arg(name).stdin(input).ignore_status().output()?;
        ensure!(output.stdout == expected.as_bytes(), "{name}: {output:?}");
    }
    println!("Io loses no output on Windows");
    Ok(())
}
