//! Chooses the Cargo target to bundle.

use super::crates::Crate;
use super::query::Entry;
use crate::toolchain::cache::{self, Input, Inputs};
use crate::toolchain::edition::{Edition, edition_of};
use crate::toolchain::paths::{folder_of, normalized};
use anyhow::{Result, bail};
use cargo_metadata::{Package, Target};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const MOST_NAMES_LISTED: usize = 12;
/// Where Cargo discovers targets that no manifest lists.
const DISCOVERED_FOLDERS: [&str; 4] = ["src/bin", "examples", "tests", "benches"];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Binary,
    Example,
    Test,
    Bench,
}

impl Kind {
    /// `None` for a library or a build script.
    pub fn of(target: &Target) -> Option<Self> {
        let kinds = [
            (target.is_bin(), Self::Binary),
            (target.is_example(), Self::Example),
            (target.is_test(), Self::Test),
            (target.is_bench(), Self::Bench),
        ];
        kinds.into_iter().find_map(|(is, kind)| is.then_some(kind))
    }

    fn flag(self) -> &'static str {
        match self {
            Self::Binary => "--bin",
            Self::Example => "--example",
            Self::Test => "--test",
            Self::Bench => "--bench",
        }
    }
}

/// A Cargo target that may have a `main`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    name: String,
    kind: Kind,
    pub root_file: PathBuf,
    pub manifest_path: PathBuf,
    pub required_features: Vec<String>,
    /// `None` for the package's.
    edition: Option<Edition>,
}

impl Program {
    /// A file that is no target, taken as a binary.
    pub fn unlisted(root_file: PathBuf, manifest_path: PathBuf, edition: Option<Edition>) -> Self {
        let name = root_file.file_stem().unwrap_or_default().to_string_lossy();
        Self {
            name: name.into_owned(),
            kind: Kind::Binary,
            root_file,
            manifest_path,
            required_features: Vec::new(),
            edition,
        }
    }

    pub fn has_dev_dependencies(&self) -> bool {
        self.kind != Kind::Binary
    }

    /// What makes Cargo build this target.
    pub fn argument(&self) -> String {
        format!("{}={}", self.kind.flag(), self.name)
    }

    /// Makes the crate that stands for any program of the package into this one.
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
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Programs {
    all: Vec<Program>,
    by_file: BTreeMap<PathBuf, usize>,
    default_names: Vec<String>,
    manifest_paths: Vec<PathBuf>,
    discovery: Inputs,
}

impl Programs {
    pub fn new(packages: &[&Package], started: SystemTime) -> Result<Self> {
        let mut all = Vec::new();
        for package in packages {
            for target in &package.targets {
                let Some(kind) = Kind::of(target) else {
                    continue;
                };
                all.push(Program {
                    name: target.name.clone(),
                    kind,
                    root_file: normalized(target.src_path.as_ref())?,
                    manifest_path: package.manifest_path.clone().into(),
                    required_features: target.required_features.clone(),
                    edition: Some(edition_of(target.edition)?),
                });
            }
        }
        let manifests = packages.iter().map(|it| it.manifest_path.as_std_path());
        // A file that is the source of several targets is taken as the first, so as a binary.
        let files = all.iter().map(|it| it.root_file.clone()).enumerate().rev();
        Ok(Self {
            by_file: files.map(|(index, file)| (file, index)).collect(),
            all,
            default_names: packages
                .iter()
                .filter_map(|it| it.default_run.clone())
                .collect(),
            manifest_paths: manifests.clone().map(Path::to_owned).collect(),
            discovery: Inputs::record(started, manifests.flat_map(places_of_discovery)),
        })
    }

    /// A known file spares a look at all the others, as does one that Cargo would not discover.
    pub fn are_current_for(&self, entry: &Entry) -> bool {
        let is_settled = |file: PathBuf| {
            let mut folders = file.ancestors().skip(1).take(2);
            let is_searched = |it: &Path| DISCOVERED_FOLDERS.iter().any(|name| it.ends_with(name));
            self.by_file.contains_key(&file) || !folders.any(is_searched)
        };
        matches!(entry, Entry::File(file) if normalized(file).is_ok_and(is_settled))
            || self.discovery.are_current()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Program> {
        self.all.iter()
    }

    pub fn choose(&self, entry: &Entry, manifest_path: &Path) -> Result<Program> {
        let (kind, noun, name) = match (entry, &self.default_names[..]) {
            (Entry::File(path), _) => return Ok(self.for_file(normalized(path)?, manifest_path)),
            (Entry::Example(name), _) => (Kind::Example, "example", Some(name)),
            (Entry::Bin(Some(name)), _) | (Entry::Bin(None), [name]) => {
                (Kind::Binary, "binary", Some(name))
            }
            (Entry::Bin(None), _) => (Kind::Binary, "binary", None),
        };
        let candidates: Vec<_> = self.iter().filter(|it| it.kind == kind).collect();
        let mut found = candidates.clone();
        found.retain(|it| name.is_none_or(|name| it.name == *name));
        let (manifest, names) = (manifest_path.display(), listed(&candidates));
        match (&found[..], name) {
            ([only], _) => Ok((*only).clone()),
            _ if candidates.is_empty() => bail!("{manifest}: there is no {noun} to bundle"),
            ([], Some(name)) => bail!("{manifest}: no {noun} is named `{name}`; there are {names}"),
            (_, Some(name)) => bail!(
                "{manifest}: several packages have the {noun} `{name}`; give the manifest of one"
            ),
            (_, None) => bail!("{manifest}: choose a binary with --bin; there are {names}"),
        }
    }

    /// A file in no package stands for its own manifest.
    fn for_file(&self, root_file: PathBuf, manifest_path: &Path) -> Program {
        if let Some(&index) = self.by_file.get(&root_file) {
            return self.all[index].clone();
        }
        let owners = self.manifest_paths.iter();
        let owner = owners
            .filter(|it| *it == manifest_path || root_file.starts_with(folder_of(it)))
            .max_by_key(|it| it.as_os_str().len());
        let manifest_path = owner.unwrap_or(&root_file).clone();
        Program::unlisted(root_file, manifest_path, None)
    }
}

fn places_of_discovery(manifest_path: &Path) -> Vec<Input> {
    let package = folder_of(manifest_path);
    let mut places = vec![Input::Exists(package.join("src/main.rs"))];
    for folder in DISCOVERED_FOLDERS.map(|name| package.join(name)) {
        let children = folder.read_dir().into_iter().flatten().flatten();
        let folders = children.map(|it| it.path()).filter(|it| it.is_dir());
        places.extend(folders.map(|it| Input::Exists(it.join("main.rs"))));
        places.push(Input::Listing(folder));
    }
    places
}

fn listed(programs: &[&Program]) -> String {
    let shown = programs.iter().take(MOST_NAMES_LISTED);
    let names: Vec<_> = shown.map(|it| format!("`{}`", it.name)).collect();
    match programs.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}
