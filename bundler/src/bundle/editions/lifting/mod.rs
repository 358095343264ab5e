//! Takes a crate to a newer edition.

pub mod order;
pub mod owners;
pub mod scopes;

use super::code::Code;
use super::draft::{Draft, Severity, TextEdit};
use super::linter::{self, Linter, Unchecked, first_error};
use super::migration::Migration;
use super::{mechanical, probes};
use crate::bundle::sources::Tokens;
use crate::toolchain::crate_graph::Edition;
use crate::toolchain::crate_graph::Edition::{E2015, E2018, E2021, E2024};
use crate::toolchain::lints::{Finding, Place};
use anyhow::{Result, bail};

pub const ARRAY_INTO_ITER: &str = "array_into_iter";
pub const BOXED_INTO_ITER: &str = "boxed_slice_into_iter";
pub const CLOSURE_CAPTURES: &str = "rust_2021_incompatible_closure_captures";
const IF_LET_RESCOPE: &str = "if_let_rescope";
const NON_FORMAT_PANICS: &str = "non_fmt_panics";

pub const ITERATION: &str = "this `into_iter` is called on an array or a boxed slice, which yields values in one \
    edition and references in the other; write `.iter()` or `IntoIterator::into_iter(…)`";

/// Each with the edition that made the change.
const LINTS: [(Edition, &str); 15] = [
    (E2018, "tyvar_behind_raw_pointer"),
    (E2021, ARRAY_INTO_ITER),
    (E2021, "bare_trait_objects"),
    (E2021, NON_FORMAT_PANICS),
    (E2021, CLOSURE_CAPTURES),
    (E2021, "rust_2021_prelude_collisions"),
    (E2024, BOXED_INTO_ITER),
    (E2024, "dependency_on_unit_never_type_fallback"),
    (E2024, "deprecated_safe_2024"),
    (E2024, IF_LET_RESCOPE),
    (E2024, "impl_trait_overcaptures"),
    (E2024, "never_type_fallback_flowing_into_unsafe"),
    (E2024, "rust_2024_incompatible_pat"),
    (E2024, "rust_2024_prelude_collisions"),
    (E2024, order::LINT),
];

pub fn lift(mut drafts: Vec<Draft>, migration: Migration, linter: Linter) -> Result<Vec<Draft>> {
    for draft in &mut drafts {
        draft.rewrite(|code| scopes::keep(code, migration, |_| true));
    }
    let may_cut_borrow = follow_lints(&mut drafts, migration, linter)?;
    // These come last, as some of them mean something else in the crate's own edition.
    for draft in &mut drafts {
        draft.rewrite(|code| mechanical::respell(code, migration, |_| true));
    }
    if may_cut_borrow {
        let errors = linter.ask(&drafts, migration.to, &[])?;
        errors
            .iter()
            .for_each(|it| report(it, &mut drafts, migration));
    }
    Ok(drafts)
}

/// Returns whether a temporary seemed to be dropped too early to compile. The lint also says that of
/// sound code, so only a check in the new edition can tell.
fn follow_lints(drafts: &mut Vec<Draft>, migration: Migration, linter: Linter) -> Result<bool> {
    let lints = LINTS.iter().filter(|it| migration.lifts_into(it.0));
    let lints: Vec<&str> = lints.map(|it| it.1).collect();
    let probes = |file: usize, code: &Code| probes::for_tails(code, file == 0, |_| true);
    let ask = |drafts: &[Draft]| {
        if migration.lifts_into(E2024) {
            // A probe may not suit its place, such as a macro that is called in a constant.
            let findings = linter.probe(drafts, probes, migration.from, &lints)?;
            if first_error(&findings).is_none() {
                return Ok(findings);
            }
        }
        linter.ask(drafts, migration.from, &lints)
    };
    let findings = ask(drafts)?;
    if let Some(error) = first_error(&findings) {
        bail!(Unchecked(error.message.clone()));
    }
    let findings = linter::settle(drafts, findings, fix, ask)?;
    let (mut reorderings, mut may_cut_borrow) = (Vec::new(), false);
    for finding in findings {
        match &*finding.code {
            order::LINT if !finding.dropped.is_empty() => reorderings.push(finding),
            order::LINT if finding.has_unknown_labels => report(&finding, drafts, migration),
            // No later edition reads the paths of 2015.
            order::LINT if migration.from > E2015 => may_cut_borrow = true,
            // A message has its mechanical fix, and a macro's `if let` was rewritten if it matters.
            NON_FORMAT_PANICS => {}
            IF_LET_RESCOPE if finding.is_in_macro => {}
            _ => report(&finding, drafts, migration),
        }
    }
    order::keep(drafts, &reorderings, |it| {
        linter.ask(it, migration.from, &[])
    })?;
    Ok(may_cut_borrow)
}

fn fix(finding: &Finding, drafts: &mut [Draft]) -> Vec<(Place, String)> {
    if let (ARRAY_INTO_ITER | BOXED_INTO_ITER, true, [place, ..]) =
        (&*finding.code, finding.is_in_macro, &finding.places[..])
    {
        drafts[place.file].refuse(place.bytes.start, Severity::Doubt, ITERATION.into());
    }
    let is_faithful = |fix: &&Vec<(Place, String)>| match &*finding.code {
        NON_FORMAT_PANICS => fix.iter().any(|it| it.1.contains("panic_any")),
        // What this lint offers compiles, but drops in the order of 2024.
        order::LINT => false,
        _ => !finding.is_error,
    };
    finding
        .fixes
        .iter()
        .find(is_faithful)
        .cloned()
        .unwrap_or_default()
}

/// For what no fix has mended, or what fixes broke because the calls of a macro disagree on them.
fn report(finding: &Finding, drafts: &mut [Draft], Migration { from, to }: Migration) {
    let Some(place) = finding.places.first() else {
        return;
    };
    let (draft, offset) = (&mut drafts[place.file], place.bytes.start);
    let cause = &finding.message;
    let message = format!(
        "this code of edition {from} has no faithful form in {to} ({cause}); change it, or bundle for an older edition"
    );
    draft.refuse(offset, Severity::of(finding), message);
}

/// For `drafts` that are in edition 2024 already.
pub fn refuse_counted(
    mut drafts: Vec<Draft>,
    migration: Migration,
    linter: Linter,
) -> Result<Vec<Draft>> {
    if migration.lifts_into(E2024) {
        for (place, severity) in owners::find(&drafts, linter, E2024, |_| true)? {
            drafts[place.file].refuse(place.bytes.start, severity, order::REFUSAL.into());
        }
    }
    Ok(drafts)
}

/// Edition 2024 denies what the solution's own edition only warns of.
pub fn allow_static_references(drafts: &mut [Draft], migration: Migration) {
    let has_static_mut = |draft: &Draft| {
        let is_declared = |code: Code| {
            (code.positions()).any(|at| (code.text(at), code.text(at + 1)) == ("static", "mut"))
        };
        draft.code().is_some_and(is_declared)
    };
    if migration.lifts_into(E2024) && drafts.iter().any(has_static_mut) {
        drafts[0].apply(vec![TextEdit::insert(0, "#![allow(static_mut_refs)] ")]);
    }
}
