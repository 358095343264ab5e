//! Before 2021, the lone argument of `panic!` was the message itself and not a format string.

use super::super::edits::Edit;
use super::super::tokens::{self, Place, Token};

pub const FORMAT_PREFIX: &str = "\"{}\", ";

pub fn keep_message(place: &Place, own_macros: &[String]) -> Option<Edit> {
    match lone_message(place, own_macros)? {
        [literal] if literal.is_string() => with_doubled_braces(literal),
        message => Some(Edit::insert(message[0].range.start, FORMAT_PREFIX)),
    }
}

/// If the token is the arguments of a macro that panics with one value, that value.
pub fn lone_message<'a>(place: &Place<'a>, own_macros: &[String]) -> Option<&'a [Token<'a>]> {
    let name = place.called_macro()?;
    let position = match name {
        "panic" | "unreachable" => 0,
        "assert" | "debug_assert" => 1,
        _ => return None,
    };
    let is_std = matches!(place.text(-4), "std" | "core")
        || place.text(-3) != "::" && !own_macros.iter().any(|own| own == name);
    let arguments = tokens::split_at_commas(&place.token().children, false);
    let is_repetition = |pair: &[Token]| pair[0].text == "$" && pair[1].text == "(";
    let message = *arguments.get(position).filter(|it| !it.is_empty())?;
    (is_std && arguments.len() == position + 1 && !message.windows(2).any(is_repetition))
        .then_some(message)
}

fn with_doubled_braces(literal: &Token) -> Option<Edit> {
    let value = syn::parse_str::<syn::LitStr>(literal.text).ok()?.value();
    let doubled = |text: &str| text.replace('{', "{{").replace('}', "}}");
    // Where an escape spells a brace or holds one, only the value tells them apart.
    let text = if literal.text.contains("\\u") || literal.text.contains("\\x") {
        format!("{:?}", doubled(&value))
    } else {
        doubled(literal.text)
    };
    value
        .contains(['{', '}'])
        .then(|| Edit::replace(literal.range.clone(), text))
}
