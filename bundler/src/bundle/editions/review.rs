//! Asks rustc about the code that its lints see in no crate: what one crate's macro writes into another.
//! In the bundle it is all one crate.

use super::code::Code;
use super::doubts::Difference;
use super::draft::{Draft, Refusal, Severity};
use super::lifting::{ARRAY_INTO_ITER, BOXED_INTO_ITER, CLOSURE_CAPTURES, order, owners};
use super::linter::Linter;
use super::migration::Migration;
use super::sites::Tail;
use super::{let_chains, probes};

use crate::toolchain::crate_graph::Edition::{self, E2018, E2021, E2024};
use crate::toolchain::lints::{Checker, Finding, Place};
use anyhow::Result;

/// The borrow checker's errors. The lints on dropping run before it.
const BORROW_ERRORS: [&str; 8] = [
    "E0382", "E0499", "E0502", "E0505", "E0506", "E0597", "E0700", "E0716",
];

#[derive(Clone, Copy, Hash)]
pub struct Author {
    pub edition: Edition,
    /// The review is about this token.
    pub is_suspect: bool,
}

#[derive(Hash)]
pub struct Review<'a> {
    pub text: &'a str,
    pub edition: Edition,
    pub counts_owners: bool,
    /// These two are by offset.
    pub tokens: Vec<(usize, Author)>,
    pub doubts: Vec<(usize, Difference)>,
}

