//! Names that became keywords, and neighbours that became one token.

use super::super::Step;
use super::super::edits::Edit;
use super::super::tokens::{Kind, Place};
use crate::toolchain::crate_graph::Edition;

/// In their raw spelling, with the edition that reserved each.
const KEYWORDS: [(&str, Edition); 5] = [
    ("r#async", Edition::E2018),
    ("r#await", Edition::E2018),
    ("r#dyn", Edition::E2018),
    ("r#try", Edition::E2018),
    ("r#gen", Edition::E2024),
];

/// The raw spellings that `text` can only get from being lifted.
pub fn added_escapes(text: &str, step: Step) -> Vec<&'static str> {
    let added = KEYWORDS
        .into_iter()
        .filter(|&(raw, since)| step.lifts_into(since) && !text.contains(raw));
    added.map(|(raw, _)| raw).collect()
}

fn is_new_keyword(name: &str, step: Step) -> bool {
    KEYWORDS
        .iter()
        .any(|&(raw, since)| &raw[2..] == name && step.lifts_into(since))
}

pub fn escape_keyword(place: &Place, step: Step) -> Option<Edit> {
    let token = place.token();
    let is_printed = || {
        place
            .ancestors()
            .any(|it| it.called_macro() == Some("stringify"))
    };
    // A macro's variable may have any name.
    if !is_new_keyword(token.text.trim_start_matches('\''), step)
        || place.text(-1) == "$"
        || is_printed()
    {
        return None;
    }
    match token.kind {
        // Raw lifetimes are newer than some judges' compilers.
        Kind::Lifetime => Some(Edit::insert(token.range.end, "__")),
        Kind::Word if token.text == "dyn" && starts_trait_object(place) => None,
        Kind::Word => Some(Edit::insert(token.range.start, "r#")),
        _ => None,
    }
}

/// In 2015, `dyn` is a keyword only where a bound follows.
fn starts_trait_object(place: &Place) -> bool {
    match (place.kind(1), place.text(1)) {
        (Some(Kind::Word), next) => !matches!(next, "as" | "in" | "if" | "else" | "where"),
        (Some(Kind::Lifetime), _) | (_, "$") => true,
        (_, "(") => matches!(place.text(-1), "<" | "&" | "mut" | "const"),
        _ => false,
    }
}

/// Since 2021 a name may not touch a following `#` or quote; since 2024 nor may a `#`.
pub fn separate_prefix(place: &Place, step: Step) -> Option<Edit> {
    let token = place.token();
    let is_into_2021 = step.lifts_into(Edition::E2021);
    if is_into_2021 && token.kind == Kind::Literal && token.text.starts_with('c') {
        let prefix = token.text.find(['"', '#'])?;
        return Some(Edit::insert(token.range.start + prefix, " "));
    }
    let next = place
        .get(1)
        .filter(|next| next.range.start == token.range.end)?;
    let is_reserved = match token.kind {
        Kind::Word => is_into_2021 && next.text.starts_with(['#', '"', '\'']),
        Kind::Lifetime => is_into_2021 && next.text == "#",
        _ => {
            step.lifts_into(Edition::E2024)
                && token.text == "#"
                && next.text.starts_with(['#', '"'])
        }
    };
    is_reserved.then(|| Edit::insert(token.range.end, " "))
}
