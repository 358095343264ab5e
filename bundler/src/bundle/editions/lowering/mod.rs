//! Takes a crate of edition 2024 to 2021. rustc then checks the result, and tells where types matter.

mod captures;
pub mod drops;

use super::code::Code;
use super::draft::{Draft, Severity};
use super::let_chains;
use super::linter::{self, Linter, Unchecked, first_error};
use super::migration::Migration;
use super::{mechanical, probes};

use crate::toolchain::lints::{Finding, Place};
use anyhow::{Result, bail};

const WAY_OUT: &str = "or bundle for a judge with edition 2024";
const PRELUDE_COLLISIONS: &str = "rust_2024_prelude_collisions";
const DEPRECATED: &str = "deprecated";

pub fn lower(mut drafts: Vec<Draft>, migration: Migration, linter: Linter) -> Result<Vec<Draft>> {
    let originals = drafts.clone();
    captures::spell_out(&mut drafts, migration, linter)?;
    for draft in &mut drafts {
        draft.rewrite(|code| {
            [
                drops::hasten(code, |_| true),
                mechanical::respell(code, migration, |_| true),
            ]
            .concat()
        });
    }
    let needs_probes = drafts
        .iter()
        .filter_map(Draft::code)
        .any(|it| it.calls_method("into_iter"));
    let ask = |drafts: &[Draft]| {
        let probes = |file: usize, code: &Code| {
            let for_boxes = needs_probes.then(|| probes::for_boxed_slices(code, file == 0));
            [let_chains::probes(code), for_boxes.unwrap_or_default()].concat()
        };
        linter.probe(
            drafts,
            probes,
            migration.to,
            &[DEPRECATED, PRELUDE_COLLISIONS],
        )
    };
    let fix =
        |it: &Finding, _: &mut [Draft]| Vec::from_iter(consume_box(it).or_else(|| import(it)));
    let findings = ask(&drafts)?;
    let findings = linter::settle(&mut drafts, findings, fix, ask)?;
    if let Some(error) = first_error(&findings)
        && (error.places.is_empty()
            || first_error(&linter.ask(&originals, migration.from, &[])?).is_some())
    {
        bail!(Unchecked(error.message.clone()));
    }
    findings.iter().for_each(|it| report(it, &mut drafts));
    drafts.iter_mut().for_each(refuse_let_chains);
    Ok(drafts)
}

/// `boxed.into_iter()` yields values in 2024 and references in 2021.
fn consume_box(finding: &Finding) -> Option<(Place, String)> {
    let is_probe = finding.code == DEPRECATED && finding.message.contains(probes::MODULE);
    let method = finding.places.first().filter(|_| is_probe)?;
    Some((method.clone(), "into_vec().into_iter".into()))
}

/// The prelude of 2021 lacks the traits of `std::future`.
fn import(error: &Finding) -> Option<(Place, String)> {
    let is_wanted = |text: &str| {
        ["use std::future::", "use core::future::"]
            .iter()
            .any(|it| text.starts_with(it))
    };
    let (place, text) = (error.fixes.iter().flatten()).find(|it| is_wanted(it.1.trim()))?;
    Some((place.clone(), format!("{} ", text.trim())))
}

fn report(finding: &Finding, drafts: &mut [Draft]) {
    let Some(place) = finding.places.first() else {
        return;
    };
    let (draft, cause) = (&mut drafts[place.file], &finding.message);
    let message =
        format!("this code has no faithful form in edition 2021 ({cause}); change it, {WAY_OUT}");
    if finding.is_error || finding.code == PRELUDE_COLLISIONS {
        draft.refuse(place.bytes.start, Severity::of(finding), message);
    }
}

fn refuse_let_chains(draft: &mut Draft) {
    let Some(code) = draft.code() else { return };
    for chain in let_chains::find(&code) {
        let message =
            format!("a let chain needs edition 2024; nest the conditions instead, {WAY_OUT}");
        draft.refuse(code.start(chain.lets[0]), Severity::Error, message);
    }
}
