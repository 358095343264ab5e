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

    /// A title's label comes first: AtCoder's problem C may have the id `arc058_a`.
    pub fn problem(&self, workspace: &Workspace, typed: &str) -> Option<Problem> {
        let latest_first = self.problems.iter().rev();
        let problems: Vec<_> = latest_first
            .filter_map(|it| workspace.problem(it))
            .collect();
        let has_label = |problem: &&Problem| {
            let title = problem.settings().ok().and_then(|settings| settings.title);
            let label = title.as_deref().and_then(label);
            label.is_some_and(|label| label.eq_ignore_ascii_case(typed))
        };
        let by_ending = || problems.iter().find(|it| is_ending(typed, &it.name));
        problems.iter().find(has_label).or_else(by_ending).cloned()
    }
}
