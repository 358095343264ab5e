//! Checks the library, every Luogu and CSES bundle, and seeded tight bundles, against the oldest judge: rustc 1.75 and edition 2021.

use crate::conda;
use crate::project::{Problem, for_each, shell};
use anyhow::{Context, Result};
use std::path::Path;
use toml_edit::{DocumentMut, Item};
use xshell::cmd;

const VERSION: &str = "1.75.0";
const FLAGS: [&str; 3] = ["--edition=2021", "--deny=warnings", "-O"];

pub fn run() -> Result<()> {
    let rustc = conda::install(VERSION, "linux-64", &[conda::LINUX])?.join("bin/rustc");
    for_each(&variants()?, |features| check_library(&rustc, features))?;
    let mut problems = Problem::all()?;
    problems.retain(|it| it.name.starts_with("luogu-") || it.name.starts_with("cses-"));
    for_each(&problems, |problem| {
        let (shell, scratch) = (shell()?, tempfile::tempdir()?);
        let (bundle, program) = (problem.bundle(), scratch.path().join("main"));
        cmd!(shell, "{rustc} {FLAGS...} {bundle} -o {program}")
            .quiet()
            .run()?;
        problem.check_samples(&shell, || shell.cmd(&program))?;
        println!("{}: its samples pass on rustc {VERSION}", problem.name);
        Ok(())
    })?;
    // `--workspace` builds nothing that `cargo test --workspace` has not.
    let shell = shell()?;
    let tests = cmd!(
        shell,
        "cargo test --workspace --test bundling -- --ignored other_std::"
    );
    Ok(tests.env("OLD_RUSTC", &rustc).run()?)
}

/// The features of each form that fitting can give the library on this compiler.
fn variants() -> Result<Vec<Vec<String>>> {
    let manifest: DocumentMut = shell()?.read_file("library/Cargo.toml")?.parse()?;
    let words = |list: &Item| -> Option<Vec<String>> {
        let list = list.as_array()?.iter();
        list.map(|word| word.as_str().map(str::to_owned)).collect()
    };
    let mut features = words(&manifest["features"]["default"]).context("no default features")?;
    let speed_ups = &manifest["package"]["metadata"]["ladder"]["speed-ups"];
    let mut variants = vec![features.clone()];
    for speed_up in words(speed_ups).context("no speed-ups")? {
        features.retain(|feature| *feature != speed_up);
        variants.push(features.clone());
    }
    variants.dedup();
    Ok(variants)
}

fn check_library(rustc: &Path, features: &[String]) -> Result<()> {
    let (shell, scratch) = (shell()?, tempfile::tempdir()?);
    let folder = scratch.path();
    let cfgs = features.iter().map(|it| format!("--cfg=feature={it:?}"));
    cmd!(
        shell,
        "{rustc} {FLAGS...} {cfgs...} --crate-type lib --crate-name library --emit metadata
            --out-dir {folder} library/src/lib.rs"
    )
    .quiet()
    .run()?;
    println!("the library with {features:?} builds on rustc {VERSION}");
    Ok(())
}
