//! One file's text, and its tokens.

use super::lexer::{LexError, Lexeme, lex};
use super::name::Interner;
use super::token::{Kind, Origin, Token, pair_brackets};
use super::{FileId, Spelling};
use crate::toolchain::crate_graph::CrateId;
use std::path::PathBuf;

pub struct File {
    pub path: PathBuf,
    pub krate: CrateId,
    /// Without a BOM or shebang, and with `\n` line ends, as rustc reads it.
    pub text: String,
    /// For a procedural macro's output, the call that made it.
    pub made_at: Option<Origin>,
}

/// Drops what rustc drops on reading a file, and keeps the line numbers.
pub fn normalize(text: &str) -> String {
    let mut text = text.strip_prefix('\u{feff}').unwrap_or(text);
    if let Some(rest) = text.strip_prefix("#!")
        && !starts_with_bracket(rest)
    {
        text = &rest[rest.find('\n').unwrap_or(rest.len())..];
    }
    if text.contains('\r') {
        text.replace("\r\n", "\n")
    } else {
        text.to_owned()
    }
}

fn starts_with_bracket(text: &str) -> bool {
    let text = text.trim_start();
    let first = || Some(lex(text).ok()?.first()?.bytes.start);
    text.starts_with('[')
        || text.starts_with('/') && first().is_some_and(|at| text[at..].starts_with('['))
}

/// Lexes `text`, adding one spelling for each token and one for the end of the file.
pub fn tokenize(
    text: &str,
    file: FileId,
    spellings: &mut Vec<Spelling>,
) -> Result<Vec<Token>, LexError> {
    let lexemes = lex(text)?;
    check_line_ends(text, &lexemes)?;
    check_brackets(text, &lexemes)?;
    let mut tokens: Vec<Token> = Vec::with_capacity(lexemes.len());
    let mut names = Interner::lock();
    let mut spell = |start: usize, end: usize| {
        let (start, end) = (start as u32, end as u32);
        spellings.push(Spelling { file, start, end });
        Origin(spellings.len() as u32 - 1)
    };
    for Lexeme { kind, bytes, joint } in lexemes {
        let (origin, text) = (spell(bytes.start, bytes.end), &text[bytes.clone()]);
        if let Some(kind) = kind {
            let token = Token::new(kind, names.intern(text), origin);
            tokens.push(Token { joint, ..token });
            continue;
        }
        // Macros see a doc comment as an attribute.
        let pound = Token::new(Kind::Punct, "#", origin);
        tokens.push(Token {
            is_doc: true,
            ..pound
        });
        let bang = text[2..].starts_with('!').then_some((Kind::Punct, "!"));
        let attribute = [
            (Kind::Open, "["),
            (Kind::Ident, "doc"),
            (Kind::Punct, "="),
            (Kind::Literal, names.intern(&doc_literal(text))),
            (Kind::Close, "]"),
        ];
        for (kind, text) in bang.into_iter().chain(attribute) {
            tokens.push(Token::new(kind, text, spell(bytes.end, bytes.end)));
        }
    }
    spell(text.len(), text.len());
    pair_brackets(&mut tokens);
    Ok(tokens)
}

fn doc_literal(comment: &str) -> String {
    let end = comment.len() - if comment.starts_with("/*") { 2 } else { 0 };
    let body = &comment[3..end];
    let after_quotes = body.split('"').skip(1);
    let hashes = after_quotes.map(|rest| 1 + rest.bytes().take_while(|&b| b == b'#').count());
    let fence = "#".repeat(hashes.max().unwrap_or(0));
    ["r", &fence, "\"", body, "\"", &fence].concat()
}

/// To rustc, a file whose lines end in CR alone is one line, and its first `//` hides all the rest.
fn check_line_ends(text: &str, lexemes: &[Lexeme]) -> Result<(), LexError> {
    if text.trim_end().contains('\n') {
        return Ok(());
    }
    let last_token = lexemes.iter().rfind(|it| it.kind.is_some());
    let end = last_token.map_or(0, |it| it.bytes.end);
    let Some(offset) = text[end..].find("//").map(|start| end + start) else {
        return Ok(());
    };
    let as_lines = text[end..].replace('\r', "\n");
    if lex(&as_lines).is_ok_and(|it| it.iter().all(|it| it.kind.is_none())) {
        return Ok(());
    }
    Err(LexError {
        offset,
        message: "the lines end in CR alone, so this comment hides the rest of the file: save it with LF or CRLF",
    })
}

fn check_brackets(text: &str, lexemes: &[Lexeme]) -> Result<(), LexError> {
    let fault = |offset: usize, message: &'static str| Err(LexError { offset, message });
    let mut open: Vec<usize> = Vec::new();
    for lexeme in lexemes {
        let at = lexeme.bytes.start;
        match lexeme.kind {
            Some(Kind::Open) => open.push(at),
            Some(Kind::Close) => match open
                .pop()
                .map(|start| (&text[start..=start], &text[at..=at]))
            {
                Some(("(", ")") | ("[", "]") | ("{", "}")) => {}
                Some(_) => return fault(at, "mismatched closing bracket"),
                None => return fault(at, "unexpected closing bracket"),
            },
            _ => {}
        }
    }
    open.pop()
        .map_or(Ok(()), |at| fault(at, "this bracket is never closed"))
}
