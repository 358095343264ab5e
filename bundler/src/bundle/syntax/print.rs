//! Tokens as text.

use crate::bundle::sources::Token;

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
