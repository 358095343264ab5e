//! `$( … )*`, which matchers and transcribers spell alike.

use crate::bundle::sources::{Span, Token, Tokens};

/// The `$( … ) separator operator` that starts at a `$`.
pub struct Repetition {
    pub body: Span,
    pub separator: Span,
    pub operator: &'static str,
    pub end: usize,
}

impl Repetition {
    pub fn at(tokens: &[Token], dollar: usize) -> Option<Self> {
        let after = tokens.tree_end(dollar + 1);
        let is_operator =
            |at: usize| matches!(tokens.text(at), "*" | "+" | "?") && !tokens.is_joint(at);
        if tokens
            .get(after)
            .is_none_or(|token| token.opens() || token.closes())
        {
            return None;
        }
        let operator = if is_operator(after) {
            after
        } else {
            tokens.tree_end(after)
        };
        is_operator(operator).then(|| Self {
            body: tokens.inside(dollar + 1),
            separator: after..operator,
            operator: tokens.text(operator),
            end: operator + 1,
        })
    }
}
