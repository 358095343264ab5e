//! Where the cache lives, and how it is kept small.

use super::Key;
use anyhow::{Context, Result};
use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Once};
use std::time::{Duration, SystemTime};

const ENTRIES: &str = "entries";
const BUILDS: &str = "builds";
/// An empty file in a build folder, as old as the folder's last use.
const USED: &str = "used";
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const DAYS_KEPT: u32 = 30;
const LARGEST_IDLE_BUILD_FOLDER: u64 = 2 << 30;

static ROOT: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let usable = |root: &PathBuf| fs::create_dir_all(root.join(ENTRIES)).is_ok();
    preferred_root().filter(usable).or_else(temporary_root)
});

fn preferred_root() -> Option<PathBuf> {
    let variable = |name| std::path::absolute(env::var_os(name)?).ok();
    variable("LADDER_CACHE_DIR").or_else(|| {
        let caches = if cfg!(windows) {
            variable("LOCALAPPDATA")
        } else if cfg!(target_os = "macos") {
            Some(env::home_dir()?.join("Library/Caches"))
        } else {
            variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")))
        };
        Some(caches?.join("ladder"))
    })
}

/// Code from the cache gets run, so the folder must be one that nobody else can write to.
#[cfg(unix)]
fn temporary_root() -> Option<PathBuf> {
    use std::os::unix::fs::{DirBuilderExt, MetadataExt};
    let user = tempfile::tempfile().ok()?.metadata().ok()?.uid();
    let root = env::temp_dir().join(format!("ladder-cache-{user}"));
    let _ = fs::DirBuilder::new().mode(0o700).create(&root);
    let found = root.symlink_metadata().ok()?;
    (found.is_dir() && found.uid() == user && found.mode() & 0o077 == 0).then_some(root)
}

/// Here each user has a temporary folder of their own.
#[cfg(not(unix))]
fn temporary_root() -> Option<PathBuf> {
    Some(env::temp_dir().join("ladder-cache"))
}

pub(super) fn entries() -> Option<PathBuf> {
    Some(ROOT.as_ref()?.join(ENTRIES))
}

/// A writable folder for a compiler's output, shared by all who ask with the same `key`.
pub fn build_folder(key: Key) -> Result<PathBuf> {
    let open = |root: PathBuf| {
        // Short, since Cargo's paths below it come close to the limit on Windows.
        let folder = root.join(BUILDS).join(format!("{:012x}", key >> 80));
        fs::create_dir_all(&folder).ok()?;
        touch(&folder.join(USED)).ok()?;
        Some(folder)
    };
    (ROOT.clone().and_then(open))
        .or_else(|| open(temporary_root()?))
        .context("there is no writable folder to build in: set LADDER_CACHE_DIR to one")
}

fn touch(path: &Path) -> std::io::Result<()> {
    fs::File::create(path)?.set_modified(SystemTime::now())
}

/// How long ago a file was last written, or read if the system keeps track of that.
fn idle_time(path: &Path) -> Option<Duration> {
    let file = path.metadata().ok()?;
    let used = file.modified().ok().max(file.accessed().ok())?;
    Some(used.elapsed().unwrap_or_default())
}

/// Prunes at most once a day.
pub(super) fn prune_now_and_then() {
    static CHECKED: Once = Once::new();
    CHECKED.call_once(|| {
        let Some(root) = ROOT.as_ref() else { return };
        let marker = root.join("pruned");
        if idle_time(&marker).is_none_or(|idle| idle > DAY) && touch(&marker).is_ok() {
            prune(root);
        }
    });
}

/// Removes only what is named as ours: the root may be a folder that holds other things.
fn prune(root: &Path) {
    let children = |name| {
        fs::read_dir(root.join(name))
            .into_iter()
            .flatten()
            .flatten()
    };
    let ends_in_key = |path: &Path, digits: usize| {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        name.len() >= digits && name.iter().rev().take(digits).all(u8::is_ascii_hexdigit)
    };
    for entry in children(ENTRIES).map(|child| child.path()) {
        if ends_in_key(&entry, 32) && idle_time(&entry) > Some(DAY * DAYS_KEPT) {
            let _ = fs::remove_file(entry);
        }
    }
    for folder in children(BUILDS).map(|child| child.path()) {
        let idle = idle_time(&folder.join(USED));
        let is_large = || size(&folder) > LARGEST_IDLE_BUILD_FOLDER;
        if ends_in_key(&folder, 12)
            && (idle > Some(DAY * DAYS_KEPT) || idle > Some(DAY) && is_large())
        {
            let _ = fs::remove_dir_all(folder);
        }
    }
}

fn size(folder: &Path) -> u64 {
    let files = walkdir::WalkDir::new(folder).into_iter().flatten();
    files
        .filter_map(|file| Some(file.metadata().ok()?.len()))
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pruning_removes_only_our_long_unused_files() {
        let root = tempfile::tempdir().unwrap();
        let files = [
            (format!("entries/a-{:032x}", 1), 40, false),
            (format!("entries/a-{:032x}", 2), 2, true),
            ("entries/diary.txt".to_owned(), 40, true),
            (format!("builds/{:012x}/used", 1), 40, false),
            (format!("builds/{:012x}/used", 2), 2, true),
            ("builds/mine/used".to_owned(), 40, true),
        ];
        for (name, days, _) in &files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            let then = SystemTime::now() - DAY * *days;
            let times = fs::FileTimes::new().set_modified(then).set_accessed(then);
            fs::File::create(path).unwrap().set_times(times).unwrap();
        }
        prune(root.path());
        for (name, _, is_kept) in files {
            assert_eq!(root.path().join(&name).exists(), is_kept, "{name}");
        }
    }
}
