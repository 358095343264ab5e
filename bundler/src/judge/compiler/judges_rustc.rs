//! Finds the compiler that a judge has, on this machine.

use crate::toolchain::Judge;
use crate::workspace::settings::Words;
use semver::Version;
use std::env;
use std::path::PathBuf;

/// The one that the profile names, else rustup's toolchain of the judge's version.
pub fn find(profile: &Judge) -> Option<Words> {
    let installed = || {
        let version = profile.rust_version.as_ref();
        let program = installed(version.filter(|_| env::var_os("RUSTC").is_none())?)?;
        Some(Words {
            program: program.into_os_string().into_string().ok()?,
            arguments: Vec::new(),
        })
    };
    profile
        .rustc
        .as_ref()
        .map(|it| Words {
            program: it[0].clone(),
            arguments: it[1..].to_vec(),
        })
        .or_else(installed)
}

/// Asking rustup would be slower, and it may download what it lacks.
fn installed(version: &Version) -> Option<PathBuf> {
    let home = env::var_os("RUSTUP_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".rustup")))?;
    let release = format!("{}.{}", version.major, version.minor);
    let toolchains = home.join("toolchains").read_dir().ok()?.flatten();
    let candidates = toolchains.filter_map(|toolchain| {
        let name = toolchain.file_name().into_string().ok()?;
        let number = name.split('-').next()?;
        let rustc = toolchain.path().join("bin").join("rustc");
        let rustc = rustc.with_extension(env::consts::EXE_EXTENSION);
        // Patch releases have the same library.
        let fits = number == release || number.starts_with(&format!("{release}."));
        let rank = (
            name.contains(env::consts::ARCH),
            number == version.to_string(),
        );
        (fits && rustc.is_file()).then_some((rank, rustc))
    });
    candidates.max().map(|(_, rustc)| rustc)
}
