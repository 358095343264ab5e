//! The examples in the library's doc comments. In edition 2021 each would be a program of its own,
//! so rustdoc runs them here as edition 2024, which builds them all into one.

use std::{path::Path, process::Command};

fn run(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program)
        .args(["src/lib.rs", "--crate-name=library", "--edition=2024"])
        .args(arguments)
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{text}");
    text
}

/// The library is built with no features, as in the smallest bundle.
#[test]
fn every_example_passes_in_edition_2024() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("examples");
    let folder = folder.to_str().unwrap();
    run("rustc", &["--crate-type=lib", "--out-dir", folder]);
    let report = run("rustdoc", &["--test", "--extern=library", "-L", folder]);
    assert!(report.contains("ModInt<M>::pow"), "{report}");
}
