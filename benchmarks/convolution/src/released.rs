//! `convolve` beside the last release's, in one process. Git gives that library, and plain `rustc -O`
//! builds both, as a judge would.

use crate::runner::{repository, succeed};
use crate::timing::{duration, instruction_sets, print_header, set_name, FRIENDLY, UNFRIENDLY};
use std::path::Path;
use std::process::Command;

const RELEASE: &str = "d72c819";
const FEATURES: [&str; 5] = [
    "avx512",
    "second-method",
    "tuning",
    "vector-kernels",
    "huge-pages",
];

pub fn table() {
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let folder = scratch.path();
    let archive = folder.join("released.tar");
    succeed(
        Command::new("git")
            .args(["archive", RELEASE, "library/src", "-o"])
            .arg(&archive)
            .current_dir(repository()),
    );
    succeed(
        Command::new("tar")
            .arg("xf")
            .arg(&archive)
            .current_dir(folder),
    );
    build_library("released", folder, folder);
    build_library("library", &repository(), folder);
    succeed(
        rustc(folder)
            .args([
                "--extern=released=libreleased.rlib",
                "--extern=library=liblibrary.rlib",
            ])
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("programs/beside_release.rs")),
    );

    print_header(&["Modulus", "N = M", "Vectors", "Now", RELEASE, "Share"]);
    for modulus in [FRIENDLY, UNFRIENDLY] {
        for set in instruction_sets() {
            for log in [10, 15, 19] {
                let output = Command::new(folder.join("beside_release"))
                    .args([modulus.to_string(), log.to_string(), format!("{set:?}")])
                    .output()
                    .expect("the program starts");
                assert!(output.status.success(), "{output:?}");
                let text = String::from_utf8_lossy(&output.stdout);
                let times: Vec<f64> = text.lines().map(|line| line.parse().unwrap()).collect();
                let (now, before, share) =
                    (duration(times[0]), duration(times[1]), times[0] / times[1]);
                println!(
                    "| {modulus} | 2^{log} | {} | {now} | {before} | {share:.2} |",
                    set_name(set)
                );
            }
        }
    }
}

fn rustc(folder: &Path) -> Command {
    let mut rustc = Command::new("rustc");
    rustc
        .args(["-O", "--edition=2021", "--cap-lints=allow"])
        .current_dir(folder);
    rustc
}

fn build_library(name: &str, repository: &Path, folder: &Path) {
    succeed(
        rustc(folder)
            .args(["--crate-type=rlib", "--crate-name", name])
            .args(FEATURES.map(|feature| format!("--cfg=feature={feature:?}")))
            .arg(repository.join("library/src/lib.rs")),
    );
}
