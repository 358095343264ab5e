//! Finds the problems that the user means by names, paths and patterns.

use super::address::Address;
use super::last_contest::{self, LastContest};
use super::layout::{BUNDLE, MANIFEST, SOLUTION, SOLUTIONS};
use super::names::{closest, endings, is_contest_of, is_ending};
use super::package::{self, Package};
use super::problem::Problem;
use super::root::{Workspace, current_folder};
use super::settings::{Profiles, Settings};
use crate::system::files::{cannot_read, file_name};
use crate::system::terminal::shown;
use crate::toolchain::crate_graph::{Entry, normalized};
use anyhow::{Context, Result, bail, ensure};
use glob::{MatchOptions, Pattern};
use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};

/// The problems named; with no name, the one whose folder we are in, else all. There is at least one.
pub fn choose(names: &[String]) -> Result<Vec<Problem>> {
    let current = current_folder()?;
    let home = Home::of(&current);
    if names.is_empty() {
        return home.unnamed(&current);
    }
    let mut problems = Vec::new();
    for name in names {
        problems.extend(home.named(name)?);
    }
    let mut seen = HashSet::new();
    problems.retain(|it| seen.insert((it.name.clone(), it.folder.clone(), it.only.clone())));
    Ok(problems)
}

/// The error for a workspace that is still empty, with its folder of solutions.
#[derive(Debug)]
pub struct NoProblems(PathBuf);

impl fmt::Display for NoProblems {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let advice = "make one with `cargo ladder new NAME` or `cargo ladder listen`";
        write!(formatter, "no problems in {}: {advice}", shown(&self.0))
    }
}

/// The problem that is being worked on: the one whose folder we are in, else the one imported last.
pub fn at_hand() -> Option<Problem> {
    let current = current_folder().ok()?;
    match (in_solutions(&current), Home::of(&current)) {
        (Some((workspace, name, _)), _) => workspace.problem(&name),
        (None, Home::Workspace(workspace)) => {
            LastContest::load(&workspace).existing(&workspace).pop()
        }
        (None, home) => home.all().ok()?.pop(),
    }
}

/// What names refer to.
enum Home {
    Workspace(Workspace),
    Package(Package),
    Nowhere(PathBuf),
}

impl Home {
    fn of(current: &Path) -> Self {
        let workspace = current.ancestors().find_map(Workspace::at);
        match (workspace, Package::holding(current)) {
            (_, Some(package)) if package.is_competes() => Self::Package(package),
            (Some(workspace), _) => Self::Workspace(workspace),
            (None, Some(package)) => Self::Package(package),
            (None, None) => Self::Nowhere(current.to_owned()),
        }
    }

    fn all(&self) -> Result<Vec<Problem>> {
        match self {
            Self::Workspace(workspace) => workspace.problems(),
            Self::Package(package) => Ok(package.problems().into_iter().map(|it| it.1).collect()),
            Self::Nowhere(current) => bail!(
                "no {MANIFEST} in or above {}: make a workspace with `cargo ladder init DIR`, or name a .rs file, or a Cargo package with --manifest-path",
                current.display()
            ),
        }
    }

    fn unnamed(&self, current: &Path) -> Result<Vec<Problem>> {
        match self {
            Self::Workspace(workspace) => {
                if let Some((_, name, _)) = in_solutions(current) {
                    return Ok(vec![existing(workspace, &name)?]);
                }
                let all = self.all()?;
                ensure!(!all.is_empty(), NoProblems(workspace.solutions()));
                Ok(all)
            }
            Self::Package(package) if !package.is_competes() => {
                Ok(vec![package.target(Entry::Bin(None))?])
            }
            _ => self.all(),
        }
    }

