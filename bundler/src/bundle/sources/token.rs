//! Tokens, kept in flat lists in which every bracket knows its partner.

use super::name::{Name, is_keyword};
use std::ops::Range;

/// A run of tokens in one list.
pub type Span = Range<usize>;

/// A token as it is spelled in a file. Macro expansion copies tokens, and the copies share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Origin(pub u32);

/// What a `macro_rules` variable matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fragment {
    Block,
    Expr,
    Expr2021,
    Ident,
    Item,
    Lifetime,
    Literal,
    Meta,
    Pat,
    PatParam,
    Path,
    Stmt,
    Tree,
    Type,
    Visibility,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Ident,
    Lifetime,
    Literal,
    /// One character, or `::`.
    Punct,
    Open,
    Close,
    /// The invisible brackets round a substituted fragment; their text is what printing needs.
    FragmentOpen(Fragment),
    FragmentClose,
    /// `$crate`, with the index of the crate that it stands for.
    DollarCrate(u16),
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub text: Name,
    pub kind: Kind,
    /// Forms one operator with the next token.
    pub joint: bool,
    /// Is the `#` of an attribute that was written as a doc comment.
    pub is_doc: bool,
    /// A macro matched it as exactly one token, so it cannot be replaced by several.
    pub matched_alone: bool,
    /// For a bracket, the distance to its partner.
    pub width: u32,
    pub origin: Origin,
    /// The token whose leading whitespace this one is printed with.
    pub lead: Origin,
    /// Hygiene: variables with different marks are different variables.
    pub mark: u32,
}

impl Token {
    pub fn new(kind: Kind, text: Name, origin: Origin) -> Self {
        Self {
            text,
            kind,
            joint: false,
            is_doc: false,
            matched_alone: false,
            width: 0,
            origin,
            lead: origin,
            mark: 0,
        }
    }

    /// The text without `r#`.
    pub fn name(&self) -> Name {
        match self.kind {
            Kind::Ident => self.text.strip_prefix("r#").unwrap_or(self.text),
            _ => self.text,
        }
    }

    pub fn opens(&self) -> bool {
        matches!(self.kind, Kind::Open | Kind::FragmentOpen(_))
    }

    pub fn closes(&self) -> bool {
        matches!(self.kind, Kind::Close | Kind::FragmentClose)
    }

    pub fn is_invisible(&self) -> bool {
        matches!(self.kind, Kind::FragmentOpen(_) | Kind::FragmentClose)
    }

    /// Can be a segment of a path.
    pub fn is_word(&self) -> bool {
        self.kind == Kind::Ident && !is_keyword(self.text)
    }
}

/// Sets every bracket's `width`. The brackets must be balanced.
pub fn pair_brackets(tokens: &mut [Token]) {
    let mut open: Vec<usize> = Vec::new();
    for at in 0..tokens.len() {
        if tokens[at].opens() {
            open.push(at);
        } else if tokens[at].closes()
            && let Some(start) = open.pop()
        {
            tokens[start].width = (at - start) as u32;
            tokens[at].width = tokens[start].width;
        }
    }
}

/// Steps through a token list. Positions out of range read as nothing.
pub trait Tokens {
    fn all(&self) -> &[Token];

    fn text(&self, at: usize) -> Name {
        match self.all().get(at) {
            Some(token) if !token.is_invisible() => token.text,
            _ => "",
        }
    }

    fn before(&self, at: usize, distance: usize) -> Name {
        self.text(at.wrapping_sub(distance))
    }

    fn kind(&self, at: usize) -> Option<Kind> {
        self.all().get(at).map(|token| token.kind)
    }

    fn is_word(&self, at: usize) -> bool {
        self.all().get(at).is_some_and(Token::is_word)
    }

    fn is_joint(&self, at: usize) -> bool {
        self.all().get(at).is_some_and(|token| token.joint)
    }

    /// Is the whole operator `text`, not a part of a longer one.
    fn is_lone(&self, at: usize, text: &str) -> bool {
        self.text(at) == text && !self.is_joint(at) && !self.is_joint(at.wrapping_sub(1))
    }

    /// The end of the token, operator or bracketed group that starts at `at`.
    fn tree_end(&self, mut at: usize) -> usize {
        while self.is_joint(at) {
            at += 1;
        }
        match self.all().get(at) {
            Some(token) if token.opens() => at + token.width as usize + 1,
            _ => at + 1,
        }
    }

    /// The start of the token or bracketed group that ends at `end`.
    fn tree_start(&self, end: usize) -> usize {
        let last = &self.all()[end - 1];
        end - 1
            - if last.closes() {
                last.width as usize
            } else {
                0
            }
    }

    /// What stands between the bracket at `open` and its partner.
    fn inside(&self, open: usize) -> Span {
        open + 1..(self.tree_end(open) - 1).max(open + 1)
    }

    /// The start of each tree in `span`.
    fn trees(&self, span: Span) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(span.start), |&at| Some(self.tree_end(at)))
            .take_while(move |&at| at < span.end)
    }

    /// The non-empty parts of `span` between its commas.
    fn split_commas(&self, span: Span) -> Vec<Span> {
        let mut start = span.start;
        let commas = self.trees(span.clone()).filter(|&at| self.text(at) == ",");
        commas
            .chain([span.end])
            .map(|end| std::mem::replace(&mut start, end + 1)..end)
            .filter(|part| !part.is_empty())
            .collect()
    }

    /// `span` without invisible brackets round the whole of it.
    fn peel(&self, mut span: Span) -> Span {
        while matches!(self.kind(span.start), Some(Kind::FragmentOpen(_)))
            && self.tree_end(span.start) == span.end
        {
            span = self.inside(span.start);
        }
        span
    }

    /// Whether the bracket at `open` holds a macro's arguments or rules.
    fn opens_macro_input(&self, open: usize) -> bool {
        self.kind(open) == Some(Kind::Open)
            && (self.before(open, 1) == "!" && self.is_word(open.wrapping_sub(2))
                || self.before(open, 2) == "!" && self.before(open, 3) == "macro_rules")
    }
}

impl Tokens for [Token] {
    fn all(&self) -> &[Token] {
        self
    }
}
