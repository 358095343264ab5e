//! Refuses token lists that would overflow a recursive parser's stack.

use super::name::is_keyword;
use super::token::{Kind, Token, Tokens};
use crate::bundle::limits;

/// What is known of the expression or type being read at one level of brackets.
#[derive(Clone, Copy, Default)]
struct Chain {
    /// Links in the enclosing levels.
    outer: usize,
    links: usize,
    open_generics: usize,
    in_closure_parameters: bool,
}

/// The first token past a limit, and which limit it is.
pub fn too_deep(tokens: &[Token]) -> Option<(usize, String)> {
    let mut enclosing: Vec<Chain> = Vec::new();
    let mut chain = Chain::default();
    for (at, token) in tokens.iter().enumerate() {
        let restart = Chain {
            outer: chain.outer,
            ..Chain::default()
        };
        if token.opens() {
            chain.links += 1;
            enclosing.push(chain);
            chain = Chain {
                outer: chain.outer + chain.links,
                ..Chain::default()
            };
        } else if token.closes() {
            chain = enclosing.pop().unwrap_or_default();
            if ends_item_or_attribute(tokens, at) {
                chain.links = 0;
            }
        } else if token.text == ";" {
            chain = restart;
        } else if token.text == "," && !chain.in_closure_parameters {
            chain.links = chain.open_generics;
        } else if token.kind == Kind::Punct || is_keyword(token.text) {
            chain.links += 1;
            chain.note_separator_scope(tokens, at);
        }
        if enclosing.len() > limits::NESTING {
            let limit = limits::NESTING;
            return Some((at, format!("brackets are nested more than {limit} deep")));
        }
        if chain.outer + chain.links > limits::CHAIN {
            let limit = limits::CHAIN;
            return Some((
                at,
                format!("an expression chains more than {limit} operators"),
            ));
        }
    }
    None
}

fn ends_item_or_attribute(tokens: &[Token], close: usize) -> bool {
    let open = tokens.tree_start(close + 1);
    let next = tokens.text(close + 1);
    match tokens[close].text {
        "]" => next == "#" && matches!(tokens.before(open, 1), "#" | "!"),
        "}" => {
            next == "#"
                || tokens.kind(close + 1) != Some(Kind::Punct) && !matches!(next, "else" | "as")
        }
        _ => tokens[close].is_invisible() && tokens.before(close, 1) == "}",
    }
}

impl Chain {
    /// Commas between `<>` or `||` do not end the chain.
    fn note_separator_scope(&mut self, tokens: &[Token], at: usize) {
        let previous = at.wrapping_sub(1);
        let follows_operand = tokens.is_word(previous)
            || matches!(tokens.kind(previous), Some(Kind::Literal | Kind::Close));
        match tokens[at].text {
            "<" if tokens.is_lone(at, "<") => self.open_generics += 1,
            ">" => self.open_generics = self.open_generics.saturating_sub(1),
            "|" if self.in_closure_parameters => self.in_closure_parameters = false,
            "|" if tokens.is_lone(at, "|") => self.in_closure_parameters = !follows_operand,
            _ => {}
        }
    }
}
