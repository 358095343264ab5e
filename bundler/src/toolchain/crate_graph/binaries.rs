//! Chooses the binary to bundle.

use super::packages::edition_of;
use super::{Crate, Edition, Entry, folder_of, normalized};
use crate::toolchain::cache::{self, Input, Inputs};
use anyhow::{Result, bail};
use cargo_metadata::Package;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const MOST_NAMES_LISTED: usize = 12;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Binary {
    pub name: String,
    pub root_file: PathBuf,
    pub manifest_path: PathBuf,
    pub required_features: Vec<String>,
    /// `None` for the package's.
    edition: Option<Edition>,
}

impl Binary {
    /// Makes the crate that stands for any binary of the package into this one.
    pub fn describe(self, root: &mut Crate) {
        root.name = self.name.replace(|it: char| !it.is_alphanumeric(), "_");
        root.edition = self.edition.unwrap_or(root.edition);
        root.identity = cache::key(&(root.identity, &self.name, &self.root_file, root.edition));
        root.root_file = self.root_file;
        root.env
            .insert("CARGO_CRATE_NAME".into(), root.name.clone());
        root.env.insert("CARGO_BIN_NAME".into(), self.name);
    }
}

/// Those of one package, or of all members of a workspace that is not a package itself.
#[derive(Debug, Serialize, Deserialize)]
pub struct Binaries {
    all: Vec<Binary>,
    by_file: BTreeMap<PathBuf, usize>,
    default_names: Vec<String>,
    manifest_paths: Vec<PathBuf>,
    /// The places where Cargo discovers binaries that no manifest lists.
    discovery: Inputs,
}

impl Binaries {
    pub fn new(packages: &[&Package], started: SystemTime) -> Result<Self> {
        let mut all = Vec::new();
        let mut discovery = Vec::new();
        for package in packages {
            for target in package.targets.iter().filter(|target| target.is_bin()) {
                all.push(Binary {
                    name: target.name.clone(),
                    root_file: normalized(target.src_path.as_ref())?,
                    manifest_path: package.manifest_path.clone().into(),
                    required_features: target.required_features.clone(),
                    edition: Some(edition_of(target.edition)?),
                });
            }
            let sources = folder_of(package.manifest_path.as_ref()).join("src");
            let children = sources
                .join("bin")
                .read_dir()
                .into_iter()
                .flatten()
                .flatten();
            let folders = children.map(|it| it.path()).filter(|it| it.is_dir());
            discovery.push(Input::Listing(sources.join("bin")));
            discovery.extend(
                folders
                    .chain([sources])
                    .map(|it| Input::Exists(it.join("main.rs"))),
            );
        }
        Ok(Self {
            by_file: all.iter().map(|it| it.root_file.clone()).zip(0..).collect(),
            all,
            default_names: packages
                .iter()
                .filter_map(|it| it.default_run.clone())
                .collect(),
            manifest_paths: packages
                .iter()
                .map(|it| it.manifest_path.clone().into())
                .collect(),
            discovery: Inputs::record(started, discovery),
        })
    }

    /// A file is bundled whether or not Cargo knows of it, which spares a look at all the others.
    pub fn are_current_for(&self, entry: &Entry) -> bool {
        matches!(entry, Entry::File(_)) || self.discovery.are_current()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Binary> {
        self.all.iter()
    }

    pub fn choose(&self, entry: &Entry, manifest_path: &Path) -> Result<Binary> {
        let name = match (entry, &self.default_names[..]) {
            (Entry::File(path), _) => return self.for_file(normalized(path)?, manifest_path),
            (Entry::Bin(Some(name)), _) | (Entry::Bin(None), [name]) => Some(name),
            (Entry::Bin(None), _) => None,
        };
        let is_meant = |binary: &&Binary| name.is_none_or(|name| binary.name == *name);
        let found: Vec<_> = self.iter().filter(is_meant).collect();
        let (manifest, names) = (manifest_path.display(), self.names());
        match (&found[..], name) {
            ([only], _) => Ok((*only).clone()),
            _ if self.all.is_empty() => bail!("{manifest}: there is no binary to bundle"),
            ([], Some(name)) => bail!("{manifest}: no binary is named `{name}`; there are {names}"),
            (_, Some(name)) => bail!(
                "{manifest}: several packages have a binary `{name}`; give the manifest of one"
            ),
            (_, None) => bail!("{manifest}: choose a binary with --bin; there are {names}"),
        }
    }

    fn names(&self) -> String {
        let shown = self.iter().take(MOST_NAMES_LISTED);
        let names: Vec<_> = shown.map(|it| format!("`{}`", it.name)).collect();
        match self.all.len() - names.len() {
            0 => names.join(", "),
            more => format!("{} and {more} more", names.join(", ")),
        }
    }

    fn for_file(&self, root_file: PathBuf, manifest_path: &Path) -> Result<Binary> {
        if let Some(&index) = self.by_file.get(&root_file) {
            return Ok(self.all[index].clone());
        }
        let owners = self.manifest_paths.iter();
        let Some(owner) = owners
            .filter(|it| *it == manifest_path || root_file.starts_with(folder_of(it)))
            .max_by_key(|it| it.as_os_str().len())
        else {
            bail!(
                "{} is in no package of {}",
                root_file.display(),
                manifest_path.display()
            );
        };
        Ok(Binary {
            name: root_file
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            root_file,
            manifest_path: owner.clone(),
            required_features: Vec::new(),
            edition: None,
        })
    }
}
