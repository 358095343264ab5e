//! Finds a workspace's library by its dependency, so that several workspaces can share one.

use crate::system::files::{cannot_read, text};
use crate::toolchain::crate_graph::normalized;
use crate::workspace::layout::{LIBRARY, MANIFEST};
use crate::workspace::root::Workspace;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item};

/// The folder itself, not a link to it. It need not exist.
pub fn library_of(workspace: &Workspace) -> Result<PathBuf> {
    let own = path_in(&workspace.root.join(MANIFEST), |it| it.get("dependencies"))?;
    let inherited = || {
        let manifest = workspace.root.join("Cargo.toml");
        path_in(&manifest, |it| it.get("workspace")?.get("dependencies"))
    };
    let named = match own {
        Some(path) => path,
        None => inherited()?.unwrap_or_else(|| workspace.root.join(LIBRARY)),
    };
    let named = normalized(&named)?;
    if !named.is_symlink() {
        return Ok(named);
    }
    let missing = |_| fs_err::read_link(&named).map(|target| named.with_file_name(target));
    Ok(named.canonicalize().or_else(missing)?)
}

/// Where the package `library` is, if one of the `dependencies` of the manifest says.
fn path_in(manifest: &Path, dependencies: fn(&Item) -> Option<&Item>) -> Result<Option<PathBuf>> {
    let text = text::read_optional(manifest)?.unwrap_or_default();
    let parsed = text.parse::<DocumentMut>();
    let parsed = parsed.with_context(|| cannot_read(manifest))?;
    let dependencies = dependencies(parsed.as_item()).and_then(Item::as_table_like);
    let mut dependencies = dependencies.into_iter().flat_map(|table| table.iter());
    Ok(dependencies.find_map(|(name, entry)| {
        let field = |key| entry.get(key).and_then(Item::as_str);
        let path = field("path").filter(|_| field("package").unwrap_or(name) == LIBRARY)?;
        Some(manifest.with_file_name(path))
    }))
}
