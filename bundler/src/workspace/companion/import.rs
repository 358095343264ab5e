//! Makes a problem of a payload, or finds that the workspace has it already.
//!
//! A URL alone does not tell: it may be empty, or the same for a whole contest. Nor does a title,
//! which the user or the judge may change.

use super::payload::Payload;
use crate::system::files::{first_free, text};
use crate::workspace::add::Draft;
use crate::workspace::address::Address;
use crate::workspace::cases::{Cases, Sample};
use crate::workspace::last_contest::LastContest;
use crate::workspace::names::{label, shortened, slug};
use crate::workspace::problem::Problem;
use crate::workspace::root::Workspace;
use crate::workspace::settings::{Profiles, Settings};
use anyhow::Result;
use toml_edit::DocumentMut;

const LONGEST_NAME: usize = 48;

impl Workspace {
    /// Returns the problem and whether it is new. A known one only gains the samples that it lacks.
    pub fn import(&self, payload: &Payload, profiles: &Profiles) -> Result<(Problem, bool)> {
        let _lock = self.lock()?;
        let draft = payload.draft(profiles);
        let batch = payload.batch().map(|batch| batch.id.as_str());
        let mut contest = LastContest::load(self).continued_by(batch, payload.group.as_deref());
        let arrival = Arrival {
            title: &payload.name,
            address: payload.address(),
            samples: &draft.samples,
            siblings: batch.map_or(&[], |_| &contest.problems),
            profiles,
        };
        let known = arrival.among(self.problems()?);
        let is_new = known.is_none();
        let problem = match known {
            // More transcripts would only be taken for the interactor's inputs.
            Some(problem) if payload.is_interactive() => problem,
            Some(problem) => {
                Cases::in_folder(problem.samples()).add_all(&draft.samples)?;
                problem
            }
            None => self.create_for(&arrival, &draft)?,
        };
        contest.problems.retain(|name| *name != problem.name);
        contest.problems.push(problem.name.clone());
        contest.save(self)?;
        Ok((problem, is_new))
    }

    fn create_for(&self, arrival: &Arrival, draft: &Draft) -> Result<Problem> {
        let words = arrival.id().unwrap_or_else(|| arrival.title.to_owned());
        let words = slug(&words, char::is_alphanumeric);
        let name = match shortened(&words, LONGEST_NAME) {
            "" => "problem",
            name => name,
        };
        let is_free = |name: &str| self.solutions().join(name).symlink_metadata().is_err();
        self.create_locked(&[first_free(name, is_free)], draft)?
            .remove(0)
    }
}

struct Arrival<'a> {
    title: &'a str,
    address: Address<'a>,
    samples: &'a [Sample],
    /// The problems that came before it in the same contest.
    siblings: &'a [String],
    profiles: &'a Profiles,
}

/// Why a stored problem is the one that arrived, the best reason first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    TitleAndPlace,
    TitleAndSamples,
    PlaceAlone,
}

impl Arrival<'_> {
    fn id(&self) -> Option<String> {
        self.address.id(self.title, self.profiles)
    }

    fn among(&self, problems: Vec<Problem>) -> Option<Problem> {
        let weighed = |problem| Some((self.evidence_for(&problem)?, problem));
        let candidates = problems.into_iter().filter_map(weighed);
        let best = candidates.min_by(|one, other| one.0.cmp(&other.0));
        best.map(|(_, problem)| problem)
    }

    fn evidence_for(&self, problem: &Problem) -> Option<Evidence> {
        let [title, url] = title_and_url(problem);
        let address = Address::new(url.as_deref().unwrap_or_default());
        let is_same_place = address == self.address && !address.page.is_empty();
        let stored = || {
            Cases::in_folder(problem.samples())
                .list()
                .unwrap_or_default()
        };
        if title.as_deref() == Some(self.title) {
            // A judge may show one problem at several URLs, which then give one id.
            let id = address.id(self.title, self.profiles);
            if is_same_place || id.is_some() && id == self.id() {
                return Some(Evidence::TitleAndPlace);
            }
            // There is no URL, or the first release has cut the route off it.
            if address.page != self.address.page || address.route.is_some() {
                return None;
            }
            let stored = stored();
            let is_stored = |sample: &Sample| stored.iter().any(|case| sample.is(case));
            let may_agree = stored.is_empty() || self.samples.is_empty();
            return (may_agree || self.samples.iter().any(is_stored))
                .then_some(Evidence::TitleAndSamples);
        }
        // The easy and the hard version of a problem often share their samples.
        let labels = title.as_deref().and_then(label).zip(label(self.title));
        let is_other = labels.is_some_and(|(one, other)| one != other);
        if !is_same_place || is_other || self.siblings.contains(&problem.name) {
            return None;
        }
        let has_own_page =
            !address.is_of_whole_contest() && (title.is_none() || self.id().is_some());
        let first = stored().into_iter().next().zip(self.samples.first());
        let starts_alike = first.is_some_and(|(case, sample)| sample.is(&case));
        (has_own_page || starts_alike).then_some(Evidence::PlaceAlone)
    }
}

/// If the settings have a fault, their other lines still tell.
fn title_and_url(problem: &Problem) -> [Option<String>; 2] {
    if let Ok(settings) = problem.settings() {
        return [settings.title, settings.url];
    }
    let bytes = text::read(&problem.folder.join(Settings::FILE)).unwrap_or_default();
    ["title", "url"].map(|key| {
        String::from_utf8_lossy(&bytes).lines().find_map(|line| {
            let line: DocumentMut = line.parse().ok()?;
            line.get(key)?.as_str().map(str::to_owned)
        })
    })
}
