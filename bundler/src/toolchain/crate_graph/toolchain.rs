//! Starts the Cargo and rustc that apply in a package's folder, and notices when they change.

use super::paths::folder_of;
use super::settings::with_includes;
use crate::toolchain::cache::{self, Input, Key};
use crate::toolchain::fault::in_setup;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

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
    /// The target triple of this machine.
    pub host: String,
    pub identity: Key,
}

impl Toolchain {
    pub fn find(folder: &Path) -> Result<Self> {
        let ask = |arguments: &[&str]| {
            stdout_of(
                Command::new(program("rustc"))
                    .current_dir(folder)
                    .args(arguments),
            )
        };
        let version = ask(&["-vV"])?;
        let sysroot = PathBuf::from(ask(&["--print", "sysroot"])?.trim_end());
        let host = version.lines().find_map(|line| line.strip_prefix("host: "));
        Ok(Self {
            folder: folder.to_owned(),
            host: host.context("`rustc -vV` names no host")?.to_owned(),
            identity: cache::key(&(&version, &sysroot)),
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

    /// It may be given any working directory.
    pub fn rustc(&self) -> Command {
        let own = rustc_in(&self.sysroot);
        let is_chosen = env::var_os("RUSTC").is_none() && own.is_file();
        let mut command = Command::new(if is_chosen { own } else { program("rustc") });
        command.current_dir(&self.folder);
        command
    }

    /// Every place where Cargo looks for its configuration.
    pub fn configuration_files(&self) -> impl Iterator<Item = PathBuf> {
        let folders = self.folder.ancestors().map(|folder| folder.join(".cargo"));
        let files = (folders.chain(home("CARGO_HOME", ".cargo")))
            .flat_map(|folder| ["config.toml", "config"].map(|name| folder.join(name)));
        with_includes(files.collect()).into_iter()
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        let files = self.configuration_files().chain(rustup_files(&self.folder));
        files
            .map(Input::File)
            .chain([Input::Binary(rustc_in(&self.sysroot))])
    }
}

/// Has Cargo type-check the library of a package. The error holds what Cargo said.
pub fn check_library(manifest_path: &Path) -> Result<()> {
    let toolchain = Toolchain::find(folder_of(manifest_path))?;
    let mut cargo = toolchain.cargo("check", manifest_path);
    cargo.args(["--lib", "--quiet", "--message-format=short"]);
    let output = output_of(&mut cargo)?;
    // In this format the errors start with their file, so `complaint` would pass over them.
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", said.trim_end());
    Ok(())
}

/// The files by which rustup chooses a toolchain in `folder`.
fn rustup_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let names = ["rust-toolchain.toml", "rust-toolchain"];
    let overrides = folder
        .ancestors()
        .flat_map(move |it| names.map(|name| it.join(name)));
    overrides.chain(home("RUSTUP_HOME", ".rustup").map(|home| home.join("settings.toml")))
}

/// Changes whenever `rustc` in `folder` may have become another compiler. Starts no program.
pub fn toolchain_fingerprint(folder: &Path) -> Key {
    let installed =
        home("RUSTUP_HOME", ".rustup").and_then(|it| it.join("toolchains").read_dir().ok());
    let compilers = installed
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| Input::Binary(rustc_in(&it.path())));
    let inputs = rustup_files(folder).map(Input::File).chain(compilers);
    let mut fingerprints: Vec<_> = inputs
        .map(|it| it.fingerprint())
        .filter(|&it| it != 0)
        .collect();
    fingerprints.sort();
    cache::key(&(environment(), fingerprints))
}

fn rustc_in(sysroot: &Path) -> PathBuf {
    sysroot
        .join("bin/rustc")
        .with_extension(env::consts::EXE_EXTENSION)
}

/// A digest of the variables and programs that this process would build with.
pub fn environment() -> Key {
    let mut settings: Vec<_> = env::vars_os()
        .filter(|(name, _)| {
            let name = name.to_string_lossy();
            SETTING_PREFIXES
                .iter()
                .any(|prefix| name.starts_with(prefix))
        })
        .collect();
    settings.sort();
    let programs = ["cargo", "rustc"].map(|name| {
        let file = located(&program(name))?;
        Some((Input::Binary(file.clone()).fingerprint(), file))
    });
    cache::key(&(settings, programs))
}

fn program(name: &str) -> PathBuf {
    env::var_os(name.to_uppercase()).map_or_else(|| name.into(), PathBuf::from)
}

fn located(program: &Path) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let mut candidates = env::split_paths(&path).map(|folder| folder.join(program));
    candidates.find_map(|mut file| {
        if file.extension().is_none() {
            file.set_extension(env::consts::EXE_EXTENSION);
        }
        file.is_file().then_some(file)
    })
}

fn home(variable: &str, default: &str) -> Option<PathBuf> {
    (env::var_os(variable).map(PathBuf::from)).or_else(|| Some(env::home_dir()?.join(default)))
}

pub fn output_of(command: &mut Command) -> Result<Output> {
    let output = command.stdin(Stdio::null()).output().with_context(|| {
        let program = command.get_program().to_string_lossy();
        format!("could not start `{program}`: is Rust installed and on the PATH?")
    });
    output.map_err(in_setup)
}

pub fn stdout_of(command: &mut Command) -> Result<String> {
    let output = output_of(command)?;
    if !output.status.success() {
        bail!("{}", complaint(command, &output));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Like [`stdout_of`], but makes do with the sources at hand when the registry is out of reach.
pub fn stdout_even_offline(cargo: &mut Command) -> Result<String> {
    let error = match stdout_of(cargo) {
        Ok(text) => return Ok(text),
        Err(error) => error,
    };
    stdout_of(cargo.arg("--offline")).map_err(|offline| {
        if offline.to_string().contains("failed to download") {
            anyhow!(
                "{error}\nRun `cargo fetch` once when online: Cargo wants the dev-dependencies too."
            )
        } else {
            error
        }
    })
}

/// What a failed program said, without its progress lines.
pub fn complaint(command: &Command, output: &Output) -> String {
    let stderr = String::from_utf8_lossy(&output.stderr);
    let lines = stderr.lines().skip_while(|line| !line.starts_with("error"));
    let error = lines.collect::<Vec<_>>().join("\n");
    match error.strip_prefix("error: ").unwrap_or(&error).trim_end() {
        "" => {
            let program = command.get_program().to_string_lossy();
            format!("`{program}` failed ({}) {}", output.status, stderr.trim())
        }
        error => error.to_owned(),
    }
}
