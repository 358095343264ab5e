//! A contest workspace: a folder with `solutions/Cargo.toml`, and one folder a problem beside that.

mod add;
mod changes;
pub mod companion;
mod init;
mod names;
mod samples;
pub mod settings;
mod targets;
pub mod task;

pub use add::Draft;
pub use changes::{Watched, affected};
pub use init::init;
pub use samples::Sample;

use crate::system::files::{cannot_read, file_name};
use crate::system::terminal::shown;
use crate::toolchain::crate_graph::Entry;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

pub const SOLUTION: &str = "solution.rs";
const BUNDLE: &str = "main.rs";
const SAMPLES: &str = "samples";
const MANIFEST: &str = "solutions/Cargo.toml";

/// A program to bundle and judge: a folder of `solutions/`, or any Cargo binary.
#[derive(Clone)]
pub struct Problem {
    pub name: String,
    /// Holds the settings and the samples.
    pub folder: PathBuf,
    pub manifest_path: PathBuf,
    pub entry: Entry,
    /// Where the bundle is kept.
    pub output: Option<PathBuf>,
}

impl Problem {
    pub fn of_package(manifest_path: &Path, bin: Option<String>) -> Result<Self> {
        let mut manifest_path = std::path::absolute(manifest_path)?;
        if manifest_path.is_dir() {
            manifest_path.push("Cargo.toml");
        }
        manifest_path
            .metadata()
            .with_context(|| cannot_read(&manifest_path))?;
        let folder = manifest_path.parent().unwrap_or(&manifest_path).to_owned();
        let name = bin.clone().unwrap_or(file_name(&folder.canonicalize()?));
        Ok(Self {
            name,
            folder,
            manifest_path,
            entry: Entry::Bin(bin),
            output: None,
        })
    }

    /// `samples/`, or else the `test/` that oj makes.
    pub fn samples(&self) -> PathBuf {
        let [ours, of_oj] = [SAMPLES, "test"].map(|name| self.folder.join(name));
        if !ours.exists() && of_oj.is_dir() {
            of_oj
        } else {
            ours
        }
    }
}

pub struct Workspace {
    pub root: PathBuf,
}

impl Workspace {
    /// The workspace that holds the current folder.
    pub fn find() -> Result<Self> {
        let current = std::env::current_dir().context("cannot read the current folder")?;
        let root = current.ancestors().find(|folder| folder.join(MANIFEST).is_file()).with_context(|| {
            format!(
                "no {MANIFEST} in or above {}: make a workspace with `cargo ladder init DIR`, or name a Cargo package with --manifest-path",
                current.display()
            )
        })?;
        Ok(Self {
            root: root.to_owned(),
        })
    }

    fn solutions(&self) -> PathBuf {
        self.root.join("solutions")
    }

    fn problem(&self, name: &str) -> Option<Problem> {
        let folder = self.solutions().join(name);
        let solution = folder.join(SOLUTION);
        (!name.starts_with('.') && solution.is_file()).then(|| Problem {
            name: name.to_owned(),
            manifest_path: self.root.join(MANIFEST),
            entry: Entry::File(solution),
            output: Some(folder.join(BUNDLE)),
            folder,
        })
    }

    /// In natural order.
    fn problems(&self) -> Result<Vec<Problem>> {
        let solutions = self.solutions();
        let entries = solutions
            .read_dir()
            .with_context(|| cannot_read(&solutions))?;
        let mut problems: Vec<_> = entries
            .flatten()
            .filter_map(|entry| self.problem(entry.file_name().to_str()?))
            .collect();
        problems.sort_by(|a, b| natord::compare(&a.name, &b.name));
        Ok(problems)
    }

    /// The problems named; with no name, the one whose folder we are in, else all.
    pub fn select(&self, names: &[String]) -> Result<Vec<Problem>> {
        let mut problems: Vec<Problem> = Vec::new();
        let mut seen = std::collections::HashSet::new();
        for name in names {
            let problem = self.resolve(name)?;
            problems.extend(seen.insert(problem.name.clone()).then_some(problem));
        }
        if names.is_empty() {
            problems = match self.holding(Path::new(".")) {
                Some(folder) => vec![self.existing(&folder)?],
                None => self.problems()?,
            };
        }
        ensure!(
            !problems.is_empty(),
            "no problems in {}: make one with `cargo ladder new NAME` or `cargo ladder listen`",
            shown(&self.solutions())
        );
        Ok(problems)
    }

    /// By its name, by a path into its folder, or by the end of its name.
    fn resolve(&self, name: &str) -> Result<Problem> {
        let is_plain = file_name(Path::new(name)) == name;
        if let Some(problem) = self.problem(name).filter(|_| is_plain) {
            return Ok(problem);
        }
        if let Some(folder) = self
            .holding(Path::new(name))
            .or_else(|| self.holding(&self.solutions().join(name)))
        {
            return self.existing(&folder);
        }
        let all = self.problems()?;
        let matching: Vec<_> = all
            .iter()
            .filter(|problem| is_ending(name, &problem.name))
            .collect();
        match matching[..] {
            [problem] => Ok(problem.clone()),
            [] if all.is_empty() => bail!("no problem `{name}`: make it with `cargo ladder new`"),
            [] => bail!(
                "no problem `{name}`; there are {}",
                listed(&all.iter().collect::<Vec<_>>())
            ),
            _ => bail!("`{name}` could be {}", listed(&matching)),
        }
    }

    /// The name of the folder of `solutions/` that holds `path`.
    fn holding(&self, path: &Path) -> Option<String> {
        let (path, solutions) = (
            path.canonicalize().ok()?,
            self.solutions().canonicalize().ok()?,
        );
        let folder = path.strip_prefix(solutions).ok()?.iter().next()?;
        folder.to_str().map(str::to_owned)
    }

    fn existing(&self, name: &str) -> Result<Problem> {
        self.problem(name)
            .with_context(|| format!("{} has no {SOLUTION}", shown(&self.solutions().join(name))))
    }
}

/// Whether `typed` is the last words of `name`, in any case and with or without the hyphens.
fn is_ending(typed: &str, name: &str) -> bool {
    let plain = |text: &str| text.to_lowercase().replace('-', "");
    let mut starts = name.match_indices('-').map(|(at, _)| at).chain([0]);
    starts.any(|start| plain(&name[start..]) == plain(typed))
}

fn listed(problems: &[&Problem]) -> String {
    const SHOWN: usize = 12;
    let names: Vec<_> = problems
        .iter()
        .take(SHOWN)
        .map(|problem| problem.name.as_str())
        .collect();
    match problems.len().saturating_sub(SHOWN) {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}
