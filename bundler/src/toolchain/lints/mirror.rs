//! A scratch folder that holds copies of files under their whole paths, so that they find each other.

use anyhow::Result;
use std::fs;
use std::path::{Component, Path, PathBuf};
use tempfile::TempDir;

pub struct Mirror(TempDir);

impl Mirror {
    pub fn inside(folder: &Path) -> Result<Self> {
        Ok(Self(tempfile::tempdir_in(folder)?))
    }

    /// A folder for what rustc writes.
    pub fn output(&self) -> &Path {
        self.0.path()
    }

    pub fn copy_of(&self, path: &Path) -> PathBuf {
        let mut copy = self.0.path().join("files");
        let is_name = |it: &Component| matches!(it, Component::Normal(_));
        copy.extend(tidied(path).components().filter(is_name));
        copy
    }

    /// `text` with the paths of the originals in place of those of their copies.
    pub fn restore_paths(&self, text: &str) -> String {
        text.replace(&*self.copy_of(Path::new("")).to_string_lossy(), "")
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        // `a/../b.rs` needs the folder `a` too.
        let turns = path.ancestors().filter(|it| it.ends_with(".."));
        for folder in turns.chain([path]).filter_map(Path::parent) {
            fs::create_dir_all(self.copy_of(folder))?;
        }
        Ok(fs::write(self.copy_of(path), bytes)?)
    }
}

/// `path` without `..`, and with its links unresolved.
pub fn tidied(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(tidied.pop()),
            _ => tidied.push(component),
        }
    }
    tidied
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_path_leads_out() {
        let folder = tempfile::tempdir().unwrap();
        let mirror = Mirror::inside(folder.path()).unwrap();
        let path = Path::new("/a/../../../b/c.rs");
        mirror.write(path, b"text").unwrap();
        assert_eq!(mirror.copy_of(path), mirror.output().join("files/b/c.rs"));
        assert_eq!(fs::read(mirror.copy_of(path)).unwrap(), b"text");
        assert!(mirror.output().join("files/a").is_dir());
    }
}
