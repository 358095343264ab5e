//! Takes a crate of edition 2024 to 2021. rustc then checks the result, and tells where types matter.

mod captures;
mod drops;

use super::code::Code;
use super::draft::Draft;
use super::inquiry::{self, Inquiry, first_error};
use super::step::Step;
use super::{mechanical, probes};
use crate::bundle::sources::Tokens;
use crate::bundle::syntax::angles::Angles;
use crate::toolchain::lints::{Finding, Place};
use anyhow::Result;

const WAY_OUT: &str = "or bundle for a judge with edition 2024";
const PRELUDE_COLLISIONS: &str = "rust_2024_prelude_collisions";
const DEPRECATED: &str = "deprecated";

pub fn lower(mut drafts: Vec<Draft>, step: Step, inquiry: Inquiry) -> Result<Vec<Draft>> {
    let originals = drafts.clone();
    captures::spell_out(&mut drafts, step, inquiry)?;
    for draft in &mut drafts {
        draft.rewrite(|code| {
            [
                drops::hasten(code),
                mechanical::respell(code, step, |_| true),
            ]
            .concat()
        });
    }
    let needs_probes = drafts
        .iter()
        .filter_map(Draft::code)
        .any(|it| it.calls_method("into_iter"));
    let ask = |drafts: &[Draft]| {
        let probes = |file: usize, code: &Code| match needs_probes {
            true => probes::for_boxed_slices(code, file == 0),
            false => Vec::new(),
        };
        inquiry.probe(drafts, probes, step.to, &[DEPRECATED, PRELUDE_COLLISIONS])
    };
    let fix =
        |it: &Finding, _: &mut [Draft]| Vec::from_iter(consume_box(it).or_else(|| import(it)));
    let findings = ask(&drafts)?;
    let findings = inquiry::settle(&mut drafts, findings, fix, ask)?;
    if let Some(error) = first_error(&findings)
        && first_error(&inquiry.ask(&originals, step.from, &[])?).is_some()
    {
        inquiry::warn_of_error(&mut drafts, error, step);
    } else {
        findings.iter().for_each(|it| report(it, &mut drafts));
    }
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
    // Let chains are found in code that rustc does not see, too.
    let Some(place) = finding
        .places
        .first()
        .filter(|_| !finding.message.contains("let chains"))
    else {
        return;
    };
    let (draft, cause) = (&mut drafts[place.file], &finding.message);
    let message =
        format!("this code has no faithful form in edition 2021 ({cause}); change it, {WAY_OUT}");
    if finding.is_error {
        draft.refuse(place.bytes.start, message);
    } else if finding.code == PRELUDE_COLLISIONS {
        draft.warn(place.bytes.start, message);
    }
}

fn refuse_let_chains(draft: &mut Draft) {
    let Some(code) = draft.code() else { return };
    for at in code.positions().filter(|&at| is_chained(&code, at)) {
        let message =
            format!("a let chain needs edition 2024; nest the conditions instead, {WAY_OUT}");
        draft.refuse(code.start(at), message);
    }
}

fn is_chained(code: &Code, keyword: usize) -> bool {
    if code.text(keyword) != "let" || !matches!(code.before(keyword, 1), "&" | "if" | "while") {
        return false;
    }
    let pattern = code.until(keyword, &["="]);
    let rest = code.until(pattern.end, &["{"]);
    let is_conjunction = |at: usize| {
        code.is_operator(at, "&&") && (code.all().ends_operand(at - 1) || code.before(at, 1) == ">")
    };
    // The guard of a match arm may chain in every edition.
    let is_guard = code
        .trees(rest.clone())
        .any(|at| code.is_operator(at, "=>"));
    !is_guard && (code.before(keyword, 1) == "&" || code.trees(rest).any(is_conjunction))
}
