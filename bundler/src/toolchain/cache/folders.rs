//! Where the cache lives.

use super::key::Key;
use super::pruning::{self, BUILDS, ENTRIES, USED, touch};
use crate::toolchain::fault::in_setup;
use anyhow::{Context, Result};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs};

static ROOT: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let usable = |root: &PathBuf| fs::create_dir_all(root.join(ENTRIES)).is_ok();
    preferred_root().filter(usable).or_else(temporary_root)
});

fn preferred_root() -> Option<PathBuf> {
    let chosen = env::var_os("LADDER_CACHE_DIR").and_then(|it| std::path::absolute(it).ok());
    chosen.or_else(|| Some(choose_native_strategy().ok()?.cache_dir().join("ladder")))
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
    // First, since a folder that is in use is spared.
    prune_now_and_then();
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
        .map_err(in_setup)
}

/// Keeps the cache within its limits.
pub(super) fn prune_now_and_then() {
    ROOT.iter().for_each(|root| pruning::prune_if_due(root));
}
