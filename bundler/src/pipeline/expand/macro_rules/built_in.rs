//! The text that `concat!`, `env!` and `stringify!` make, where a file name or variable name is needed.

use crate::pipeline::sources::{Span, Token, Tokens};
use crate::pipeline::syntax::{literal, print};
use crate::toolchain::crate_graph::Crate;

/// The string that the expression `tokens[span]` stands for in `krate`.
pub fn evaluate(tokens: &[Token], span: Span, krate: &Crate) -> Result<String, String> {
    let span = tokens.peel(span);
    let unknown = || {
        format!(
            "cannot work out the text `{}`; write it as a literal",
            print(&tokens[span.clone()])
        )
    };
    let Some(open) = tokens
        .trees(span.clone())
        .last()
        .filter(|&at| tokens.opens_macro_input(at))
    else {
        return literal::concatenated(&print(&tokens[span.clone()])).ok_or_else(unknown);
    };
    let arguments = tokens.split_commas(tokens.inside(open));
    let mut values = arguments
        .into_iter()
        .map(|argument| evaluate(tokens, argument, krate));
    match tokens.before(open, 2) {
        "concat" => values.collect(),
        "stringify" => Ok(print(&tokens[tokens.peel(tokens.inside(open))])),
        "env" => {
            let name = values.next().ok_or_else(unknown)??;
            krate
                .env
                .get(&name)
                .cloned()
                .ok_or_else(|| not_from_cargo(&name))
        }
        _ => Err(unknown()),
    }
}

pub fn not_from_cargo(variable: &str) -> String {
    format!(
        "the environment variable `{variable}` does not come from Cargo and may hold a secret, \
         so it is not written into a bundle; put its value in the source"
    )
}
