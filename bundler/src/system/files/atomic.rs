//! Files and folders that appear whole or not at all.

use super::paths::cannot_write;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// Whether a file has to survive a power cut, which costs a few milliseconds.
#[derive(Clone, Copy, PartialEq)]
pub enum Durability {
    Regenerable,
    Precious,
}

/// Writes `path`, keeping its permissions and following a symbolic link.
pub fn replace(path: &Path, contents: &[u8], durability: Durability) -> Result<()> {
    let write = || -> io::Result<()> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let draft = draft(&target, contents)?;
        if let Ok(old) = fs::metadata(&target) {
            if old.permissions().readonly() {
                return Err(io::Error::other("the file is read-only"));
            }
            draft.as_file().set_permissions(old.permissions())?;
        }
        if durability == Durability::Precious {
            draft.as_file().sync_all()?;
        }
        draft.persist(target)?;
        Ok(())
    };
    write().with_context(|| cannot_write(path))
}

/// Writes `path`, which must not exist.
pub fn create(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        draft(path, contents)?.persist_noclobber(path)?;
        Ok(())
    };
    write().with_context(|| cannot_write(path))
}

/// A hidden file beside `path`, so that one rename puts it in place.
fn draft(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new()
        .prefix(".ladder-")
        .make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(contents)?;
    Ok(draft)
}

/// Gives each of two folders the other's name in one step. Not every system or disk can.
pub fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
    }
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    {
        let _ = (one, other);
        Err(io::ErrorKind::Unsupported.into())
    }
}
