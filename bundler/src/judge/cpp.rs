//! Compiles a helper that is written in C++.

use super::compiler::cached;
use crate::system;
use crate::system::files::{cannot_read, scratch_folder};
use crate::system::terminal::shown;
use crate::toolchain::cache::{self, Input, Inputs, Key};
use crate::toolchain::crate_graph::read_dep_info;
use crate::workspace::settings::Words;
use anyhow::{Context, Error, Result, bail};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

const HEADERS: &str = "cpp-headers";

/// The newest first. Some compilers know a standard only by its draft's name.
const STANDARDS: [&str; 6] = ["c++26", "c++23", "c++2b", "c++20", "c++2a", "c++17"];

#[derive(Hash)]
struct Cpp<'a> {
    /// A program and its first arguments.
    compiler: Vec<OsString>,
    source: &'a Path,
    flags: Vec<OsString>,
}

/// `stack` is in bytes.
pub fn compile_cpp(source: &Path, mut flags: Vec<OsString>, stack: u64) -> Result<PathBuf> {
    source.metadata().with_context(|| cannot_read(source))?;
    flags.extend(
        testlib_folder(source)
            .into_iter()
            .flat_map(|folder| ["-I".into(), folder.into()]),
    );
    let cpp = Cpp {
        compiler: compiler()?,
        source,
        flags,
    };
    let stack = system::linker_stack_flag(stack, false);
    cached(cache::key(&(&cpp, cpp.sources()?, &stack)), |output| {
        log::info!(target: "Compiling", "{}", shown(source));
        cpp.run(output, stack.as_deref().as_slice())
    })
}

/// `$CXX` may hold flags, or be a path with spaces.
fn compiler() -> Result<Vec<OsString>> {
    let set = std::env::var_os("CXX").filter(|set| !set.is_empty());
    let set = set.unwrap_or("c++".into());
    let Some(line) = set.to_str().filter(|_| which::which(&set).is_err()) else {
        return Ok(vec![set]);
    };
    let words: Words = line
        .parse()
        .map_err(Error::msg)
        .context("cannot read $CXX")?;
    Ok([words.program]
        .into_iter()
        .chain(words.arguments)
        .map(Into::into)
        .collect())
}

/// The nearest `testlib.h`. Library Checker keeps one in `common/`, above all its problems.
fn testlib_folder(source: &Path) -> Option<PathBuf> {
    // Not the canonical path: on Windows, that has a form that compilers refuse.
    let depth = source.canonicalize().ok()?.iter().count() - 1;
    let above = std::iter::successors(source.parent().map(Path::to_owned), |folder| {
        Some(folder.join(".."))
    });
    let mut folders = above
        .take(depth)
        .flat_map(|folder| [folder.clone(), folder.join("common")]);
    folders.find(|folder| folder.join("testlib.h").is_file())
}

impl Cpp<'_> {
    /// A digest of the source and of every header that the compiler reads for it.
    fn sources(&self) -> Result<Key> {
        let key = cache::key(self);
        if let Some((inputs, ())) = cache::load_current(HEADERS, key) {
            return Ok(cache::key(&inputs));
        }
        let started = SystemTime::now();
        let folder = scratch_folder()?;
        let list = folder.path().join("headers.d");
        self.run(&list, &["-M", "-MP"])?;
        let headers = read_dep_info(&list, &std::env::current_dir()?);
        // A new header beside the source is found before any other of its name.
        let names = headers.iter().filter_map(|header| match header {
            Input::File(path) => Some(Input::Exists(self.source.with_file_name(path.file_name()?))),
            _ => None,
        });
        let own: Vec<_> = names.chain([Input::File(self.source.to_owned())]).collect();
        let inputs = Inputs::record(started, headers.into_iter().chain(own));
        cache::store(HEADERS, key, &(&inputs, ()));
        Ok(cache::key(&inputs))
    }

    /// With the newest standard that the compiler has. Code that this one refuses gets the oldest.
    fn run(&self, output: &Path, more: &[&str]) -> Result<()> {
        let is_standard = |word: &OsString| word.as_encoded_bytes().starts_with(b"-std=");
        let flags = STANDARDS.map(|standard| Some(format!("-std={standard}")));
        let flags = if self.compiler.iter().any(is_standard) {
            &[None]
        } else {
            &flags[..]
        };
        let mut errors = None;
        for (index, flag) in flags.iter().enumerate() {
            let is_last = index + 1 == flags.len();
            if errors.is_some() && !is_last {
                continue;
            }
            let mut command = Command::new(&self.compiler[0]);
            command.args(&self.compiler[1..]).arg("-O2").args(flag);
            command
                .arg(self.source)
                .arg("-o")
                .arg(output)
                .args(&self.flags)
                .args(more);
            log::debug!("running {command:?}");
            let finished = command.output();
            let finished =
                finished.with_context(|| format!("cannot run {}", self.compiler[0].display()))?;
            if finished.status.success() {
                return Ok(());
            }
            let said = String::from_utf8_lossy(&finished.stderr).into_owned();
            let is_unknown = flag.as_ref().is_some_and(|flag| said.contains(flag));
            if is_last || !is_unknown {
                errors.get_or_insert(said);
            }
        }
        bail!("it does not compile\n{}", errors.unwrap_or_default())
    }
}