    fn named(&self, name: &str) -> Result<Vec<Problem>> {
        if let Some(problem) = self.exactly(name) {
            return Ok(vec![problem]);
        }
        if Address::is_web(name) {
            return self.at_url(name);
        }
        let mut paths = vec![PathBuf::from(name)];
        paths.push(match self {
            Self::Workspace(workspace) => workspace.solutions().join(name),
            _ => format!("{name}.rs").into(),
        });
        for path in paths
            .iter()
            .filter(|path| !name.is_empty() && path.exists())
        {
            if let Some(problems) = at_path(path)? {
                return Ok(problems);
            }
        }
        if name.contains(['*', '?', '[']) {
            return self.matching(name);
        }
        let path = &paths[0];
        if path.extension().is_some_and(|extension| extension == "rs") {
            path.metadata().with_context(|| cannot_read(path))?;
        }
        self.by_short_name(name)
    }

    fn exactly(&self, name: &str) -> Option<Problem> {
        match self {
            Self::Workspace(workspace) if file_name(Path::new(name)) == name => {
                workspace.problem(name)
            }
            Self::Package(package) => {
                let mut problems = package.problems().into_iter();
                let found = problems.find(|(alias, it)| *alias == name || it.name == name);
                found.map(|(_, problem)| problem)
            }
            _ => None,
        }
    }

    /// Tries whole names, then their endings, then paths, which not every shell expands.
    fn matching(&self, typed: &str) -> Result<Vec<Problem>> {
        let pattern = Pattern::new(typed).with_context(|| format!("`{typed}` is not a pattern"))?;
        let options = MatchOptions {
            case_sensitive: false,
            ..MatchOptions::new()
        };
        let matches = |name: &str| pattern.matches_with(name, options);
        let all = match self {
            Self::Nowhere(_) => Vec::new(),
            _ => self.all()?,
        };
        let with_name = |is_meant: &dyn Fn(&str) -> bool| -> Vec<_> {
            all.iter()
                .filter(|it| is_meant(&it.name))
                .cloned()
                .collect()
        };
        let mut found = with_name(&matches);
        if found.is_empty() {
            found = with_name(&|name| endings(name).any(matches));
        }
        if found.is_empty() {
            for path in glob::glob(typed)?.flatten() {
                found.extend(at_path(&path)?.unwrap_or_default());
            }
        }
        ensure!(!found.is_empty(), "no problem matches `{typed}`");
        Ok(found)
    }

    /// By the `url` in their settings; else by name, as a problem that was made by hand has none.
    fn at_url(&self, url: &str) -> Result<Vec<Problem>> {
        let (profiles, wanted) = (Profiles::load(&current_folder()?)?, Address::new(url));
        let name = wanted.words().join("-");
        let mut found = self.all()?;
        found.retain(
            |problem| match problem.settings().ok().and_then(|it| it.url) {
                Some(own) => wanted.covers(&Address::new(&own), &profiles),
                None if wanted.is_of_whole_contest() => is_contest_of(&name, &problem.name),
                None => is_ending(&name, &problem.name),
            },
        );
        ensure!(
            !found.is_empty(),
            "no problem has the URL {url}: import it with `cargo ladder listen`"
        );
        Ok(found)
    }

    /// A letter, a judge's id, or a contest.
    fn by_short_name(&self, typed: &str) -> Result<Vec<Problem>> {
        let is_file = Path::new(typed).is_file();
        let recent = match self {
            Self::Workspace(workspace) => LastContest::load(workspace).existing(workspace),
            Self::Package(package) if !package.is_competes() && !is_file => {
                return Ok(vec![package.target(Entry::Bin(Some(typed.to_owned())))?]);
            }
            _ => Vec::new(),
        };
        let mut matching = last_contest::meant_by(typed, &recent);
        let relation = if matching.is_empty() { "not of" } else { "of" };
        if matching.is_empty() {
            matching = self.all().unwrap_or_default();
            matching.retain(|problem| is_ending(typed, &problem.name));
        }
        match &matching[..] {
            [] if is_file => bail!("{typed} is not a solution: name a problem or a .rs file"),
            [] => return contest_named(typed, self.all()?, &recent),
            // A name such as `abc340_a` leaves no doubt.
            [_] if recent.is_empty() || typed.contains(['_', '/']) => {}
            [problem] => {
                log::info!(target: "Taking", "{}, {relation} the contest imported last", problem.name);
            }
            _ => bail!("`{typed}` could be {}", listed(&matching)),
        }
        Ok(matching)
    }
}

