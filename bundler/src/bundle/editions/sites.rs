//! The code whose values the editions drop at different times.
//!
//! Edition 2024 ends the temporaries of a block's tail before the block's variables, and those of
//! an `if let` before its `else`. Edition 2021 lets a closure take single fields of a variable.

use super::temporaries::Temporaries;
use crate::bundle::sources::Span;

#[derive(Default)]
pub struct Sites {
    /// Outermost first.
    pub sites: Vec<Site>,
    pub loops: Vec<Loop>,
    /// Where each variable is declared.
    pub bindings: Vec<usize>,
    /// The macro calls whose value is a temporary that a rule leaves to its caller.
    pub left_to_callers: Vec<Span>,
}

pub enum Site {
    IfLet(IfLet),
    Tail(Tail),
    Closure(Closure),
}

pub struct IfLet {
    pub whole: Span,
    pub pattern: Span,
    pub then: Span,
}

pub struct Tail {
    /// The block's opening brace.
    pub block: usize,
    pub span: Span,
    pub value_use: ValueUse,
    /// It may be evaluated at compile time.
    pub is_constant: bool,
    /// The opening brace of the block at whose end, or just after which, 2021 drops them.
    pub scope: Option<usize>,
    /// The block's braces do nothing but end the temporaries.
    pub is_alone: bool,
    /// It is a macro's doing, and may be several statements.
    pub needs_braces: bool,
    /// The value that it returns a reference to, and whether that is surely no variable.
    pub lent: Option<(Span, bool)>,
    pub temporaries: Temporaries,
}

pub struct Closure {
    pub whole: Span,
    pub body: Span,
    /// `self` may be more than a reference.
    pub owns_self: bool,
}

pub struct Loop {
    /// Its label, or else its keyword.
    pub start: usize,
    pub body: Span,
}

/// What becomes of an expression's value.
#[derive(Clone, Copy, PartialEq)]
pub enum ValueUse {
    Nothing,
    Returned,
    Used,
}

impl Site {
    /// The token whose edition decides what it means.
    pub fn token(&self) -> usize {
        match self {
            Self::Tail(it) => it.block,
            Self::IfLet(IfLet { whole, .. }) | Self::Closure(Closure { whole, .. }) => whole.start,
        }
    }
}

impl Sites {
    pub fn tails(&self) -> impl DoubleEndedIterator<Item = &Tail> {
        self.sites.iter().filter_map(|site| match site {
            Site::Tail(tail) => Some(tail),
            _ => None,
        })
    }
}
