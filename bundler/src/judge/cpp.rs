//! Compiles a helper that is written in C++.

use super::compiler::cached;
use crate::system;
use crate::system::files::{cannot_read, scratch_folder};
use crate::system::terminal::shown;
use crate::toolchain::cache::{self, Input, Inputs, Key};
use crate::toolchain::crate_graph::read_dep_info;
use anyhow::{Context, Result, ensure};
use std::convert::Infallible;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

const HEADERS: &str = "cpp-headers";

#[derive(Hash)]
struct Cpp<'a> {
    compiler: OsString,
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
    let compiler = std::env::var_os("CXX").unwrap_or("c++".into());
    let cpp = Cpp {
        compiler,
        source,
        flags,
    };
    let stack = system::linker_stack_flag(stack, false);
    let Ok(program) = cached(cache::key(&(&cpp, cpp.sources()?, &stack)), |output| {
        log::info!(target: "Compiling", "{}", shown(source));
        cpp.run(output, stack.as_deref().as_slice())
            .map(Ok::<_, Infallible>)
    })?;
    Ok(program)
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

    fn run(&self, output: &Path, more: &[&str]) -> Result<()> {
        let mut command = Command::new(&self.compiler);
        command
            .args(["-O2", "-std=c++17"])
            .arg(self.source)
            .arg("-o")
            .arg(output);
        command.args(&self.flags).args(more);
        log::debug!("running {command:?}");
        let finished = command
            .output()
            .with_context(|| format!("cannot run {}", self.compiler.display()))?;
        let errors = String::from_utf8_lossy(&finished.stderr);
        ensure!(finished.status.success(), "it does not compile\n{errors}");
        Ok(())
    }
}
