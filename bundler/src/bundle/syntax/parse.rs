//! Hands tokens to syn, and maps its spans back to their positions.

use crate::bundle::sources::{Kind, Span, Token, Tokens};
use syn::parse::{ParseStream, Parser};

#[derive(Debug)]
pub struct SyntaxError {
    /// May be one past the last token.
    pub at: usize,
    pub message: String,
}

/// ASCII text with the same grammar as a token list.
#[derive(Default)]
pub struct Skeleton {
    pub text: String,
    /// Where each token starts in `text`.
    offsets: Vec<u32>,
}

impl Skeleton {
    pub fn new(tokens: &[Token]) -> Self {
        let mut skeleton = Self::default();
        for (at, token) in tokens.iter().enumerate() {
            let is_left_out = is_inner_element(tokens, at) || is_inner_element(tokens, at + 1);
            skeleton.push(if is_left_out { "" } else { stand_in(token) }, token.joint);
        }
        skeleton
    }

    /// Adds the text of the next token.
    pub fn push(&mut self, text: &str, joint: bool) {
        self.offsets.push(self.text.len() as u32);
        self.text += text;
        if !joint && !text.is_empty() {
            self.text.push(' ');
        }
    }

    /// The first token that starts at or after `offset`.
    fn position(&self, offset: usize) -> usize {
        self.offsets
            .partition_point(|&start| (start as usize) < offset)
    }

    /// The position of the token that `span` starts with.
    pub fn start(&self, span: proc_macro2::Span) -> usize {
        self.position(span.byte_range().start + 1).saturating_sub(1)
    }

    pub fn span(&self, span: proc_macro2::Span) -> Span {
        self.start(span)..self.position(span.byte_range().end)
    }

    /// Runs `parser`, whose result must hold no syn span: they are freed on return.
    pub fn parse<T>(
        &self,
        parser: impl FnOnce(ParseStream) -> syn::Result<T>,
    ) -> Result<T, SyntaxError> {
        let result = parser.parse_str(&self.text).map_err(|error| SyntaxError {
            at: if error.span().byte_range().is_empty() {
                self.offsets.len()
            } else {
                self.start(error.span())
            },
            message: error.to_string(),
        });
        proc_macro2::extra::invalidate_current_thread_spans();
        result
    }
}

/// A literal between two commas. It goes with the first, so that a long table costs syn nothing.
fn is_inner_element(tokens: &[Token], at: usize) -> bool {
    tokens.kind(at) == Some(Kind::Literal)
        && tokens.before(at, 1) == ","
        && tokens.text(at + 1) == ","
}

/// A short spelling that parses as `token` does.
pub fn stand_in(token: &Token) -> &'static str {
    match token.kind {
        Kind::DollarCrate(_) => "crate",
        Kind::Ident if !token.text.is_ascii() || token.text == "gen" => "x",
        Kind::Lifetime => "'a",
        Kind::Literal if token.text.starts_with(['"', 'r']) => "\"\"",
        Kind::Literal if token.text.starts_with(|c: char| c.is_ascii_digit()) => token.text,
        Kind::Literal => "0",
        _ => token.text,
    }
}
