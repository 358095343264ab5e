//! Keeps the cache small.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub const ENTRIES: &str = "entries";
pub const BUILDS: &str = "builds";
/// An empty file in a build folder, as old as the folder's last use.
pub const USED: &str = "used";

const SIZE_LIMIT: u64 = 2 << 30;
const HOUR: Duration = Duration::from_secs(60 * 60);
const LONGEST_IDLE_TIME: Duration = HOUR.saturating_mul(30 * 24);

pub fn touch(path: &Path) -> std::io::Result<()> {
    fs::File::create(path)?.set_modified(SystemTime::now())
}

/// Prunes at most once an hour.
pub fn prune_if_due(root: &Path) {
    let marker = root.join("pruned");
    if idle_time(&marker).is_none_or(|idle| idle > HOUR) && touch(&marker).is_ok() {
        prune(root, SIZE_LIMIT);
    }
}

/// An entry or a build folder, which goes whole or not at all.
struct Part {
    path: PathBuf,
    idle: Duration,
    bytes: u64,
}

/// Removes the parts that were idle for longest, until the rest fit in `limit` bytes.
fn prune(root: &Path, limit: u64) {
    let entries = parts(&root.join(ENTRIES), 32, Path::to_owned);
    let builds = parts(&root.join(BUILDS), 12, |it| it.join(USED));
    let mut parts: Vec<Part> = entries.chain(builds).collect();
    parts.sort_by_key(|part| std::cmp::Reverse(part.idle));
    let mut total: u64 = parts.iter().map(|part| part.bytes).sum();
    for Part { path, idle, bytes } in parts {
        if total <= limit && idle <= LONGEST_IDLE_TIME {
            break;
        }
        let is_removed = match path.is_dir() {
            // Another command may be building in it.
            true => idle > HOUR && fs::remove_dir_all(path).is_ok(),
            false => fs::remove_file(path).is_ok(),
        };
        total -= if is_removed { bytes } else { 0 };
    }
}

/// Only what ends in a key of so many `digits`: the root may be a folder that holds other things.
fn parts(
    folder: &Path,
    digits: usize,
    stamp: fn(&Path) -> PathBuf,
) -> impl Iterator<Item = Part> + use<> {
    let children = fs::read_dir(folder).into_iter().flatten().flatten();
    children.filter_map(move |child| {
        let (name, path) = (child.file_name(), child.path());
        let key = name
            .as_encoded_bytes()
            .get(name.len().checked_sub(digits)?..)?;
        key.iter().all(u8::is_ascii_hexdigit).then_some(())?;
        Some(Part {
            idle: idle_time(&stamp(&path))?,
            bytes: size(&path),
            path,
        })
    })
}

/// How long ago a file was last written, or read if the system keeps track of that.
fn idle_time(path: &Path) -> Option<Duration> {
    let file = path.metadata().ok()?;
    let used = file.modified().ok().max(file.accessed().ok())?;
    Some(used.elapsed().unwrap_or_default())
}

fn size(path: &Path) -> u64 {
    let all = walkdir::WalkDir::new(path).into_iter().flatten();
    let files = all.filter(|it| it.file_type().is_file());
    files
        .filter_map(|file| Some(file.metadata().ok()?.len()))
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each file has 100 bytes, and comes with its idle hours and whether it must stay.
    fn check(limit: u64, files: &[(String, u32, bool)]) {
        let root = tempfile::tempdir().unwrap();
        for (name, hours, _) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            let then = SystemTime::now() - HOUR * *hours;
            let times = fs::FileTimes::new().set_modified(then).set_accessed(then);
            let file = fs::File::create(path).unwrap();
            file.set_len(100).unwrap();
            file.set_times(times).unwrap();
        }
        prune(root.path(), limit);
        for (name, _, is_kept) in files {
            assert_eq!(root.path().join(name).exists(), *is_kept, "{name}");
        }
    }

    fn entry(key: u32) -> String {
        format!("entries/a-{key:032x}")
    }

    fn build(key: u32) -> String {
        format!("builds/{key:012x}/used")
    }

    #[test]
    fn only_our_long_unused_files_go() {
        let files = [
            (entry(1), 1000, false),
            (entry(2), 48, true),
            ("entries/diary.txt".to_owned(), 1000, true),
            (build(1), 1000, false),
            (build(2), 48, true),
            ("builds/mine/used".to_owned(), 1000, true),
        ];
        check(SIZE_LIMIT, &files);
    }

    #[test]
    fn over_the_size_limit_the_oldest_go_first() {
        let files = [
            (entry(1), 9, false),
            (build(1), 7, false),
            (entry(2), 5, true),
            (build(2), 3, true),
        ];
        check(250, &files);
    }

    #[test]
    fn a_folder_in_use_stays_even_over_the_limit() {
        check(0, &[(entry(1), 0, false), (build(1), 0, true)]);
    }
}
