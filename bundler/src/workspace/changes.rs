//! Waits for changes to the files that verdicts depend on.

use super::cases::{Beside, Cases, SEEDS, is_zip};
use super::problem::{Kind, Problem};
use super::results;
use crate::system::files::file_name;
use crate::system::terminal;
use crate::toolchain::crate_graph::{CrateGraph, Query};
use crate::workspace::settings::{Profiles, Settings};
use anyhow::{Context, Result};
use notify::{Event, EventKind, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// An editor's save is several events.
const SETTLE: Duration = Duration::from_millis(30);

/// Those whose own files changed; all, if a shared file did.
pub fn affected(problems: &[Problem], changed: &BTreeSet<PathBuf>) -> Vec<Problem> {
    let folders: Vec<_> = problems
        .iter()
        .map(|problem| real(&problem.folder))
        .collect();
    let is_shared = changed
        .iter()
        .any(|path| !folders.iter().any(|folder| path.starts_with(folder)));
    let is_affected =
        |folder: &Path| is_shared || changed.iter().any(|path| path.starts_with(folder));
    problems
        .iter()
        .zip(&folders)
        .filter(|(_, folder)| is_affected(folder))
        .map(|(problem, _)| problem.clone())
        .collect()
}

/// As events name it, or will once it exists.
fn real(path: &Path) -> PathBuf {
    let missing = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    let found = path.canonicalize().ok().or_else(missing);
    found.unwrap_or_else(|| path.to_owned())
}

pub struct Watched {
    watcher: notify::RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// Folders in which every source file matters.
    trees: BTreeSet<PathBuf>,
    /// Folders in which every file matters.
    samples: BTreeSet<PathBuf>,
    /// Sources whose cases lie beside them.
    lone_sources: BTreeSet<PathBuf>,
    /// Each problem's, as an editor may keep cases beside any.
    sources: BTreeSet<PathBuf>,
    /// What a run itself writes.
    written: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
    /// The folders of those files that are in no tree.
    subscribed: BTreeSet<PathBuf>,
}

impl Watched {
    pub fn new() -> Result<Self> {
        let (sender, events) = mpsc::channel();
        Ok(Self {
            watcher: notify::recommended_watcher(sender).context("cannot watch files")?,
            events,
            trees: BTreeSet::new(),
            samples: BTreeSet::new(),
            lone_sources: BTreeSet::new(),
            sources: BTreeSet::new(),
            written: BTreeSet::new(),
            files: BTreeSet::new(),
            subscribed: BTreeSet::new(),
        })
    }

    /// What is known without a bundle, which a broken source does not give.
    pub fn add_sources(&mut self, problems: &[Problem], samples: Option<&Path>) -> Result<()> {
        let Some(problem) = problems.first() else {
            return Ok(());
        };
        // First, as it may write Cargo.lock, which would count as a change.
        let graph = CrateGraph::of(&Query::new(
            problem.manifest_path.clone(),
            problem.entry.clone(),
        ));
        for problem in problems {
            if let Kind::File(source) = &problem.kind {
                // Not the whole tree, which may be a home folder.
                self.add_file(source)?;
                self.add_file(&problem.folder.join(Settings::FILE))?;
                self.lone_sources.insert(real(source));
            } else {
                self.add_tree(&problem.folder)?;
            }
            // Broken settings are watched until they are mended.
            let mut settings = problem.settings().unwrap_or_default();
            let given = samples.map(std::path::absolute).transpose()?;
            settings.samples = given.or(settings.samples);
            for place in Cases::of(problem, &settings).places() {
                match place.is_dir() {
                    true => self.add_tree(place)?,
                    false => self.add_file(place)?,
                }
                self.samples.insert(real(place));
            }
            // The contest's tools may be unpacked later.
            self.samples
                .extend(settings.scoring.map(|_| real(&problem.folder).join(SEEDS)));
            self.sources.extend(problem.source().as_deref().map(real));
            self.written.extend(
                [problem.outputs(), problem.folder.join(results::FILE)].map(|it| real(&it)),
            );
            if let Some(suite) = problem.suite() {
                self.add_file(suite)?;
            }
        }
        self.add_file(&problem.manifest_path)?;
        if let Some(root) = problem.workspace() {
            self.add_file(&root.join(Settings::FILE))?;
        }
        Profiles::file_for(&problem.folder)
            .iter()
            .try_for_each(|file| self.add_file(file))?;
        for krate in graph
            .iter()
            .flat_map(|graph| &graph.crates)
            .filter(|krate| krate.is_local)
        {
            self.add_file(&krate.manifest_path)?;
            if let Some(folder) = krate.root_file.parent()
                && !self.lone_sources.contains(&real(&krate.root_file))
            {
                self.add_tree(folder)?;
            }
        }
        Ok(())
    }

    fn add_tree(&mut self, folder: &Path) -> Result<()> {
        let folder = real(folder);
        if folder.is_dir() && !self.is_in_tree(&folder) {
            self.subscribe(&folder, RecursiveMode::Recursive)?;
            self.trees.insert(folder);
        }
        Ok(())
    }

    /// Watches its folder, as editors save by renaming another file over it.
    pub fn add_file(&mut self, file: &Path) -> Result<()> {
        let file = real(file);
        if let Some(folder) = file.parent()
            && folder.is_dir()
            && !self.is_in_tree(folder)
            && self.subscribed.insert(folder.to_owned())
        {
            self.subscribe(folder, RecursiveMode::NonRecursive)?;
        }
        self.files.insert(file);
        Ok(())
    }

    fn subscribe(&mut self, folder: &Path, mode: RecursiveMode) -> Result<()> {
        self.watcher
            .watch(folder, mode)
            .with_context(|| format!("cannot watch {}", terminal::shown(folder)))
    }

    fn is_in_tree(&self, path: &Path) -> bool {
        path.ancestors().any(|folder| self.trees.contains(folder))
    }

    pub fn next_changes(&mut self, problems: &[Problem]) -> Result<BTreeSet<PathBuf>> {
        let bundles: BTreeSet<_> = problems
            .iter()
            .filter_map(|problem| {
                Some(real(&problem.folder).join(problem.output.as_ref()?.file_name()?))
            })
            .collect();
        let mut changed = BTreeSet::new();
        loop {
            let event = match changed.is_empty() {
                true => self.events.recv().context("the file watcher has stopped")?,
                false => match self.events.recv_timeout(SETTLE) {
                    Ok(event) => event,
                    Err(_) => return Ok(changed),
                },
            };
            let Some(event) = event
                .ok()
                .filter(|event| !matches!(event.kind, EventKind::Access(_)))
            else {
                continue;
            };
            changed.extend(
                event
                    .paths
                    .into_iter()
                    .filter(|path| !bundles.contains(path) && self.matters(path)),
            );
            // A folder that is removed and made again has to be subscribed to again.
            self.trees.retain(|tree| {
                !(matches!(event.kind, EventKind::Remove(_)) && changed.contains(tree))
            });
        }
    }

    /// Not build output, nor an editor's litter, nor a log that this very command is writing.
    fn matters(&self, path: &Path) -> bool {
        const SOURCES: [&str; 8] = ["rs", "toml", "py", "sh", "cpp", "cc", "h", "hpp"];
        if path.ancestors().any(|part| self.written.contains(part)) {
            return false;
        }
        let is_noise = |part: &Path| {
            let name = file_name(part);
            name.starts_with(['.', '#']) || name.ends_with('~') || name == "target"
        };
        let is_source = path
            .extension()
            .is_some_and(|extension| SOURCES.iter().any(|source| extension == *source));
        let is_sample = path.ancestors().any(|folder| self.samples.contains(folder));
        let is_lone_part = |source: &PathBuf| source.parent() == path.parent() && is_source;
        let is_case_of =
            |source: &PathBuf| source.parent() == path.parent() && Beside::new(source).has(path);
        let mut inside_tree = path
            .ancestors()
            .take_while(|part| !self.trees.contains(*part));
        let is_in_tree = self.is_in_tree(path) && !inside_tree.any(is_noise);
        self.files.contains(path)
            || self.trees.contains(path)
            || is_in_tree && (is_source || is_sample || is_zip(path))
            || self.lone_sources.iter().any(is_lone_part)
            || self.sources.iter().any(is_case_of)
    }
}
