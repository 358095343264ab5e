//! When two tokens need a space between them to stay two tokens.

use crate::bundle::sources::Kind;
use crate::bundle::sources::lexer::{is_long_operator, is_word_char};

/// The end of the text written so far.
#[derive(Default)]
pub struct LastToken {
    kind: Option<Kind>,
    /// The last token; for an operator, all of it.
    text: String,
    joint: bool,
}

impl LastToken {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_joint(&self) -> bool {
        self.joint
    }

    pub fn advance(&mut self, kind: Kind, text: &str, joint: bool) {
        if !self.joint {
            self.text.clear();
        }
        self.text += text;
        (self.kind, self.joint) = (Some(kind), joint);
    }

    pub fn is_integer(&self) -> bool {
        let (digits, radix) = match self.text.split_at_checked(2) {
            Some(("0x", digits)) => (digits, 16),
            Some(("0o" | "0b", digits)) => (digits, 10),
            _ => (self.text.as_str(), 10),
        };
        self.kind == Some(Kind::Literal) && digits.chars().all(|c| c.is_digit(radix) || c == '_')
    }

    fn awaits_exponent(&self) -> bool {
        self.kind == Some(Kind::Literal)
            && self.text.ends_with(['e', 'E'])
            && !self.text.starts_with("0x")
    }

    /// Whether `next` would merge with the last token. The dot after an integer is not covered:
    /// that depends on what follows it.
    pub fn would_fuse(&self, next: &str) -> bool {
        let Some(first) = next.chars().next().filter(|_| !self.joint) else {
            return false;
        };
        match self.kind {
            // Editions reserve any word directly before a quote or `#`.
            Some(Kind::Ident | Kind::Lifetime | Kind::Literal) => {
                is_word_char(first)
                    || "\"'#".contains(first)
                    || first == '.' && self.text.ends_with('.')
                    || "+-".contains(first) && self.awaits_exponent()
            }
            Some(Kind::Punct) => {
                let joined = [self.text.as_bytes(), &next.as_bytes()[..1]].concat();
                is_long_operator(&joined) || matches!(&joined[..], b"//" | b"/*" | b"#\"" | b"##")
            }
            _ => false,
        }
    }
}
