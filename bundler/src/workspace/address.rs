//! What a URL says about which problem is there.

use super::names::{is_in_domain, label, slug};
use super::settings::Profiles;
use std::fmt;

/// Parts of a path that are the same for every problem.
const FILLER: &[&str] = &[
    "contest",
    "contests",
    "problem",
    "problems",
    "problemset",
    "task",
    "tasks",
    "no",
    "p",
];

#[derive(Clone, Copy, PartialEq)]
pub struct Address<'a> {
    /// Up to the `#`.
    pub page: &'a str,
    /// A fragment that chooses what the page shows, such as `problem/A`. Any other only says where
    /// the page was scrolled to.
    pub route: Option<&'a str>,
}

impl<'a> Address<'a> {
    pub fn new(url: &'a str) -> Self {
        let (page, fragment) = url.split_once('#').unwrap_or((url, ""));
        let route = fragment.contains(['/', '=']).then_some(fragment);
        Self { page, route }
    }

    pub fn is_web(text: &str) -> bool {
        let scheme = text.split_once("://").map(|it| it.0.to_lowercase());
        matches!(scheme.as_deref(), Some("http" | "https"))
    }

    pub fn is_at(&self, domain: &str) -> bool {
        is_in_domain(&self.host(), domain)
    }

    fn host(&self) -> String {
        let address = self.page.split_once("://").map_or(self.page, |it| it.1);
        let host = address.split(['/', ':', '?']).next();
        host.unwrap_or_default().to_lowercase()
    }

    pub fn last_part(&self) -> Option<&'a str> {
        self.segments().pop()
    }

    /// The parts that tell one problem of a judge from another, such as `118` and `A`.
    pub fn words(&self) -> Vec<&'a str> {
        let mut words = self.segments();
        words.retain(|part| !FILLER.contains(part));
        // AtCoder repeats the contest in the task: abc096/tasks/abc096_a.
        if let [.., contest, task] = words[..]
            && task.starts_with(&format!("{contest}_"))
        {
            words.remove(words.len() - 2);
        }
        words
    }

    /// As in problem.php?id=7, where every problem has the same path.
    fn is_told_by_query(&self) -> bool {
        let has_number = self.words().iter().any(|it| it.contains(char::is_numeric));
        self.to_string().contains('?') && !has_number
    }

    /// Whether someone who names this address means the problem at `other`: the same one, or one of
    /// this contest.
    pub fn covers(&self, other: &Self, profiles: &Profiles) -> bool {
        let site = |it: &Self| match profiles.at(it.page) {
            Some(judge) => judge.name.clone(),
            None => it.host().trim_start_matches("www.").to_owned(),
        };
        let name = |it: &Self| slug(&it.words().join("-"), char::is_alphanumeric) + "-";
        if self == other || site(self) != site(other) || other.is_told_by_query() {
            return self == other;
        }
        name(self) == name(other)
            || self.is_of_whole_contest() && name(other).starts_with(&name(self))
    }

    /// A route stands for the path, but for the numbers in that.
    fn segments(&self) -> Vec<&'a str> {
        let before_query = |text: &'a str| text.split('?').next().unwrap_or_default().split('/');
        let is_telling = |part: &&str| self.route.is_none() || part.contains(char::is_numeric);
        let path = before_query(self.page).skip(3).filter(is_telling);
        let route = self.route.into_iter().flat_map(before_query);
        path.chain(route).filter(|part| !part.is_empty()).collect()
    }

    /// As `contest/118/problems` and `contest/118` are.
    pub fn is_of_whole_contest(&self) -> bool {
        match self.segments()[..] {
            [.., "contest" | "contests" | "gym", _] => true,
            [.., last] => FILLER.contains(&last),
            [] => true,
        }
    }

    /// The judge and the problem's id, such as `codeforces 118 A`, if the judge is known and the URL holds one.
    pub fn id(&self, title: &str, profiles: &Profiles) -> Option<String> {
        let judge = profiles.at(self.page)?;
        let mut parts = self.words();
        if parts.is_empty() || self.is_told_by_query() {
            return None;
        }
        if self.is_of_whole_contest() {
            parts.push(label(title)?);
        }
        Some(format!("{} {}", judge.name, parts.join(" ")))
    }
}

impl fmt::Display for Address<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.route {
            Some(route) => write!(formatter, "{}#{route}", self.page),
            None => formatter.write_str(self.page),
        }
    }
}
