//! Splits Rust text into lexemes with exact byte ranges, by rustc's own lexer.

use super::token::Kind;
use ra_ap_rustc_lexer::{FrontmatterAllowed, LiteralKind, TokenKind, tokenize};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lexeme {
    /// `None` for a doc comment.
    pub kind: Option<Kind>,
    pub bytes: Range<usize>,
    pub joint: bool,
}

#[derive(Debug)]
pub struct LexError {
    pub offset: usize,
    pub message: &'static str,
}

/// Whether rustc reads `text` as one token.
pub fn is_long_operator(text: &[u8]) -> bool {
    match text {
        [b'+' | b'-' | b'*' | b'/' | b'%' | b'^' | b'&' | b'|', b'='] => true,
        [b'=' | b'!' | b'<' | b'>', b'='] | [b'-' | b'=', b'>'] => true,
        [first @ (b'&' | b'|' | b'<' | b'>' | b'.' | b':'), second] if first == second => true,
        _ => matches!(text, b"<-" | b"<<=" | b">>=" | b"..." | b"..="),
    }
}

pub fn is_word_char(c: char) -> bool {
    unicode_ident::is_xid_continue(c)
}

pub fn lex(text: &str) -> Result<Vec<Lexeme>, LexError> {
    lexemes(text).collect()
}

/// Ends after the first error.
pub fn lexemes(text: &str) -> impl Iterator<Item = Result<Lexeme, LexError>> {
    let (mut at, mut operator_end) = (0, 0);
    std::iter::from_fn(move || {
        loop {
            let rest = text[at..].trim_ascii_start();
            let start = text.len() - rest.len();
            let first = tokenize(rest, FrontmatterAllowed::No).next()?;
            at = start + first.len as usize;
            let kind = match first.kind {
                TokenKind::Whitespace | TokenKind::LineComment { doc_style: None } => continue,
                TokenKind::BlockComment {
                    doc_style: None,
                    terminated: true,
                } => continue,
                other => kind_of(other, rest),
            };
            let Ok(kind) = kind else {
                at = text.len();
                return kind.err().map(|message| {
                    Err(LexError {
                        offset: start,
                        message,
                    })
                });
            };
            if kind == Some(Kind::Punct) && start >= operator_end {
                operator_end = start + operator_length(rest.as_bytes());
                // `::` is one token, and `#"` is two.
                at = start + if rest.starts_with("::") { 2 } else { 1 };
            }
            let joint = at < operator_end;
            return Some(Ok(Lexeme {
                kind,
                bytes: start..at,
                joint,
            }));
        }
    })
}

fn operator_length(text: &[u8]) -> usize {
    let is_operator = |&length: &usize| text.get(..length).is_some_and(is_long_operator);
    [3, 2].into_iter().find(is_operator).unwrap_or(1)
}

/// `None` for a doc comment. `text` starts with the token.
fn kind_of(token: TokenKind, text: &str) -> Result<Option<Kind>, &'static str> {
    use TokenKind::*;
    Ok(Some(match token {
        BlockComment {
            terminated: false, ..
        } => return Err("unterminated block comment"),
        LineComment { .. } | BlockComment { .. } => return Ok(None),
        // Before edition 2021, a word may touch the `#` or the quote after it.
        Ident | RawIdent | UnknownPrefix => Kind::Ident,
        Lifetime { .. } | RawLifetime | UnknownPrefixLifetime => Kind::Lifetime,
        Literal { kind, .. } if is_unterminated(kind) => return Err("unterminated literal"),
        Literal { .. } => Kind::Literal,
        OpenParen | OpenBrace | OpenBracket => Kind::Open,
        CloseParen | CloseBrace | CloseBracket => Kind::Close,
        Unknown if text.starts_with(char::is_whitespace) => {
            return Err("Rust takes no such space; type a plain one");
        }
        Unknown | InvalidIdent => return Err("this character cannot start a token"),
        _ => Kind::Punct,
    }))
}

fn is_unterminated(literal: LiteralKind) -> bool {
    use LiteralKind::*;
    match literal {
        Int { .. } | Float { .. } => false,
        Char { terminated } | Byte { terminated } => !terminated,
        Str { terminated } | ByteStr { terminated } | CStr { terminated } => !terminated,
        RawStr { n_hashes } | RawByteStr { n_hashes } | RawCStr { n_hashes } => n_hashes.is_none(),
    }
}

/// The length of the block comment at the start of `text`, nested ones included.
pub fn block_comment_length(text: &str) -> Option<usize> {
    let first = tokenize(text, FrontmatterAllowed::No).next()?;
    let is_whole = matches!(
        first.kind,
        TokenKind::BlockComment {
            terminated: true,
            ..
        }
    );
    is_whole.then_some(first.len as usize)
}
