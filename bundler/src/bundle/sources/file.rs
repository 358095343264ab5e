//! One file's text, and its tokens.

use super::lexer::{LexError, Lexeme, lex, lexemes};
use super::name::Interner;
use super::token::{Kind, Origin, Token, pair_brackets};
use crate::toolchain::crate_graph::CrateId;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(pub u32);

#[derive(Clone, Copy)]
pub struct Spelling {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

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
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let text = &text[ra_ap_rustc_lexer::strip_shebang(text).unwrap_or(0)..];
    if text.contains('\r') {
        text.replace("\r\n", "\n")
    } else {
        text.to_owned()
    }
}

/// The line and the column, in characters, of a byte offset; both count from 1.
pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..offset];
    let line_start = before.rfind('\n').map_or(0, |at| at + 1);
    (
        1 + before.matches('\n').count(),
        1 + before[line_start..].chars().count(),
    )
}

/// Where `text` goes past `allowed` tokens. It stores none, so a huge file is refused in little memory.
pub fn first_token_past(allowed: usize, text: &str) -> Option<usize> {
    // `#![doc = "…"]`, which four bytes can spell.
    const MOST_IN_DOC_COMMENT: usize = 7;
    if 2 * text.len() + MOST_IN_DOC_COMMENT <= allowed {
        return None;
    }
    let mut count = 0;
    lexemes(text).flatten().find_map(|lexeme| {
        count += lexeme.kind.map_or(MOST_IN_DOC_COMMENT, |_| 1);
        (count > allowed).then_some(lexeme.bytes.start)
    })
}

/// Lexes `text`, adding one spelling for each token and one for the end of the file.
pub fn tokenize(
    text: &str,
    file: FileId,
    spellings: &mut Vec<Spelling>,
) -> Result<Vec<Token>, LexError> {
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 4);
    let mut open_brackets: Vec<usize> = Vec::new();
    let mut end_of_code = 0;
    let mut names = Interner::lock();
    let mut spell = |start: usize, end: usize| {
        let (start, end) = (start as u32, end as u32);
        spellings.push(Spelling { file, start, end });
        Origin(spellings.len() as u32 - 1)
    };
    for lexeme in lexemes(text) {
        let Lexeme { kind, bytes, joint } = lexeme?;
        match kind {
            Some(Kind::Open) => open_brackets.push(bytes.start),
            Some(Kind::Close) => check_partner(text, open_brackets.pop(), bytes.start)?,
            _ => {}
        }
        let (origin, text) = (spell(bytes.start, bytes.end), &text[bytes.clone()]);
        if let Some(kind) = kind {
            let token = Token::new(kind, names.intern(text), origin);
            tokens.push(Token { joint, ..token });
            end_of_code = bytes.end;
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
    check_line_ends(text, end_of_code)?;
    if let Some(offset) = open_brackets.pop() {
        let message = "this bracket is never closed";
        return Err(LexError { offset, message });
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
/// The last token before that reaches to `end`.
fn check_line_ends(text: &str, end: usize) -> Result<(), LexError> {
    if text.trim_end().contains('\n') {
        return Ok(());
    }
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

fn check_partner(text: &str, open: Option<usize>, close: usize) -> Result<(), LexError> {
    let message = match open.map(|open| (&text[open..=open], &text[close..=close])) {
        Some(("(", ")") | ("[", "]") | ("{", "}")) => return Ok(()),
        Some(_) => "mismatched closing bracket",
        None => "unexpected closing bracket",
    };
    Err(LexError {
        offset: close,
        message,
    })
}