impl Review<'_> {
    fn author(&self, offset: usize) -> Option<Author> {
        let before = &self.tokens[..self.tokens.partition_point(|it| it.0 <= offset)];
        before.last().map(|it| it.1)
    }

    /// For a suspect token.
    fn migration(&self, offset: usize) -> Option<Migration> {
        let from = self.author(offset).filter(|it| it.is_suspect)?.edition;
        Some(Migration {
            from,
            to: self.edition,
        })
    }

    fn matters(&self, difference: Difference, offset: usize) -> bool {
        (self.migration(offset)).is_some_and(|it| difference.matters(it))
    }

    /// `None` if the text has errors for which no macro is to blame.
    pub fn refusals(&self, checker: &Checker) -> Result<Option<Vec<Refusal>>> {
        let (linter, drafts) = (Linter::of(checker), [Draft::new(self.text)]);
        let errors = linter.ask(&drafts, self.edition, &[])?;
        if !errors.is_empty() {
            let refusals = self.of_errors(&errors, |edition| linter.ask(&drafts, edition, &[]))?;
            return Ok(Some(refusals).filter(|it| !it.is_empty()));
        }
        let (codes, mut refusals) = ([drafts[0].code()], Vec::new());
        let questions = [
            (E2021, &[BOXED_INTO_ITER, order::LINT][..]),
            (E2018, &[ARRAY_INTO_ITER, CLOSURE_CAPTURES]),
        ];
        for (edition, lints) in questions {
            let is_asked = |&&(offset, difference): &&(usize, Difference)| match (
                difference,
                self.migration(offset),
            ) {
                (Difference::Tail, _) => edition == E2021,
                (Difference::Capture, _) => edition == E2018,
                (Difference::Iteration, Some(it)) if edition == E2018 => it.lifts_into(E2021),
                (Difference::Iteration, Some(it)) => it.lifts_into(E2024) || it.lowers(),
                _ => false,
            };
            let doubts: Vec<_> = self.doubts.iter().filter(is_asked).collect();
            if doubts.is_empty() {
                continue;
            }
            let is_grave = |it: &Finding| it.is_error && !BORROW_ERRORS.contains(&&*it.code);
            let with_tails = |_, code: &Code| {
                let is_chosen = |it: &&Tail| self.matters(Difference::Tail, code.start(it.block));
                [
                    probes::for_tails(code, true, is_chosen),
                    let_chains::probes(code),
                ]
                .concat()
            };
            let mut findings = linter.probe(&drafts, with_tails, edition, lints)?;
            if findings.iter().any(is_grave) {
                findings = linter.probe(&drafts, |_, it| let_chains::probes(it), edition, lints)?;
            }
            let found = findings.iter().filter_map(|it| self.blame(it, &codes));
            refusals.extend(found.filter_map(|(offset, it)| refusal(offset, it, "")));
            for &(offset, difference) in doubts {
                let is_early = matches!(difference, Difference::Tail | Difference::Capture);
                let hides_answer = |it: &&Finding| {
                    it.has_unknown_labels || it.is_error && (is_grave(it) || !is_early)
                };
                let cause = findings.iter().find(hides_answer);
                refusals.extend(cause.and_then(|it| refusal(offset, difference, &it.message)));
            }
        }
        if self.counts_owners {
            let counted = owners::find(&drafts, linter, self.edition, |it| {
                self.matters(Difference::Tail, it)
            })?;
            refusals.extend(
                counted
                    .iter()
                    .filter_map(|it| refusal(it.0.bytes.start, Difference::Tail, "")),
            );
        }
        Ok(Some(refusals))
    }

    /// The suspect token that a lint's finding is about, if its edition makes the finding matter.
    fn blame(&self, finding: &Finding, codes: &[Option<Code>]) -> Option<(usize, Difference)> {
        let start = |it: &Place| it.bytes.start;
        let first = finding.places.first().map(start)?;
        let (migration, lint) = (self.migration(first), &*finding.code);
        let (difference, matters) = match lint {
            ARRAY_INTO_ITER => (Difference::Iteration, migration?.lifts_into(E2021)),
            BOXED_INTO_ITER => (
                Difference::Iteration,
                self.matters(Difference::SpellingOf2024, first),
            ),
            CLOSURE_CAPTURES => (Difference::Capture, migration?.lifts_into(E2021)),

            order::LINT if !order::is_harmless(finding, codes) => {
                // A macro of any edition may leave a temporary in an older caller's block.
                let block = finding
                    .scope_end
                    .as_ref()
                    .and_then(|it| self.author(start(it)));
                let is_lifted = self.edition == E2024 && block.is_some_and(|it| it.edition < E2024);
                let telling = (finding.dropped.iter())
                    .filter(|it| order::is_probe(it) || it.is_temporary && is_lifted);
                let mut offsets = telling.map(|it| start(&it.place));
                return Some((
                    offsets.find(|&it| self.migration(it).is_some())?,
                    Difference::Tail,
                ));
            }
            _ => return None,
        };
        matters.then_some((first, difference))
    }

    /// Those that are in suspect code, unless its own edition has them too.
    fn of_errors(
        &self,
        errors: &[Finding],
        errors_in: impl Fn(Edition) -> Result<Vec<Finding>>,
    ) -> Result<Vec<Refusal>> {
        for error in errors {
            let mut offsets = error.places.iter().map(|it| it.bytes.start);
            let suspect =
                offsets.find_map(|it| Some((it, self.migration(it).filter(|it| it.is_needed())?)));
            let Some((offset, Migration { from, to })) = suspect else {
                continue;
            };
            let is_same =
                |it: &Finding| it.code == error.code && it.places.first() == error.places.first();
            // The bundle's paths are no longer those of 2015.
            if errors_in(from.max(E2018))?.iter().any(is_same) {
                break;
            }
            let message = format!(
                "this macro of edition {from} does not compile in {to} as it is called ({}); \
                 change it or the call, or bundle for another edition",
                error.message
            );
            return Ok(vec![Refusal {
                offset,
                message,
                severity: Severity::Error,
            }]);
        }
        Ok(Vec::new())
    }
}

/// With a `cause`, it is only not known that the difference is harmless.
pub fn refusal(offset: usize, difference: Difference, cause: &str) -> Option<Refusal> {
    let message = match (cause, difference.refusal()?) {
        ("", message) => message.to_owned(),
        (_, message) => {
            format!("rustc cannot check this code ({cause}), and it may be that {message}")
        }
    };
    Some(Refusal {
        offset,
        message,
        severity: Severity::Doubt,
    })
}
