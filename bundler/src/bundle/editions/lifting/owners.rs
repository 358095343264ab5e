//! Finds the temporaries that hold an `Rc` or an `Arc`, whose owners code can count.
//!
//! To the lint on dropping these only free memory, and a probe shows it only a plain one. But a type
//! with an `Rc` is not `Send`. Of one with an `Arc`, it is only known that it is not `Copy`.

use super::super::code::Code;
use super::super::draft::{Draft, Severity, around, nested};
use super::super::finder;
use super::super::linter::Linter;
use super::super::sites::Tail;
use crate::bundle::sources::Tokens;
use crate::toolchain::crate_graph::Edition;
use crate::toolchain::lints::{Finding, Place};
use anyhow::Result;

/// For each use among `words` of a function that tells how many owners there are, whether a destructor holds it.
pub fn counters<'a>(words: impl Iterator<Item = &'a str>) -> impl Iterator<Item = bool> {
    let (mut before, mut function) = (["", ""], "");
    words.filter_map(move |word| {
        let counts = match (before, word) {
            (["Rc" | "Arc", "::"], "get_mut" | "into_inner") => true,
            _ => matches!(
                word,
                "strong_count" | "weak_count" | "try_unwrap" | "upgrade"
            ),
        };
        function = if before[1] == "fn" { word } else { function };
        before = [before[1], word];
        counts.then_some(function == "drop")
    })
}

/// A destructor in the same file is taken to count them. `is_chosen` takes the offset of a block.
pub fn find(
    drafts: &[Draft],
    linter: Linter,
    edition: Edition,
    is_chosen: impl Fn(usize) -> bool,
) -> Result<Vec<(Place, Severity)>> {
    let (mut suspects, mut has_arc) = (Vec::new(), false);
    for (file, code) in drafts
        .iter()
        .enumerate()
        .filter_map(|(at, it)| Some((at, it.code()?)))
    {
        let words = || code.positions().map(|at| code.text(at));
        let counts_in_drop = counters(words()).any(|it| it);
        let has_owners = words().any(|it| matches!(it, "Rc" | "Arc" | "Weak"));
        let is_exposed = |it: &&Tail| {
            is_chosen(code.start(it.block))
                && (counts_in_drop || may_outlive_code(&code, it, has_owners))
        };
        let sites = finder::sites(&code);
        let values = sites
            .tails()
            .filter(is_exposed)
            .flat_map(|it| &it.temporaries.values);
        let severity = if counts_in_drop {
            Severity::Doubt
        } else {
            Severity::DoubtIfCounted
        };
        let spans = values
            .filter(|it| code.is_balanced(it))
            .map(|it| code.bytes(it));
        suspects.extend(spans.map(|bytes| (Place { file, bytes }, severity)));
        has_arc |= words().any(|it| it == "Arc");
    }
    let errors_with = |suspects: &[(Place, Severity)], before: &str, after: &str| {
        let probes = |file, code: &Code| {
            let own = suspects.iter().filter(|it| it.0.file == file);
            nested(own.map(|it| around(code, &code.span_of(&it.0.bytes), before, after)))
        };
        match suspects {
            [] => Ok(Vec::new()),
            _ => linter.probe(drafts, probes, edition, &[]),
        }
    };
    // A macro's argument is reported at the call, but with a note on the probe, whose place is empty.
    let is_at = |error: &Finding, code, Place { file, bytes }: &Place| {
        let is_same = |it: &Place| it.bytes == *bytes || it.bytes == (bytes.start..bytes.start);
        error.code == code && (error.places.iter()).any(|it| it.file == *file && is_same(it))
    };
    let bound = if has_arc { "Copy" } else { "Send" };
    let test = format!(" ({{ const fn same<T: {bound}>(it: T) -> T {{ it }} same(");
    let mut errors = errors_with(&suspects, &test, ") })")?;
    errors.retain(|error| has_arc || ["Rc<", "Weak<"].iter().any(|it| error.message.contains(it)));
    suspects.retain(|(place, _)| errors.iter().any(|it| is_at(it, "E0277", place)));
    // A value that is moved on is no temporary, and cannot be moved from behind a reference.
    let errors = errors_with(&suspects, " (*&mut (", "))")?;
    suspects.retain(|(place, _)| !errors.iter().any(|it| is_at(it, "E0507", place)));
    Ok(suspects)
}

/// Whether more than destructors may run before an older edition drops the tail's temporaries.
/// That holds for any macro's rule, but only some are worth a question.
fn may_outlive_code(code: &Code, tail: &Tail, includes_rules: bool) -> bool {
    tail.scope.is_none_or(|scope| {
        let is_rule =
            code.is_rule_body(scope) || code.parent(scope).is_some_and(|it| code.is_rule_body(it));
        is_rule && includes_rules
            || (tail.span.end..code.closing(scope)).any(|at| code.text(at) != "}")
    })
}
