//! Programs with `read_vec`, `convolve` and `print`, as ladder fits them to Luogu, against the baseline.
//!
//! If `LADDER` names a built `cargo-ladder`, it is used in place of a release build.

use crate::runner::{against_baseline, compile, repository, succeed, COLUMNS};
use crate::timing::{print_header, FRIENDLY, UNFRIENDLY};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Bytes of the contestant's other code.
const OWN_CODE: [usize; 2] = [0, 15_000];

pub fn table() {
    print_header(&[&["Modulus", "Other code", "Bytes"][..], &COLUMNS].concat());
    rows::<FRIENDLY>(false);
    rows::<UNFRIENDLY>(false);
    rows::<UNFRIENDLY>(true);
}

fn rows<const M: u32>(at_run_time: bool) {
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let (name, constant, setup) = match at_run_time {
        true => (format!("{M}, at run time"), 0, SET_MODULUS),
        false => (M.to_string(), M, ""),
    };
    let bundles = OWN_CODE.map(|bytes| {
        let source = solution(constant, setup) + &own_code(bytes);
        fit(&source, &scratch.path().join(bytes.to_string()))
    });
    let programs = bundles.each_ref().map(|bundle| compile(bundle, "2021"));
    let cells = against_baseline::<M>(&programs, scratch.path());
    for ((own, bundle), cells) in OWN_CODE.iter().zip(bundles).zip(cells) {
        let bytes = fs::metadata(bundle).expect("the bundle exists").len();
        println!("| {name} | {own} | {bytes} | {cells} |");
    }
}

const SET_MODULUS: &str =
    "library::modint::set_modulus(std::env::args().nth(1).unwrap().parse().unwrap());";

fn solution(modulus: u32, setup: &str) -> String {
    format!(
        "use library::{{convolution::convolve, io::Io, modint::ModInt}};

fn main() {{
    {setup}
    let mut io = Io::new();
    let (n, m) = io.read();
    let a: Vec<ModInt<{modulus}>> = io.read_vec(n);
    let b = io.read_vec(m);
    io.print(convolve(&a, &b));
}}
"
    )
}

/// A solution stays as typed, so comments take the room that code would.
fn own_code(bytes: usize) -> String {
    format!("//{}\n", "-".repeat(97)).repeat(bytes / 100)
}

/// Makes a package in `folder`, and gives the path of its bundle.
fn fit(source: &str, folder: &Path) -> PathBuf {
    let manifest = format!(
        "[package]\nname = 'fitted'\nedition = '2021'\n[dependencies]\nlibrary.path = {:?}\n[workspace]\n",
        repository().join("library")
    );
    fs::create_dir_all(folder.join("src")).expect("the folder is made");
    fs::write(folder.join("Cargo.toml"), manifest).expect("the manifest is written");
    fs::write(folder.join("src/main.rs"), source).expect("the solution is written");
    let bundle = folder.join("bundle.rs");
    succeed(
        ladder()
            .args(["bundle", "--judge", "luogu", "--manifest-path"])
            .arg(folder.join("Cargo.toml"))
            .arg("-o")
            .arg(&bundle)
            .stdout(std::io::stderr()),
    );
    bundle
}

fn ladder() -> Command {
    if let Some(program) = std::env::var_os("LADDER") {
        return Command::new(program);
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--release", "--"]);
    cargo.current_dir(repository());
    cargo
}
