//! Problems outside a contest workspace: the targets of any Cargo package, and lone files.

use super::cases::{self, has_samples};
use super::compete::{self, Listed};
use super::layout::MANIFEST;
use super::problem::{Kind, Problem};
use super::root::{Workspace, current_folder};
use super::settings::Settings;
use crate::system::files::{cannot_read, file_name, text};
use crate::toolchain::crate_graph::{Entry, normalized};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

/// Files by which a folder shows that it belongs to a problem, without their extensions.
const HELPERS: [&str; 6] = [
    "checker",
    "interactor",
    "generator",
    "gen",
    "brute_force",
    "brute",
];

pub struct Package {
    manifest_path: PathBuf,
    is_virtual: bool,
    /// What cargo-compete knows of its targets.
    listed: Vec<Listed>,
}

impl Package {
    /// `path` is a manifest or its folder.
    pub fn at(path: &Path) -> Result<Self> {
        let mut manifest_path = normalized(path)?;
        if manifest_path.is_dir() {
            manifest_path.push("Cargo.toml");
        }
        let found = manifest_path.metadata();
        found.with_context(|| cannot_read(&manifest_path))?;
        // Cargo will say best what is wrong with a manifest.
        let text = text::read_unicode(&manifest_path).unwrap_or_default();
        // Parsing the targets of a thousand problems would take longer than bundling one.
        let matters = text.contains("workspace") || text.contains("cargo-compete");
        let manifest = matters.then(|| text.parse::<DocumentMut>().ok());
        let manifest = manifest.flatten().unwrap_or_default();
        Ok(Self {
            is_virtual: manifest.contains_key("workspace") && !manifest.contains_key("package"),
            listed: compete::listed(&manifest_path, &manifest),
            manifest_path,
        })
    }

    /// The package that holds the current folder.
    pub fn find() -> Result<Self> {
        let current = current_folder()?;
        Self::holding(&current).with_context(|| {
            format!(
                "no Cargo.toml in or above {}: name one with --manifest-path",
                current.display()
            )
        })
    }

    pub(super) fn holding(folder: &Path) -> Option<Self> {
        let mut manifests = folder.ancestors().map(|it| it.join("Cargo.toml"));
        Self::at(&manifests.find(|path| path.is_file())?).ok()
    }

    /// The manifest that a dependency belongs in: in a workspace's root, that of the solutions.
    pub fn manifest_to_edit(&self) -> PathBuf {
        let workspace = Workspace::at(self.folder()).filter(|_| self.is_virtual);
        workspace.map_or(self.manifest_path.clone(), |it| it.root.join(MANIFEST))
    }

    pub(super) fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    pub(super) fn is_competes(&self) -> bool {
        !self.listed.is_empty()
    }

    /// cargo-compete's, each with its alias.
    pub(super) fn problems(&self) -> Vec<(&str, Problem)> {
        let listed = self.listed.iter();
        listed.map(|it| (&*it.alias, self.problem(it))).collect()
    }

    fn problem(&self, listed: &Listed) -> Problem {
        let own = listed.link.folder();
        let places = [own.as_path()].into_iter().chain(listed.source.parent());
        let mut places = places.filter(|folder| has_settings_or_helpers(folder));
        Problem {
            name: listed.name.clone(),
            folder: places.next().unwrap_or(self.folder()).to_owned(),
            manifest_path: self.manifest_path.clone(),
            entry: Entry::File(listed.source.clone()),
            output: None,
            only: None,
            kind: Kind::Compete(listed.link.clone()),
        }
    }

    /// A binary or an example, with the settings and samples beside the manifest.
    pub fn target(&self, entry: Entry) -> Result<Problem> {
        let (name, is_example) = match &entry {
            Entry::Bin(name) => (name.clone(), false),
            Entry::Example(name) => (Some(name.clone()), true),
            Entry::File(source) => return Ok(self.source(source)),
        };
        let is_meant = |it: &&Listed| match &name {
            Some(name) => it.is_example == is_example && it.name == *name,
            None => !it.is_example && self.listed.len() == 1,
        };
        if let Some(listed) = self.listed.iter().find(is_meant)
            && !has_samples(self.folder())
        {
            return Ok(self.problem(listed));
        }
        Ok(Problem {
            name: name.unwrap_or(file_name(&self.folder().canonicalize()?)),
            folder: self.folder().to_owned(),
            manifest_path: self.manifest_path.clone(),
            entry,
            output: None,
            only: None,
            kind: Kind::Folder,
        })
    }

    /// Its settings and samples are in the nearest folder of the package that has any.
    fn source(&self, source: &Path) -> Problem {
        if let Some(listed) = self.listed.iter().find(|it| it.source == source) {
            return self.problem(listed);
        }
        let mut problem = lone(source, self.manifest_path.clone());
        if cases::named_after(source).is_empty() {
            let above = source.ancestors().skip(1);
            let mut inside = above.take_while(|folder| folder.starts_with(self.folder()));
            if let Some(folder) = inside.find(|it| has_samples(it) || has_settings(it)) {
                problem.folder = folder.to_owned();
            }
        }
        if source == self.folder().join("src/main.rs") {
            problem.name = file_name(self.folder());
            if !has_samples(&problem.folder) && cases::named_after(source).is_empty() {
                (problem.folder, problem.kind) = (self.folder().to_owned(), Kind::Folder);
            }
        }
        problem
    }
}

/// The problem of any `.rs` file, whose path is absolute. It can use what its package depends on.
pub fn problem_of(source: &Path) -> Problem {
    let Some(package) = source.parent().and_then(Package::holding) else {
        return lone(source, source.to_owned());
    };
    if !package.is_virtual {
        return package.source(source);
    }
    let workspace = Workspace::at(package.folder());
    let manifest_path = workspace.map_or(source.to_owned(), |it| it.root.join(MANIFEST));
    lone(source, manifest_path)
}

/// A `manifest_path` that is the source itself stands for no dependencies.
fn lone(source: &Path, manifest_path: PathBuf) -> Problem {
    let folder = source.parent().unwrap_or(source);
    let name = match file_name(&source.with_extension("")) {
        stem if stem == "main" || stem == "solution" => file_name(folder),
        stem => stem,
    };
    Problem {
        name,
        folder: folder.to_owned(),
        manifest_path,
        entry: Entry::File(source.to_owned()),
        output: None,
        only: None,
        kind: Kind::File(source.to_owned()),
    }
}

fn has_settings(folder: &Path) -> bool {
    folder.join(Settings::FILE).exists()
}

fn has_settings_or_helpers(folder: &Path) -> bool {
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    let is_helper = |path: PathBuf| HELPERS.contains(&&*file_name(&path.with_extension("")));
    has_settings(folder) || entries.any(|entry| is_helper(entry.path()))
}
