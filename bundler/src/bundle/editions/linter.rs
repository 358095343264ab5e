//! Puts questions to rustc about drafts, with probes in them that make its lints say more.

use super::code::Code;
use super::draft::{self, Draft, TextEdit};

use crate::toolchain::crate_graph::Edition;
use crate::toolchain::lints::{Checker, Finding, Place};
use anyhow::Result;

/// One fix can bring the next to light, but no real code needs more rounds than this.
const ROUNDS: usize = 4;

#[derive(Clone, Copy)]
pub struct Linter<'a>(Option<&'a Checker>);

impl<'a> Linter<'a> {
    pub fn of(checker: &'a Checker) -> Self {
        Self(Some(checker))
    }

    /// For a file that rustc does not read: nothing is ever found in it.
    pub fn none() -> Self {
        Self(None)
    }

    pub fn ask(self, drafts: &[Draft], edition: Edition, lints: &[&str]) -> Result<Vec<Finding>> {
        self.probe(drafts, |_, _| Vec::new(), edition, lints)
    }

    /// `probes` gives the insertions for a file, which only rustc sees.
    /// In the findings, a place within one of them is empty.
    pub fn probe(
        self,
        drafts: &[Draft],
        probes: impl Fn(usize, &Code) -> Vec<TextEdit>,
        edition: Edition,
        lints: &[&str],
    ) -> Result<Vec<Finding>> {
        let Some(checker) = self.0 else {
            return Ok(Vec::new());
        };
        let probed = |(file, draft): (usize, &Draft)| {
            let edits = draft.code().map(|code| probes(file, &code));
            Probed::new(draft, edits.unwrap_or_default())
        };
        let files: Vec<Probed> = drafts.iter().enumerate().map(probed).collect();
        let texts: Vec<&str> = files.iter().map(|it| it.text.as_str()).collect();
        let mut findings = checker.check(&texts, edition, lints)?;
        for finding in &mut findings {
            let fixes = std::mem::take(&mut finding.fixes).into_iter();
            let restored = |(place, text): (Place, String)| files[place.file].fix(place, text);
            finding.fixes =
                (fixes.filter_map(|it| it.into_iter().map(restored).collect())).collect();
            let dropped = finding.dropped.iter_mut();
            let dropped = dropped.flat_map(|it| it.call.iter_mut().chain([&mut it.place]));
            for place in dropped
                .chain(&mut finding.places)
                .chain(&mut finding.scope_end)
            {
                files[place.file].restore(place);
            }
        }
        Ok(findings)
    }
}

struct Probed {
    text: String,
    /// Where each probe starts and ends in the text.
    probes: Vec<(usize, usize)>,
}

impl Probed {
    fn new(draft: &Draft, mut edits: Vec<TextEdit>) -> Self {
        edits.sort_by_key(|edit| edit.range.start);
        let probes = edits.iter().scan(0, |added, edit| {
            let start = edit.range.start + *added;
            *added += edit.text.len();
            Some((start, start + edit.text.len()))
        });
        Self {
            probes: probes.collect(),
            text: draft::apply(&draft.text, edits, []),
        }
    }

    fn restore(&self, place: &mut Place) {
        for offset in [&mut place.bytes.start, &mut place.bytes.end] {
            let before = |&(start, end): &(usize, usize)| (*offset).clamp(start, end) - start;
            *offset -= self.probes.iter().map(before).sum::<usize>();
        }
    }

    /// `None` if the fix would copy a probe.
    fn fix(&self, mut place: Place, text: String) -> Option<(Place, String)> {
        let mut edit = TextEdit::replace(place.bytes, text).trimmed(&self.text)?;
        // The only space between the fix and its neighbour may be a probe's.
        if self.probes.iter().any(|it| it.0 == edit.range.end) {
            edit.text.push(' ');
        }
        if self.probes.iter().any(|it| it.1 == edit.range.start) {
            edit.text.insert(0, ' ');
        }
        place.bytes = edit.range.clone();
        self.restore(&mut place);
        (place.bytes.len() == edit.range.len()).then_some((place, edit.text))
    }
}

/// Makes the fixes that `findings` call for, and asks again, until there are none. Returns what is left.
pub fn settle(
    drafts: &mut [Draft],
    mut findings: Vec<Finding>,
    fix: impl Fn(&Finding, &mut [Draft]) -> Vec<(Place, String)>,
    ask: impl Fn(&[Draft]) -> Result<Vec<Finding>>,
) -> Result<Vec<Finding>> {
    for _ in 0..ROUNDS {
        let mut edits = vec![Vec::new(); drafts.len()];
        for finding in &findings {
            let parts = fix(finding, drafts).into_iter();
            let parts: Vec<_> =
                (parts.map(|(at, text)| (at.file, TextEdit::replace(at.bytes, text)))).collect();
            // A macro's body is reported once for each call.
            if !parts.iter().all(|(file, edit)| edits[*file].contains(edit)) {
                parts
                    .into_iter()
                    .for_each(|(file, edit)| edits[file].push(edit));
            }
        }
        if edits.iter().all(Vec::is_empty) {
            break;
        }
        (drafts.iter_mut().zip(edits)).for_each(|(draft, edits)| draft.apply(edits));
        findings = ask(drafts)?;
    }
    Ok(findings)
}

pub fn first_error(findings: &[Finding]) -> Option<&Finding> {
    findings.iter().find(|it| it.is_error)
}

/// rustc ran no lint on a crate, because of the error that this quotes.
#[derive(Debug)]
pub struct Unchecked(pub String);

impl std::fmt::Display for Unchecked {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}
