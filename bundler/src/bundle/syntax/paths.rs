//! Reads paths from tokens.

use super::angles::Angles;
use crate::bundle::sources::{Kind, Name, Token, Tokens};

/// The leading `::` and the words of the path at `start`, up to any generic arguments.
pub fn path_words(tokens: &[Token], start: usize) -> (Option<usize>, Vec<usize>) {
    let global = Some(start).filter(|&at| tokens.text(at) == "::");
    let next = |&at: &usize| {
        Some(at + 2).filter(|&next| tokens.text(at + 1) == "::" && tokens.is_word(next))
    };
    (
        global,
        std::iter::successors(Some(start + usize::from(global.is_some())), next).collect(),
    )
}

/// For `::<…>::name` at `at`, the second `::`.
pub fn after_turbofish(tokens: &[Token], at: usize) -> Option<usize> {
    let end = (tokens.text(at) == "::").then(|| tokens.angle_end(at + 1))??;
    (tokens.text(end) == "::" && tokens.is_word(end + 1)).then_some(end)
}

/// Whether the `::` at `colons` continues a type, as in `<T>::name`, rather than starts a path,
/// as in `impl<T> ::name` or `a > ::name`.
pub fn follows_type(tokens: &[Token], colons: usize) -> bool {
    let previous = colons.wrapping_sub(1);
    if tokens.kind(previous) == Some(Kind::FragmentClose) || tokens.is_word(previous) {
        return true;
    }
    let Some(open) = tokens.angle_start(previous) else {
        return false;
    };
    let before = open.wrapping_sub(1);
    match tokens.text(before) {
        "impl" => false,
        "for" => tokens.kind(open + 1) != Some(Kind::Lifetime),
        // `Vec<<T as U>::V>`, and not `a << b > ::name`.
        "<" if tokens.is_joint(before) => tokens.angle_end(before).is_some(),
        // `a < b, c > ::name::item` compares twice, and a macro may be given `Vec<T>::new`.
        _ if tokens.ends_operand(before) => tokens.text(colons + 2) != "::",
        _ => true,
    }
}

/// Whether generic parameters start at `open`, and one is a type called `name`.
pub fn declares_parameter(tokens: &[Token], open: usize, name: Name) -> bool {
    let parameters = tokens
        .angle_end(open)
        .map(|end| tokens.split_types(open + 1..end - 1));
    let mut parameters = parameters.into_iter().flatten();
    parameters.any(|parameter| tokens[parameter.start].name() == name)
}
