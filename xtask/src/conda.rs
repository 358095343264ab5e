//! Other Rust toolchains, from conda-forge. They need micromamba.

use crate::project::{shell, target_folder};
use anyhow::Result;
use std::path::PathBuf;
use xshell::cmd;

pub const LINUX: &str = "x86_64-unknown-linux-gnu";
pub const WINDOWS: &str = "x86_64-pc-windows-msvc";
pub const ARM: &str = "aarch64-unknown-linux-gnu";
pub const MACOS: &str = "aarch64-apple-darwin";

/// The folder of a Linux toolchain that compiles for all four systems.
pub fn cross_compiler() -> Result<PathBuf> {
    // A standard library fits only the compiler that built it, and conda-forge has all four for this one.
    install("1.94.0", "linux-64", &[LINUX, WINDOWS, ARM, MACOS])
}

/// Installs once, and returns the folder.
pub fn install(version: &str, platform: &str, targets: &[&str]) -> Result<PathBuf> {
    let shell = shell()?;
    let folder = target_folder().join(format!("toolchains/rust-{version}-{platform}"));
    let complete = folder.join("complete");
    if !complete.exists() {
        shell.remove_path(&folder)?;
        let libraries = targets.iter().map(|it| format!("rust-std-{it}={version}"));
        // Without --no-deps it would bring a whole C toolchain.
        cmd!(
            shell,
            "micromamba create --quiet --yes --no-deps --channel conda-forge --platform {platform}
                --prefix {folder} rust={version} {libraries...}"
        )
        .run()?;
        shell.write_file(complete, "")?;
    }
    Ok(folder)
}
