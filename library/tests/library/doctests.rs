//! The examples in the library's doc comments and manual. In edition 2021 each would be a program
//! of its own, so rustdoc runs them here as edition 2024, which builds them all into one.

use crate::support::output_of;
use std::{path::Path, process::Command};

fn run(program: &str, arguments: &[&str]) -> String {
    output_of(
        Command::new(program)
            .args(["--crate-name=library", "--edition=2024"])
            .args(arguments)
            .current_dir(env!("CARGO_MANIFEST_DIR")),
    )
}

/// The library is built with no features, as in the smallest bundle.
#[test]
#[ignore = "slow"]
fn every_example_passes_in_edition_2024() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("examples");
    let folder = folder.to_str().unwrap();
    run(
        "rustc",
        &["src/lib.rs", "--crate-type=lib", "--out-dir", folder],
    );
    let pages = [
        "library",
        "counting",
        "convolution",
        "series",
        "games",
        "matrices",
        "big-integers",
    ]
    .map(|page| format!("../docs/{page}.md"));
    for file in pages.iter().map(String::as_str).chain(["src/lib.rs"]) {
        let report = run(
            "rustdoc",
            &[file, "--test", "--extern=library", "-L", folder],
        );
        assert!(report.contains("... ok"), "{report}");
    }
}
