//! Which programs are tried, and how Cargo builds them.

use crate::package::{Package, shared_folder};
use std::path::PathBuf;
use std::process::Command;
use support::run;

/// Quick to build, and with the checks of a release build.
pub const PROFILE: &str =
    "[profile.dev]\ndebug = false\ndebug-assertions = false\nincremental = false";

/// The first `count`, unless `LADDER_SEEDS` names others.
pub fn seeds(count: u64) -> Vec<u64> {
    let Ok(text) = std::env::var("LADDER_SEEDS") else {
        return (0..count).collect();
    };
    let (start, end) = text.split_once("..").expect("LADDER_SEEDS is like 0..10");
    (start.parse().unwrap()..end.parse().unwrap()).collect()
}

/// Returns the folder of the executables.
pub fn cargo_build(package: &Package, target: &str) -> PathBuf {
    let target = shared_folder(target);
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--quiet"]).current_dir(package.root());
    run(cargo.env("CARGO_TARGET_DIR", &target)).exits(0);
    target.join("debug")
}
