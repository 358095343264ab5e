//! Keeps compiled programs, so that nothing is compiled twice.

use crate::system::files::{cannot_read, cannot_write};
use crate::toolchain::cache::{self, Key};
use anyhow::{Context, Result};
use std::env::consts::EXE_EXTENSION;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

const KIND: &str = "executable";
const KEPT_FOR: Duration = Duration::from_secs(4 * 24 * 3600);

/// The executable for `key`. If there is none, `build` is asked to write it to a path in an empty folder.
pub fn cached<E: From<anyhow::Error>>(
    key: Key,
    build: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<PathBuf, E> {
    let (shelf, path) = place_for(key)?;
    if is_intact(&path, key) {
        return Ok(path);
    }
    let folder = fs::create_dir_all(&shelf)
        .and_then(|()| tempfile::tempdir_in(&shelf))
        .with_context(|| cannot_write(&shelf))?;
    let built = folder.path().join("main").with_extension(EXE_EXTENSION);
    build(&built)?;
    // Another command may have got there first, and be running its copy.
    if !is_intact(&path, key) {
        let bytes = fs::read(&built).with_context(|| cannot_read(&built))?;
        cache::store(KIND, key, &cache::key(&bytes));
        move_program(&built, &path).with_context(|| cannot_write(&path))?;
    }
    prune(&shelf);
    Ok(path)
}

pub fn find(key: Key) -> Option<PathBuf> {
    let (_, path) = place_for(key).ok()?;
    is_intact(&path, key).then_some(path)
}

/// The folder of all executables, and the file in it.
fn place_for(key: Key) -> Result<(PathBuf, PathBuf)> {
    let shelf = cache::build_folder(cache::key(KIND))?.join("programs");
    let path = shelf.join(format!("{key:032x}"));
    Ok((shelf, path.with_extension(EXE_EXTENSION)))
}

/// Takes along the debug information, which Windows and macOS keep beside the executable.
pub fn move_program(from: &Path, to: &Path) -> std::io::Result<()> {
    for name in ["main.pdb", "main.dSYM"] {
        let _ = fs::remove_dir_all(to.with_file_name(name));
        let _ = fs::rename(from.with_file_name(name), to.with_file_name(name));
    }
    fs::rename(from, to)
}

fn is_intact(path: &Path, key: Key) -> bool {
    let is_unchanged = |bytes| cache::load(KIND, key) == Some(cache::key(&bytes));
    // One that will soon be pruned is built again, so that none is removed while in use.
    age(path).is_some_and(|age| age < KEPT_FOR / 2) && fs::read(path).is_ok_and(is_unchanged)
}

fn age(path: &Path) -> Option<Duration> {
    Some(
        path.metadata()
            .ok()?
            .modified()
            .ok()?
            .elapsed()
            .unwrap_or_default(),
    )
}

fn prune(shelf: &Path) {
    for path in fs::read_dir(shelf)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
    {
        if age(&path).is_some_and(|age| age > KEPT_FOR) {
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        }
    }
}
