//! Splits Rust text into lexemes with exact byte ranges.
//!
//! proc-macro2 does not say where operators end, and lexing with it would be most of a warm run.

use super::token::Kind;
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

fn is_space(c: char) -> bool {
    matches!(
        c,
        '\t'..='\r' | ' ' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}'
    )
}

pub fn lex(text: &str) -> Result<Vec<Lexeme>, LexError> {
    let mut lexer = Lexer {
        text,
        at: 0,
        lexemes: Vec::with_capacity(text.len() / 4),
    };
    while let Some(first) = text[lexer.at..].chars().next() {
        let offset = lexer.at;
        lexer
            .step(first)
            .map_err(|message| LexError { offset, message })?;
    }
    Ok(lexer.lexemes)
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    lexemes: Vec<Lexeme>,
}

type Step<T = ()> = Result<T, &'static str>;

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn byte(&self, ahead: usize) -> u8 {
        self.text
            .as_bytes()
            .get(self.at + ahead)
            .copied()
            .unwrap_or(0)
    }

    fn skip(&mut self, test: impl Fn(char) -> bool) {
        self.at += self.rest().find(|c| !test(c)).unwrap_or(self.rest().len());
    }

    fn push(&mut self, kind: Option<Kind>, start: usize, joint: bool) {
        let bytes = start..self.at;
        self.lexemes.push(Lexeme { kind, bytes, joint });
    }

    fn step(&mut self, first: char) -> Step {
        let start = self.at;
        let kind = match first {
            _ if is_space(first) => {
                self.skip(is_space);
                return Ok(());
            }
            '/' if matches!(self.byte(1), b'/' | b'*') => return self.comment(),
            '(' | '[' | '{' => self.single(Kind::Open),
            ')' | ']' | '}' => self.single(Kind::Close),
            '0'..='9' => self.number(),
            '"' => self.quoted(b'"')?,
            '\'' => self.character_or_lifetime()?,
            _ if is_word_char(first) => self.word()?,
            // Quotes, brackets and `_` were taken above.
            _ if first.is_ascii_punctuation() && !matches!(first, '\\' | '`') => {
                self.operator();
                return Ok(());
            }
            _ if first.is_whitespace() => return Err("Rust takes no such space; type a plain one"),
            _ => return Err("this character cannot start a token"),
        };
        self.push(Some(kind), start, false);
        Ok(())
    }

    fn single(&mut self, kind: Kind) -> Kind {
        self.at += 1;
        kind
    }

    fn operator(&mut self) {
        let rest = self.rest().as_bytes();
        if rest.starts_with(b"::") {
            self.at += 2;
            return self.push(Some(Kind::Punct), self.at - 2, false);
        }
        let is_operator = |&length: &usize| rest.get(..length).is_some_and(is_long_operator);
        let length = [3, 2].into_iter().find(is_operator).unwrap_or(1);
        for left in (0..length).rev() {
            self.at += 1;
            self.push(Some(Kind::Punct), self.at - 1, left > 0);
        }
    }

    fn comment(&mut self) -> Step {
        let start = self.at;
        let is_doc = match [self.byte(1), self.byte(2), self.byte(3)] {
            [_, b'!', _] => true,
            [b'/', b'/', next] => next != b'/',
            [b'*', b'*', next] => !matches!(next, b'*' | b'/'),
            _ => false,
        };
        if self.byte(1) == b'/' {
            self.at += self.rest().find('\n').unwrap_or(self.rest().len());
        } else {
            self.at += block_comment_length(self.rest()).ok_or("unterminated block comment")?;
        }
        if is_doc {
            self.push(None, start, false);
        }
        Ok(())
    }

    fn number(&mut self) -> Kind {
        let is_digit = |c: char| c.is_ascii_digit() || c == '_';
        if !(self.byte(0) == b'0' && matches!(self.byte(1), b'x' | b'o' | b'b')) {
            self.skip(is_digit);
            if let Some(after) = self.rest().strip_prefix('.')
                && !after.starts_with(|c: char| c == '.' || is_word_char(c) && !c.is_ascii_digit())
            {
                self.at += 1;
                self.skip(is_digit);
            }
            if matches!([self.byte(0), self.byte(1)], [b'e' | b'E', b'+' | b'-']) {
                self.at += 2;
            }
        }
        self.skip(is_word_char);
        Kind::Literal
    }

    fn quoted(&mut self, quote: u8) -> Step<Kind> {
        self.at += 1;
        while self.byte(0) != quote {
            if self.at >= self.text.len() {
                return Err("unterminated literal");
            }
            self.at += if self.byte(0) == b'\\' { 2 } else { 1 };
        }
        self.at += 1;
        self.skip(is_word_char);
        Ok(Kind::Literal)
    }

    fn character_or_lifetime(&mut self) -> Step<Kind> {
        let mut after = self.rest().chars().skip(1);
        if !after.next().is_some_and(is_word_char) || after.next() == Some('\'') {
            return self.quoted(b'\'');
        }
        self.at += if self.rest().starts_with("'r#") { 3 } else { 1 };
        self.skip(is_word_char);
        Ok(Kind::Lifetime)
    }

    fn word(&mut self) -> Step<Kind> {
        let start = self.at;
        self.skip(is_word_char);
        match (&self.text[start..self.at], self.byte(0)) {
            ("b" | "c", b'"') => self.quoted(b'"'),
            ("b", b'\'') => self.quoted(b'\''),
            ("r", b'#') if self.rest()[1..].starts_with(is_word_char) => {
                self.at += 1;
                self.skip(is_word_char);
                Ok(Kind::Ident)
            }
            ("r" | "br" | "cr", b'"' | b'#') => self.raw_string(),
            _ => Ok(Kind::Ident),
        }
    }

    fn raw_string(&mut self) -> Step<Kind> {
        let start = self.at;
        self.skip(|c| c == '#');
        let closing = format!("\"{}", &self.text[start..self.at]);
        let body = self
            .rest()
            .strip_prefix('"')
            .ok_or("malformed raw string")?;
        self.at += 1 + body.find(&closing).ok_or("unterminated raw string")? + closing.len();
        self.skip(is_word_char);
        Ok(Kind::Literal)
    }
}

/// The length of the block comment at the start of `text`, nested ones included.
pub fn block_comment_length(text: &str) -> Option<usize> {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    Some(at)
}
