//! Before 2021, the lone argument of `panic!` was the message itself and not a format string.

use super::super::code::Code;
use super::super::draft::TextEdit;
use crate::bundle::sources::{Span, Tokens};
use crate::bundle::syntax::angles::Angles;

pub fn keep_message(code: &Code, open: usize, own_macros: &[&str]) -> Option<TextEdit> {
    let message = lone_message(code, open, own_macros)?;
    let (text, bytes) = (code.text(message.start), code.bytes(&message));
    let literal = syn::parse_str::<syn::LitStr>(text).ok();
    let Some(value) = literal.filter(|_| message.len() == 1).map(|it| it.value()) else {
        return Some(TextEdit::insert(bytes.start, "\"{}\", "));
    };
    let doubled = |text: &str| text.replace('{', "{{").replace('}', "}}");
    // Where an escape spells a brace or holds one, only the value tells them apart.
    let text = match text.contains("\\u") || text.contains("\\x") {
        true => format!("{:?}", doubled(&value)),
        false => doubled(text),
    };
    value
        .contains(['{', '}'])
        .then(|| TextEdit::replace(bytes, text))
}

/// If the bracket at `open` holds the arguments of a macro that panics with one value, that value.
fn lone_message(code: &Code, open: usize, own_macros: &[&str]) -> Option<Span> {
    let name = code.called_macro(open)?;
    let position = match name {
        "panic" | "unreachable" => 0,
        "assert" | "debug_assert" => 1,
        _ => return None,
    };
    let is_std = match code.before(open, 3) {
        "::" => matches!(code.before(open, 4), "std" | "core"),
        _ => !own_macros.contains(&name),
    };
    let mut arguments = code.all().split_expressions(code.inside(open));
    let message = arguments
        .pop()
        .filter(|_| is_std && arguments.len() == position)?;
    let is_repetition = |at: usize| (code.text(at), code.text(at + 1)) == ("$", "(");
    (!code.trees(message.clone()).any(is_repetition)).then_some(message)
}
