//! Reads paths and angle brackets from tokens.

use crate::pipeline::sources::{Kind, Name, Token, Tokens};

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
pub fn after_turbofish(tokens: &[Token], mut at: usize) -> Option<usize> {
    if (tokens.text(at), tokens.text(at + 1)) != ("::", "<") {
        return None;
    }
    let mut depth = 0;
    loop {
        at += 1;
        match tokens.get(at).filter(|token| !token.closes())? {
            token if token.opens() => at = tokens.tree_end(at) - 1,
            token if token.text == "<" => depth += 1,
            token if token.text == ">" && tokens.before(at, 1) != "-" => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return Some(at + 1)
                .filter(|&next| tokens.text(next) == "::" && tokens.is_word(next + 1));
        }
    }
}

/// Whether the `::` at `colons` continues a type, as in `<T>::name`, rather than starts a path,
/// as in `impl<T> ::name` or `a > ::name`.
pub fn follows_type(tokens: &[Token], colons: usize) -> bool {
    let previous = colons.wrapping_sub(1);
    if tokens.kind(previous) == Some(Kind::FragmentClose) || tokens.is_word(previous) {
        return true;
    }
    let is_arrow = |at: usize| {
        tokens.is_joint(at.wrapping_sub(1)) && matches!(tokens.before(at, 1), "-" | "=")
    };
    if tokens.text(previous) != ">" || is_arrow(previous) {
        return false;
    }
    let (mut at, mut depth) = (previous, 1);
    while depth > 0 {
        if at == 0 || tokens[at - 1].opens() {
            return false;
        }
        at = tokens.tree_start(at);
        match tokens.text(at) {
            ">" if !is_arrow(at) => depth += 1,
            "<" => depth -= 1,
            ";" | "|" | "." | "if" | "let" | "while" => return false,
            "&" if tokens.is_joint(at)
                && (tokens.is_word(at.wrapping_sub(1)) || tokens.before(at, 1) == ")") =>
            {
                return false;
            }
            _ => {}
        }
    }
    let declares_parameters = match tokens.before(at, 1) {
        "impl" => true,
        "for" => tokens.kind(at + 1) == Some(Kind::Lifetime),
        _ => false,
    };
    !declares_parameters
}

/// Whether generic parameters start at `open`, and one is a type called `name`.
pub fn declares_parameter(tokens: &[Token], open: usize, name: Name) -> bool {
    let mut depth = 0;
    let is_inside = |&at: &usize| {
        depth += i32::from(tokens.text(at) == "<");
        depth -= i32::from(tokens.text(at) == ">" && tokens.before(at, 1) != "-");
        depth > 0
    };
    let is_parameter = |at: usize| {
        tokens[at].name() == name
            && matches!(tokens.before(at, 1), "<" | ",")
            && matches!(tokens.text(at + 1), ":" | "," | ">" | "=")
    };
    (open..tokens.len()).take_while(is_inside).any(is_parameter)
}
