//! `pat` matches more since 2021, and `expr` since 2024.

use super::super::code::Code;
use super::super::draft::TextEdit;
use super::super::migration::Migration;
use crate::bundle::sources::{Kind, Tokens};
use crate::toolchain::crate_graph::Edition;

pub fn keep_meaning(code: &Code, at: usize, migration: Migration) -> Option<TextEdit> {
    let (suffix, can_matter): (_, fn(&Code, usize) -> bool) = match code.text(at) {
        "pat" if migration.lifts_into(Edition::E2021) => ("_param", alternatives_matter),
        "expr" if migration.lifts_into(Edition::E2024) => ("_2021", underscore_or_const_matters),
        _ => return None,
    };
    // A macro that defines a macro writes `$dollar name:expr`.
    let is_variable = code.before(at, 3) == "$"
        || code.before(at, 4) == "$" && code.kind(at - 3) == Some(Kind::Ident);
    let matters = || code.matcher_of(at).is_none_or(|it| can_matter(code, it));
    (code.before(at, 1) == ":" && is_variable && matters())
        .then(|| TextEdit::insert(code.end(at), suffix))
}

fn alternatives_matter(code: &Code, matcher: usize) -> bool {
    holds_any(code, matcher, &["|"]) || later_matchers(code, matcher).next().is_some()
}

/// A call that now matches `expr` matched something else before, or it did not compile.
fn underscore_or_const_matters(code: &Code, matcher: usize) -> bool {
    let takers = [
        "_",
        "const",
        "tt",
        "ident",
        "pat",
        "pat_param",
        "ty",
        "item",
        "stmt",
    ];
    // Rules that another macro repeats have successors that are not written out.
    let is_generated = code
        .ancestors(matcher)
        .skip(1)
        .any(|it| code.holds_rules(it));
    is_generated
        || holds_any(code, matcher, &takers[..2])
        || later_matchers(code, matcher).any(|later| holds_any(code, later, &takers))
}

fn holds_any(code: &Code, open: usize, words: &[&str]) -> bool {
    code.inside(open).any(|at| words.contains(&code.text(at)))
}

fn later_matchers(code: &Code, matcher: usize) -> impl Iterator<Item = usize> {
    let later = code.trees(code.until(code.tree_end(matcher), &[]));
    later.filter(|&at| code.is_matcher(at))
}
