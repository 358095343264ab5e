//! Remembers the contest imported last, which is the one that short names mean.

use super::names::{is_ending, label};
use super::problem::Problem;
use super::root::Workspace;
use crate::system::files::atomic::{self, Durability};
use anyhow::Result;
use serde::{Deserialize, Serialize};

const FILE: &str = "target/ladder-last-contest.json";

#[derive(Default, Serialize, Deserialize)]
pub struct LastContest {
    /// The id that the problems of a whole contest come with.
    pub batch: Option<String>,
    /// The contest's title, which joins problems that were imported one by one.
    pub group: Option<String>,
    /// In the order of import.
    pub problems: Vec<String>,
}

impl LastContest {
    pub fn load(workspace: &Workspace) -> Self {
        let bytes = std::fs::read(workspace.root.join(FILE)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub fn save(&self, workspace: &Workspace) -> Result<()> {
        let path = workspace.root.join(FILE);
        atomic::replace(&path, &serde_json::to_vec(self)?, Durability::Regenerable)
    }

    /// The contest that the next problem belongs to: this one, or a new one.
    pub fn continued_by(self, batch: Option<&str>, group: Option<&str>) -> Self {
        let continues = match batch {
            Some(_) => batch == self.batch.as_deref(),
            None => group.is_some() && group == self.group.as_deref(),
        };
        if continues {
            return self;
        }
        Self {
            batch: batch.map(Into::into),
            group: group.map(Into::into),
            problems: Vec::new(),
        }
    }

    /// Its problems, but for those that were deleted or renamed.
    pub fn existing(&self, workspace: &Workspace) -> Vec<Problem> {
        let names = self.problems.iter();
        names.filter_map(|name| workspace.problem(name)).collect()
    }
}

/// The problems of `contest` that `typed` may stand for: `c` is problem C, else a name that ends so, else C1 and C2.
/// A title's label comes first, as AtCoder's problem C may have the id `arc058_a`.
pub fn meant_by(typed: &str, contest: &[Problem]) -> Vec<Problem> {
    let label_of = |problem: &Problem| {
        let title = problem.settings().ok()?.title?;
        label(&title).map(str::to_lowercase)
    };
    let all: Vec<_> = contest.iter().map(|it| (label_of(it), it)).collect();
    let typed = typed.to_lowercase();
    let by_label = all.iter().rfind(|it| it.0.as_ref() == Some(&typed));
    let by_ending = || all.iter().rfind(|it| is_ending(&typed, &it.1.name));
    if let Some(&(_, problem)) = by_label.or_else(by_ending) {
        return vec![problem.clone()];
    }
    let is_version = |label: &String| label.trim_end_matches(char::is_numeric) == typed;
    let versions = all
        .iter()
        .filter(|it| it.0.as_ref().is_some_and(is_version));
    versions.map(|it| it.1.clone()).collect()
}
