//! Reads structure out of tokens. syn's trees are lowered to token positions and never leave here.

pub mod attribute;
mod bindings;
pub mod cfg;
pub mod fragment;
pub mod literal;
mod lower;
mod outline;
mod parse;
pub mod paths;
pub mod use_tree;
pub mod variables;

pub use bindings::Binding;
pub use outline::{Node, NodeKind, Outliner, Shape};
pub use parse::SyntaxError;

use super::sources::Token;

/// `tokens` as Rust text, with a space wherever one may stand.
pub fn print(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        text += token.text;
        if !token.joint {
            text.push(' ');
        }
    }
    text.truncate(text.trim_end().len());
    text
}
