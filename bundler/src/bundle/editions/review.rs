//! Asks rustc about the code that its lints see in no crate: what one crate's macro writes into another.
//! In the bundle it is all one crate.

use super::code::Code;
use super::doubts::Difference::{self, *};
use super::draft::{Draft, Refusal, Severity};
use super::lifting::{ARRAY_INTO_ITER, BOXED_INTO_ITER, CLOSURE_CAPTURES, order, owners};
use super::linter::Linter;
use super::migration::Migration;
use super::probes;
use crate::toolchain::crate_graph::Edition::{self, E2018, E2021, E2024};
use crate::toolchain::lints::{Checker, Finding, Place};
use anyhow::Result;
use std::ops::Range;

/// The lints that find a difference, by the last edition before it.
const LINTS: [(Edition, [(Difference, &str); 2]); 2] = [
    (
        E2021,
        [(Tail, order::LINT), (BoxIteration, BOXED_INTO_ITER)],
    ),
    (
        E2018,
        [
            (Capture, CLOSURE_CAPTURES),
            (ArrayIteration, ARRAY_INTO_ITER),
        ],
    ),
];
/// The borrow checker's errors. The lints on dropping run before it.
const BORROW_ERRORS: &str = "E0382 E0499 E0502 E0505 E0506 E0597 E0700 E0716";

#[derive(Hash)]
pub struct Review<'a> {
    pub text: &'a str,
    pub counts_owners: bool,
    /// Each token's offset and migration, and whether the review is about it.
    pub tokens: Vec<(usize, Migration, bool)>,
    pub doubts: Vec<(usize, Difference)>,
}

impl Review<'_> {
    fn token(&self, offset: usize) -> (Migration, bool) {
        let next = self.tokens.partition_point(|it| it.0 <= offset);
        let (_, migration, is_suspect) = self.tokens[next.saturating_sub(1)];
        (migration, is_suspect)
    }

    /// The first suspect token in `place`, which may start with a macro's variable.
    /// A probe's place is empty, and counts as the brace before it.
    fn suspect_in(&self, place: &Place) -> Option<usize> {
        let Range { start, end } = place.bytes;
        (start.min(end.saturating_sub(1))..end).find(|&it| self.token(it).1)
    }

    fn matters(&self, difference: Difference, offset: usize) -> bool {
        matches!(self.token(offset), (migration, true) if difference.matters(migration))
    }

    /// `None` if the text has errors for which no macro is to blame.
    pub fn refusals(&self, checker: &Checker, edition: Edition) -> Result<Option<Vec<Refusal>>> {
        let (linter, drafts) = (Linter::of(checker), [Draft::new(self.text)]);
        if let Some(error) = linter.ask(&drafts, edition, &[])?.first() {
            return Ok(self.of_error(error, linter, &drafts)?.map(|it| vec![it]));
        }
        let (codes, mut refusals) = ([drafts[0].code()], Vec::new());
        let is_lifted_tail = |offset| self.matters(Tail, offset);
        let is_grave =
            |it: &Finding| it.is_error && !BORROW_ERRORS.split(' ').any(|code| code == it.code);
        for (older, pairs) in LINTS {
            let is_asked = |doubt: &&(usize, Difference)| pairs.iter().any(|it| it.0 == doubt.1);
            let (doubts, lints) = (self.doubts.iter().filter(is_asked), pairs.map(|it| it.1));
            if doubts.clone().next().is_none() {
                continue;
            }
            let plain = |_, code: &Code| probes::for_older(code, older);
            let with_tails = |_, code: &Code| {
                let tails = probes::for_tails(code, true, is_lifted_tail);
                [tails, plain(0, code)].concat()
            };
            let mut findings = linter.probe(&drafts, with_tails, older, &lints)?;
            if findings.iter().any(is_grave) {
                findings = linter.probe(&drafts, plain, older, &lints)?;
            }
            for (difference, lint) in pairs {
                let found = findings.iter().filter(|it| it.code == lint);
                let offsets = found.filter_map(|it| self.blame(it, difference, &codes));
                refusals.extend(offsets.filter_map(|it| difference.refusal(it, None)));
            }
            for &(offset, difference) in doubts {
                let is_late = !matches!(difference, Tail | Capture);
                let hides =
                    |it: &&Finding| it.has_unknown_labels || is_grave(it) || it.is_error && is_late;
                let cause = findings.iter().find(hides).map(|it| &*it.message);
                refusals.extend(cause.and_then(|_| difference.refusal(offset, cause)));
            }
        }
        if self.counts_owners {
            for (place, _) in owners::find(&drafts, linter, edition, is_lifted_tail)? {
                refusals.extend(Tail.refusal(place.bytes.start, None));
            }
        }
        Ok(Some(refusals))
    }

    /// The token that a lint's finding is about, if it is a suspect whose edition makes it matter.
    fn blame(&self, finding: &Finding, of: Difference, codes: &[Option<Code>]) -> Option<usize> {
        if of != Tail {
            return Some(finding.places.first()?.bytes.start).filter(|&it| self.matters(of, it));
        }
        // A macro of any edition may leave a temporary in an older caller's block.
        let block = (finding.scope_end.as_ref()).map(|it| self.token(it.bytes.start).0);
        let is_lifted = block.is_some_and(|it| it.lifts_into(E2024));
        let telling = (finding.dropped.iter())
            .filter(|it| order::is_probe(it) || it.is_temporary && is_lifted);
        let offset = telling.filter_map(|it| self.suspect_in(&it.place)).next();
        offset.filter(|_| !order::is_harmless(finding, codes))
    }

    /// A macro is to blame if the error is in it and its own edition lacks that error, or lacks any.
    fn of_error(
        &self,
        error: &Finding,
        linter: Linter,
        drafts: &[Draft],
    ) -> Result<Option<Refusal>> {
        let is_migrated = |&at: &usize| matches!(self.token(at), (it, true) if it.is_needed());
        let inside = error
            .places
            .iter()
            .filter_map(|it| self.suspect_in(it))
            .find(is_migrated);
        let Some(offset) = inside.or(self.doubts.iter().map(|it| it.0).find(is_migrated)) else {
            return Ok(None);
        };
        let (Migration { from, to }, cause) = (self.token(offset).0, &error.message);
        // The bundle's paths are no longer those of 2015.
        let older = from.max(E2018);
        let own = linter.probe(drafts, |_, it| probes::for_older(it, older), older, &[])?;
        let is_same =
            |it: &Finding| it.code == error.code && it.places.first() == error.places.first();
        let is_to_blame = own.is_empty() || inside.is_some() && !own.iter().any(is_same);
        let message = format!(
            "this macro of edition {from} does not compile in {to} as it is called ({cause}); \
             change it or the call, or bundle for another edition"
        );
        Ok(is_to_blame.then(|| Refusal::new(offset, Severity::Error, message)))
    }
}
