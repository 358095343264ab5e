//! What a URL says about which problem is there.

use crate::workspace::names::label;
use crate::workspace::settings::Profiles;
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
        let mut parts = self.segments();
        parts.retain(|part| !FILLER.contains(part));
        // AtCoder repeats the contest in the task: abc096/tasks/abc096_a.
        if let [.., contest, task] = parts[..]
            && task.starts_with(&format!("{contest}_"))
        {
            parts.remove(parts.len() - 2);
        }
        // As in problem.php?id=7, where every problem has the same path.
        let has_number = parts.iter().any(|part| part.contains(char::is_numeric));
        if parts.is_empty() || self.to_string().contains('?') && !has_number {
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