/// The last reading of a name, so the error helps to find the right one.
fn contest_named(typed: &str, all: Vec<Problem>, recent: &[Problem]) -> Result<Vec<Problem>> {
    let (contest, others): (Vec<_>, Vec<_>) =
        (all.into_iter()).partition(|problem| is_contest_of(typed, &problem.name));
    if !contest.is_empty() {
        return Ok(contest);
    }
    ensure!(
        !others.is_empty(),
        "no problem `{typed}`: make it with `cargo ladder new`"
    );
    let hint = match &closest(typed, others.iter().map(|it| &*it.name))[..] {
        [] if recent.is_empty() => format!("there are {}", listed(&others)),
        [] => format!("the contest imported last has {}", listed(recent)),
        names => format!("did you mean {}?", names.join(" or ")),
    };
    bail!("no problem `{typed}`; {hint}")
}

/// `None` if what is at `path` has nothing to do with a problem.
fn at_path(path: &Path) -> Result<Option<Vec<Problem>>> {
    let path = normalized(path)?;
    let is_source = path.is_file() && path.extension().is_some_and(|it| it == "rs");
    let holder = in_solutions(&path).or_else(|| in_solutions(&path.canonicalize().ok()?));
    if let Some((workspace, name, inner)) = holder
        && (!is_source || workspace.problem(&name).is_some())
    {
        let problem = part_of(existing(&workspace, &name)?, &inner)?;
        return Ok(Some(vec![problem]));
    }
    if is_source {
        return Ok(Some(vec![package::problem_of(&path)]));
    }
    let package = Package::at(&path).ok().filter(Package::is_competes);
    package.map(|it| Home::Package(it).all()).transpose()
}

/// The workspace whose `solutions/` holds `path`, the folder there, and the rest of the path.
fn in_solutions(path: &Path) -> Option<(Workspace, String, PathBuf)> {
    path.ancestors().find_map(|folder| {
        let solutions = folder.parent().filter(|it| it.ends_with(SOLUTIONS))?;
        let inner = path.strip_prefix(folder).ok()?.to_owned();
        Some((
            Workspace::at(solutions.parent()?)?,
            file_name(folder),
            inner,
        ))
    })
}

fn existing(workspace: &Workspace, name: &str) -> Result<Problem> {
    let folder = workspace.solutions().join(name);
    let problem = workspace.problem(name);
    problem.with_context(|| format!("{} has no {SOLUTION}", shown(&folder)))
}

/// What a path inside a problem's folder stands for. It is never silently something else.
fn part_of(mut problem: Problem, inner: &Path) -> Result<Problem> {
    let path = problem.folder.join(inner);
    let is_named = |name: &&str| inner == Path::new(name);
    if [SOLUTION, BUNDLE, Settings::FILE].iter().any(is_named) {
        return Ok(problem);
    }
    let name = file_name(&path).to_lowercase();
    let extension = Path::new(name.trim_end_matches(".txt")).extension();
    let extension = extension.and_then(|it| it.to_str()).unwrap_or_default();
    let samples = problem.samples();
    if path.is_file() && extension == "rs" {
        problem.name = format!("{}/{}", problem.name, inner.display());
        (problem.entry, problem.output) = (Entry::File(path), None);
    } else if path != samples && path.starts_with(&samples)
        || ["in", "out", "ans"].contains(&extension)
    {
        problem.only = Some(fs_err::canonicalize(&path)?);
    } else if !path.is_dir() {
        bail!(
            "{} is neither a Rust solution nor a sample: for its problem, name `{}`",
            shown(&path),
            problem.name
        );
    }
    Ok(problem)
}

fn listed(problems: &[Problem]) -> String {
    const SHOWN: usize = 12;
    let names: Vec<_> = problems.iter().take(SHOWN).map(|it| &*it.name).collect();
    match problems.len().saturating_sub(SHOWN) {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}
