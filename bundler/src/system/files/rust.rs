//! Rust text that need not compile: a template, or a file in the middle of an edit.

use ra_ap_rustc_lexer::{FrontmatterAllowed, TokenKind, tokenize};

/// The tokens, comments and spaces that `text` consists of.
pub fn pieces(text: &str) -> impl Iterator<Item = (TokenKind, &str)> {
    let mut rest = text;
    tokenize(text, FrontmatterAllowed::No).map(move |token| {
        let piece;
        (piece, rest) = rest.split_at(token.len as usize);
        (token.kind, piece)
    })
}
