//! Finds the Cargo and rustc that apply in a package's folder, and notices when they change.

use super::cache::{self, Input, Key};
use super::configuration;
use super::judge::Judge;
use super::rustc::Rustc;
use anyhow::{Context, Result};
use semver::Version;
use serde::{Deserialize, Serialize};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Variables that start with one of these configure Cargo, rustc or rustup.
const SETTING_PREFIXES: [&str; 12] = [
    "CARGO_BUILD_",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_HOME",
    "CARGO_PROFILE_",
    "CARGO_REGISTR",
    "CARGO_RESOLVER_",
    "CARGO_TARGET_",
    "CARGO_UNSTABLE_",
    "RUSTC",
    "RUSTFLAGS",
    "RUSTUP_HOME",
    "RUSTUP_TOOLCHAIN",
];

#[derive(Debug, Serialize, Deserialize)]
pub struct Toolchain {
    /// Cargo's configuration and rustup's overrides depend on the working directory.
    folder: PathBuf,
    sysroot: PathBuf,
    /// The same compiler in any working directory.
    rustc: PathBuf,
    pub version: Version,
    /// The target triple of this machine.
    pub host: String,
    pub identity: Key,
}

impl Toolchain {
    pub fn find(folder: &Path) -> Result<Self> {
        let named = env::var_os("RUSTC").or_else(|| env::var_os("CARGO_BUILD_RUSTC"));
        let named = named
            .map(PathBuf::from)
            .or_else(|| configuration::rustc(folder));
        let program = [named.clone().unwrap_or("rustc".into()).into()];
        let rustc = Rustc::new(&program, 0, folder, &Judge::default()).with_shell_variables();
        let about = rustc.clone().arg("-vV").run()?.stdout;
        let sysroot = PathBuf::from(
            rustc
                .clone()
                .arg("--print=sysroot")
                .run()?
                .stdout
                .trim_end(),
        );
        let field = |name: &str| {
            let value = about.lines().find_map(|line| line.strip_prefix(name));
            value.with_context(|| format!("`rustc -vV` prints no `{name}`"))
        };
        let own = Some(program_in(&sysroot, "rustc")).filter(|it| it.is_file());
        Ok(Self {
            folder: folder.to_owned(),
            version: field("release: ")?.parse()?,
            host: field("host: ")?.to_owned(),
            identity: cache::key(&(&about, &sysroot, named.as_deref().and_then(fingerprint))),
            rustc: named.or(own).unwrap_or("rustc".into()),
            sysroot,
        })
    }

    pub fn cargo(&self, subcommand: &str, manifest_path: &Path) -> Command {
        let mut command = Command::new(program("cargo"));
        command.current_dir(&self.folder);
        command.args([subcommand, "--color=never", "--manifest-path"]);
        command.arg(manifest_path);
        command
    }

    /// The user's compiler, with the judge's settings.
    pub fn rustc(&self, judge: &Judge) -> Rustc {
        Rustc::new(
            &[self.rustc.clone().into()],
            self.identity,
            &self.folder,
            judge,
        )
    }

    /// `None` if it is not installed.
    pub fn clippy(&self, judge: &Judge) -> Option<Rustc> {
        let driver = program_in(&self.sysroot, "clippy-driver");
        let identity = fingerprint(&driver)?;
        Some(Rustc::new(&[driver.into()], identity, &self.folder, judge))
    }

    /// The one that the judge's profile names, else rustup's toolchain of the judge's version.
    pub fn judges_rustc(&self, judge: &Judge) -> Option<Rustc> {
        let command = match &judge.rustc {
            Some(words) => words.iter().map(Into::into).collect(),
            None if env::var_os("RUSTC").is_some() => return None,
            None => vec![installed_rustc(judge.rust_version.as_ref()?)?.into_os_string()],
        };
        // The program may be rustup's, which runs one of these.
        let behind: Vec<_> = installed().map(|it| fingerprint(&it.1)).collect();
        let identity = cache::key(&(
            fingerprint(command.first()?.as_ref()),
            behind,
            self.identity,
        ));
        Some(Rustc::new(&command, identity, &self.folder, judge))
    }

    /// Every place where Cargo looks for its configuration.
    pub fn configuration_files(&self) -> impl Iterator<Item = PathBuf> + use<> {
        configuration::files(&self.folder).into_iter()
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        let overrides = (self.folder.ancestors())
            .flat_map(|it| ["rust-toolchain.toml", "rust-toolchain"].map(|name| it.join(name)));
        let default = home::rustup_home().map(|home| home.join("settings.toml"));
        let files = self.configuration_files().chain(overrides).chain(default);
        let programs = [program_in(&self.sysroot, "rustc"), self.rustc.clone()];
        files.map(Input::File).chain(programs.map(Input::Binary))
    }
}

/// Each of rustup's toolchains, by name, with its rustc. Asking rustup is slower, and it may download what it lacks.
fn installed() -> impl Iterator<Item = (String, PathBuf)> {
    let folder = home::rustup_home().and_then(|home| home.join("toolchains").read_dir());
    folder.into_iter().flatten().flatten().filter_map(|entry| {
        let rustc = Some(program_in(&entry.path(), "rustc")).filter(|it| it.is_file());
        entry.file_name().into_string().ok().zip(rustc)
    })
}

fn installed_rustc(version: &Version) -> Option<PathBuf> {
    let release = format!("{}.{}", version.major, version.minor);
    let candidates = installed().filter_map(|(name, rustc)| {
        let number = name.split('-').next()?;
        // Patch releases have the same library.
        let fits = number == release || number.starts_with(&format!("{release}."));
        let rank = (
            name.contains(env::consts::ARCH),
            number == version.to_string(),
        );
        fits.then_some((rank, rustc))
    });
    candidates.max().map(|(_, rustc)| rustc)
}

fn program_in(sysroot: &Path, name: &str) -> PathBuf {
    (sysroot.join("bin").join(name)).with_extension(env::consts::EXE_EXTENSION)
}

/// A digest of the variables and programs that this process would build with.
pub fn environment() -> Key {
    let is_setting = |name: &str| SETTING_PREFIXES.iter().any(|it| name.starts_with(it));
    let mut settings: Vec<_> = env::vars_os()
        .filter(|(name, _)| is_setting(&name.to_string_lossy()))
        .collect();
    settings.sort();
    let programs = ["cargo", "rustc"].map(|name| fingerprint(&program(name)));
    cache::key(&(settings, programs))
}

fn program(name: &str) -> PathBuf {
    env::var_os(name.to_uppercase()).map_or_else(|| name.into(), PathBuf::from)
}

/// `None` if there is no such program.
fn fingerprint(program: &Path) -> Option<Key> {
    let file = which::which(program).ok()?;
    Some(cache::key(&(
        Input::Binary(file.clone()).fingerprint(),
        file,
    )))
}
