//! `pat` matches more since 2021, and `expr` since 2024.

use super::super::Step;
use super::super::edits::Edit;
use super::super::tokens::{self, Kind, Place, Token};
use crate::toolchain::crate_graph::Edition;

/// The matcher of a `macro_rules!` rule that the token stands in.
pub fn matcher_of<'a>(place: &Place<'a>) -> Option<&'a Place<'a>> {
    let is_matcher =
        |it: &&Place| it.text(1) == "=>" && it.parent.is_some_and(Place::is_macro_definition);
    place.ancestors().find(is_matcher)
}

pub fn keep_meaning(place: &Place, step: Step) -> Option<Edit> {
    let (suffix, can_matter): (_, fn(&Place) -> bool) = match place.text(0) {
        "pat" if step.lifts_into(Edition::E2021) => ("_param", alternatives_matter),
        "expr" if step.lifts_into(Edition::E2024) => ("_2021", underscore_or_const_matters),
        _ => return None,
    };
    // A macro that defines a macro writes `$dollar name:expr`.
    let is_variable =
        place.text(-3) == "$" || place.text(-4) == "$" && place.kind(-3) == Some(Kind::Word);
    (place.text(-1) == ":" && is_variable && matcher_of(place).is_none_or(can_matter))
        .then(|| Edit::insert(place.token().range.end, suffix))
}

fn alternatives_matter(matcher: &Place) -> bool {
    let has_bar = tokens::any(&matcher.token().children, &|token| token.text == "|");
    has_bar || later_matchers(matcher).next().is_some()
}

/// A call that now matches `expr` matched something else before, or it did not compile.
fn underscore_or_const_matters(matcher: &Place) -> bool {
    let is_spelled = |token: &Token| matches!(token.text, "_" | "const");
    let may_take_them = |token: &Token| {
        let fragments = ["tt", "ident", "pat", "pat_param", "ty", "item", "stmt"];
        is_spelled(token) || fragments.contains(&token.text)
    };
    // Rules that another macro repeats have successors that are not written out.
    let is_generated = matcher.parent.is_some_and(Place::is_in_macro_definition);
    is_generated
        || tokens::any(&matcher.token().children, &is_spelled)
        || later_matchers(matcher).any(|later| tokens::any(&later.children, &may_take_them))
}

fn later_matchers<'a>(matcher: &Place<'a>) -> impl Iterator<Item = &'a Token<'a>> {
    let pairs = matcher.following().windows(2);
    pairs
        .filter(|pair| pair[1].text == "=>")
        .map(|pair| &pair[0])
}
