//! A zip of cases, as Luogu and Kattis give their data.

use crate::system::files::cannot_read;
use crate::system::terminal::spelled_out;
use crate::toolchain::cache;
use anyhow::{Context, Result, ensure};
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::Xxh3Default;
use zip::ZipArchive;

const MOST_BYTES: u64 = 1 << 30;
const MOST_FILES: usize = 100_000;

pub fn is_zip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// A folder in the cache with the zip's files.
pub fn unpacked(zip: &Path) -> Result<PathBuf> {
    let unpack_once = || {
        let mut file = BufReader::new(std::fs::File::open(zip)?);
        let mut hasher = Xxh3Default::new();
        while let chunk @ [_, ..] = file.fill_buf()? {
            let length = chunk.len();
            hasher.update(chunk);
            file.consume(length);
        }
        let shelf = cache::build_folder(hasher.digest128())?;
        let folder = shelf.join("unpacked");
        if !folder.is_dir() {
            let draft = tempfile::tempdir_in(&shelf)?;
            unpack(ZipArchive::new(file)?, draft.path())?;
            // Another ladder may have been quicker.
            if let Err(error) = fs_err::rename(draft.path(), &folder) {
                ensure!(folder.is_dir(), error);
            }
        }
        Ok(folder)
    };
    unpack_once().with_context(|| cannot_read(zip))
}

fn unpack(mut archive: ZipArchive<impl Read + Seek>, folder: &Path) -> Result<()> {
    ensure!(
        archive.len() <= MOST_FILES,
        "it has over {MOST_FILES} files"
    );
    let (mut files, mut bytes) = (Vec::new(), 0u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let name = spelled_out(entry.name_raw());
        let path = inner_path(&name).filter(|_| !entry.is_symlink());
        let path = path.with_context(|| format!("`{name}` in it leads outside its folder"))?;
        bytes = bytes.saturating_add(entry.size());
        ensure!(
            bytes <= MOST_BYTES,
            "it unpacks to over {} GiB",
            MOST_BYTES >> 30
        );
        if !entry.is_dir() {
            files.push((index, folder.join(path), name));
        }
    }
    for (index, path, name) in files {
        let mut write = || {
            std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let entry = archive.by_index(index)?;
            let size = entry.size();
            let written = io::copy(
                &mut entry.take(size + 1),
                &mut std::fs::File::create_new(&path)?,
            )?;
            ensure!(written == size, "it has not the size that the zip states");
            Ok(())
        };
        write().with_context(|| format!("`{name}` in it"))?;
    }
    Ok(())
}

/// By every system's rules, as the zip may be from any.
fn inner_path(name: &str) -> Option<PathBuf> {
    let parts = || name.split(['/', '\\']);
    let has_drive = |part: &str| part.get(1..2) == Some(":");
    let leaves =
        name.starts_with(['/', '\\']) || parts().any(|part| part == ".." || has_drive(part));
    (!leaves).then(|| parts().collect())
}
