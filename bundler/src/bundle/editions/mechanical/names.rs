//! Names that became keywords, and neighbours that became one token.

use super::super::code::Code;
use super::super::draft::TextEdit;
use super::super::migration::Migration;
use crate::bundle::sources::{Kind, Tokens};
use crate::toolchain::crate_graph::Edition;

/// In their raw spelling, with the edition that reserved each.
const KEYWORDS: [(&str, Edition); 5] = [
    ("r#async", Edition::E2018),
    ("r#await", Edition::E2018),
    ("r#dyn", Edition::E2018),
    ("r#try", Edition::E2018),
    ("r#gen", Edition::E2024),
];

fn new_keywords(migration: Migration) -> impl Iterator<Item = &'static str> {
    let added = KEYWORDS
        .into_iter()
        .filter(move |it| migration.lifts_into(it.1));
    added.map(|(raw, _)| raw)
}

/// The raw spellings that `text` can only get from being lifted.
pub fn added_escapes(text: &str, migration: Migration) -> Vec<&'static str> {
    new_keywords(migration)
        .filter(|raw| !text.contains(raw))
        .collect()
}

pub fn escape_keyword(code: &Code, at: usize, migration: Migration) -> Option<TextEdit> {
    let name = code.text(at).trim_start_matches('\'');
    // A macro's variable may have any name.
    if !new_keywords(migration).any(|raw| &raw[2..] == name)
        || code.before(at, 1) == "$"
        || code.is_stringified(at)
    {
        return None;
    }
    match code.kind(at)? {
        // Raw lifetimes are newer than some judges' compilers.
        Kind::Lifetime => Some(TextEdit::insert(code.end(at), "__")),
        Kind::Ident if name == "dyn" && starts_trait_object(code, at) => None,
        Kind::Ident => Some(TextEdit::insert(code.start(at), "r#")),
        _ => None,
    }
}

/// In 2015, `dyn` is a keyword only where a bound follows.
fn starts_trait_object(code: &Code, at: usize) -> bool {
    match (code.kind(at + 1), code.text(at + 1)) {
        (Some(Kind::Ident), next) => !matches!(next, "as" | "in" | "if" | "else" | "where"),
        (Some(Kind::Lifetime), _) | (_, "$") => true,
        (_, "(") => matches!(code.before(at, 1), "<" | "&" | "mut" | "const"),
        _ => false,
    }
}

/// Since 2021 a name may not touch a following `#` or quote; since 2024 nor may a `#`.
pub fn separate_prefix(code: &Code, at: usize, migration: Migration) -> Option<TextEdit> {
    let (kind, text, next) = (code.kind(at)?, code.text(at), code.text(at + 1));
    let is_into_2021 = migration.lifts_into(Edition::E2021);
    if is_into_2021 && kind == Kind::Literal && text.starts_with('c') {
        return Some(TextEdit::insert(
            code.start(at) + text.find(['"', '#'])?,
            " ",
        ));
    }
    let is_reserved = match kind {
        Kind::Ident => is_into_2021 && next.starts_with(['#', '"', '\'']),
        Kind::Lifetime => is_into_2021 && next == "#",
        _ => migration.lifts_into(Edition::E2024) && text == "#" && next.starts_with(['#', '"']),
    };
    (is_reserved && code.end(at) == code.start(at + 1)).then(|| TextEdit::insert(code.end(at), " "))
}
