//! Compiles a helper that is written in C++.

use super::executables::cached;
use crate::system::files::cannot_read;
use crate::system::terminal;
use crate::system::terminal::shown;
use crate::toolchain::cache;
use anyhow::{Context, Result, bail};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

/// testlib's checkers come as C++, with the header beside them.
pub fn compile_cpp(source: &Path) -> Result<PathBuf> {
    let text = std::fs::read(source).with_context(|| cannot_read(source))?;
    let neighbours = source
        .parent()
        .and_then(|folder| folder.read_dir().ok())
        .into_iter()
        .flatten()
        .flatten();
    let headers = neighbours.map(|entry| entry.path()).filter(|path| {
        path.extension()
            .is_some_and(|extension| extension == "h" || extension == "hpp")
    });
    let headers: BTreeSet<_> = headers.map(|path| std::fs::read(path).ok()).collect();
    let compiler = std::env::var_os("CXX").unwrap_or("c++".into());
    let built = cached(cache::key(&(text, headers, &compiler)), |output| {
        terminal::status("Compiling", shown(source));
        let finished = Command::new(&compiler)
            .args(["-O2", "-std=c++17"])
            .arg(source)
            .arg("-o")
            .arg(output)
            .output();
        let finished = finished.with_context(|| format!("cannot run {}", compiler.display()))?;
        Ok(finished
            .status
            .success()
            .then_some(())
            .ok_or(finished.stderr))
    });
    built?.or_else(|errors| bail!("it does not compile\n{}", String::from_utf8_lossy(&errors)))
}
