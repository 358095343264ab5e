//! Changes to an item's text, and doubts about it, that are known as soon as it is read.

use super::ids::ScopeId;
use crate::bundle::editions::{Refusal, Severity};
use crate::bundle::sources::{Origin, SourceId, Span};

#[derive(Clone)]
pub struct Patch {
    pub source: SourceId,
    pub span: Span,
    pub change: Change,
    pub need: Need,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Change {
    /// Code that a `cfg` turns off.
    Remove,
    RemoveAttribute,
    Replace(String),
    /// The program can see these tokens, through `stringify!`.
    Preserve,
    /// The `crate` of a `pub(crate)` in this scope.
    Narrow(ScopeId),
    /// A `cfg` predicate that stays open, with its decided parts taken out. It changes no text.
    Open(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// The bundle is wrong without it, even inside a macro.
    Required,
    /// Made only where the text is printed directly.
    Tidy,
    /// The same, and only when minifying.
    Minify,
}

/// Something that a bundle cannot carry faithfully.
#[derive(Clone)]
pub struct Hazard {
    pub origin: Origin,
    pub message: String,
    pub severity: Severity,
}

impl Hazard {
    pub fn of_edition(origin: Origin, refusal: Refusal) -> Self {
        Self::new(origin, refusal.severity, refusal.message)
    }

    pub fn new(origin: Origin, severity: Severity, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            origin,
            message,
            severity,
        }
    }
}
