//! The bundler beside cargo-equip, which must be installed.

use super::lab::{Lab, measure};
use super::table::{grouped, header, race, row};
use crate::project::repository;
use anyhow::{Context, Result};
use toml_edit::DocumentMut;
use xshell::{Cmd, cmd};

const OUTPUT: &str = "bundle.rs";
const FIXTURES: &str = "tests/fixtures/crates";

fn ladder<'a>(lab: &'a Lab, flags: &[&str]) -> Cmd<'a> {
    let bundle = [
        "bundle",
        "--manifest-path",
        "Cargo.toml",
        "--output",
        OUTPUT,
    ];
    lab.ladder(&bundle).args(flags)
}

/// Its quickest and smallest: no check of the result, no rustfmt, no comments.
fn equip<'a>(lab: &'a Lab, flags: &[&str]) -> Cmd<'a> {
    cmd!(
        lab.shell,
        "cargo equip --no-check --no-rustfmt --remove docs --remove comments -o {OUTPUT} {flags...}"
    )
}

fn require_equip(lab: &Lab) -> Result<()> {
    let found = measure(cmd!(lab.shell, "cargo equip --version"));
    found
        .map(drop)
        .context("run `cargo install cargo-equip --version 0.20.1 --locked`")
}

pub fn sizes(lab: &Lab) -> Result<()> {
    require_equip(lab)?;
    let columns = [
        "Program",
        "ladder",
        "`--tight`",
        "`--tight --minify`",
        "cargo-equip",
        "cargo-equip, minified",
    ];
    header("Bytes", &columns);
    for fixture in lab.shell.read_dir(repository().join(FIXTURES))? {
        let name = fixture.file_name().unwrap_or_default().to_string_lossy();
        let _package = (lab.shell).push_dir(lab.copy(&format!("{FIXTURES}/{name}"), &name)?);
        let contenders = [
            ladder(lab, &["--edition=2021"]),
            ladder(lab, &["--edition=2021", "--tight"]),
            ladder(lab, &["--edition=2021", "--tight", "--minify"]),
            equip(lab, &[]),
            equip(lab, &["--minify", "all"]),
        ];
        let cells = contenders.into_iter().map(|it| checked_size(lab, it));
        row(&name, cells.collect::<Result<Vec<String>>>()?);
    }
    Ok(())
}

/// The size of a bundle, if it is written, compiles alone and prints what Cargo's build does.
fn checked_size(lab: &Lab, bundler: Cmd) -> Result<String> {
    let shell = &lab.shell;
    shell.remove_path(OUTPUT)?;
    let compile = cmd!(
        shell,
        "rustc --edition=2021 -Cdebug-assertions=off {OUTPUT} -o program"
    );
    if let Err(error) = measure(bundler).and_then(|_| measure(compile)) {
        let needs_network = error.to_string().contains("git clone");
        return Ok(if needs_network {
            "needs the network"
        } else {
            "fails"
        }
        .to_owned());
    }
    let case: DocumentMut = shell.read_file("case.toml").unwrap_or_default().parse()?;
    let input = case
        .get("input")
        .and_then(|it| it.as_str())
        .unwrap_or_default();
    let printed = cmd!(shell, "./program")
        .stdin(input)
        .ignore_status()
        .output()?;
    Ok(
        if printed.stdout == shell.read_binary_file("expected.out")? {
            grouped(shell.read_binary_file(OUTPUT)?.len() as u64)
        } else {
            "wrong output".to_owned()
        },
    )
}

pub fn speed(lab: &Lab) -> Result<()> {
    require_equip(lab)?;
    let shell = &lab.shell;
    shell.change_dir(lab.copy(&format!("{FIXTURES}/acl-convolution"), "package")?);
    measure(ladder(lab, &[]))?;
    shell.copy_file(OUTPUT, "plain.rs")?;
    let after_edit = |command: Cmd| {
        lab.edit("src/main.rs")?;
        shell.remove_path(OUTPUT)?;
        measure(command)
    };
    race(
        "After an edit to acl-convolution",
        11,
        &[
            ("`rustc -O` on ladder's bundle", &|| {
                measure(cmd!(shell, "rustc --edition=2021 -O plain.rs"))
            }),
            ("`ladder bundle`", &|| after_edit(ladder(lab, &[]))),
            ("`ladder bundle --edition 2024`", &|| {
                after_edit(ladder(lab, &["--edition=2024"]))
            }),
            ("`ladder bundle --minify`", &|| {
                after_edit(ladder(lab, &["--minify"]))
            }),
            ("`cargo equip --no-check --no-rustfmt`", &|| {
                after_edit(equip(lab, &[]))
            }),
            ("`ladder bundle --verify`", &|| {
                after_edit(ladder(lab, &["--verify"]))
            }),
            ("`cargo equip --no-rustfmt`, which also checks", &|| {
                after_edit(cmd!(shell, "cargo equip --no-rustfmt -o {OUTPUT}"))
            }),
        ],
    )
}
