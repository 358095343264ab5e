//! A Cargo package in a scratch folder, and the ways to bundle it.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::Command;
use support::{Compiled, Finished, Scratch, copy_folder, ladder, repository, run};

pub const PLAIN_MAIN: &str = "fn main() { print!(\"{}\", algo::value()); }";

pub fn fixtures() -> PathBuf {
    repository().join("tests/fixtures")
}

/// Kept between runs, so that published crates are built once.
pub fn shared_folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// `rest` continues the `[package]` table.
pub fn manifest(name: &str, edition: &str, rest: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"{edition}\"\n{rest}\n")
}

pub struct Package {
    folder: Scratch,
    pub cache: PathBuf,
}

impl Deref for Package {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.folder
    }
}

impl Package {
    pub fn empty() -> Self {
        Self {
            folder: Scratch::default(),
            cache: shared_folder("cache"),
        }
    }

    /// A binary of edition 2021, with `rest` at the end of its manifest.
    pub fn binary(main: &str, rest: &str) -> Self {
        let package = Self::empty();
        package.set_manifest(rest);
        package.write("src/main.rs", main);
        package
    }

    /// [`PLAIN_MAIN`] over a library `algo` in `lib/`.
    pub fn with_library(library: &str) -> Self {
        let package = Self::binary(PLAIN_MAIN, "[dependencies]\nalgo.path = \"lib\"");
        package.write("lib/Cargo.toml", manifest("algo", "2021", ""));
        package.write("lib/src/lib.rs", library);
        package
    }

    /// `fixture` is such as `cases/cfg-features`.
    pub fn copy_of(fixture: &str) -> Self {
        let package = Self::empty();
        copy_folder(&fixtures().join(fixture), package.root());
        package
    }

    /// For tests that damage the cache, or need it cold.
    pub fn with_own_cache(self) -> Self {
        Self {
            cache: self.path(".cache"),
            ..self
        }
    }

    pub fn set_manifest(&self, rest: &str) {
        self.write(
            "Cargo.toml",
            manifest("solution", "2021", rest) + "[workspace]\n",
        );
    }

    #[track_caller]
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "no {old:?} in {file}");
        self.write(file, text.replace(old, new));
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = ladder!("bundle", "--manifest-path", self.path("Cargo.toml"));
        command.args(arguments).env("LADDER_CACHE_DIR", &self.cache);
        command
    }

    pub fn bundle(&self, arguments: &[&str]) -> Finished {
        run(&mut self.command(arguments))
    }

    /// What the bundle for `edition` prints.
    #[track_caller]
    pub fn output_as(&self, edition: &str) -> String {
        output_of(self.bundle(&["--edition", edition]), edition)
    }

    #[track_caller]
    pub fn output(&self) -> String {
        self.output_as("2021")
    }
}

/// Compiles and runs what `ladder bundle` wrote to stdout.
#[track_caller]
pub fn output_of(bundled: Finished, edition: &str) -> String {
    let program = Compiled::new(
        &bundled.exits(0).stdout,
        edition,
        &["-Cdebug-assertions=off"],
    );
    program.run(b"").exits(0).stdout
}
