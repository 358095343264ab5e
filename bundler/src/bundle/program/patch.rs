//! Changes to an item's text, and doubts about it, that are known as soon as it is read.

use super::ids::ScopeId;
use crate::bundle::editions::Refusal;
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    /// The bundle is right, but the user's own build has other settings than the judge's.
    Warning,
    /// The bundle may be wrong, and is refused unless the user accepts the line.
    Doubt,
    /// The bundle would not compile.
    Error,
}

impl Hazard {
    pub fn of_edition(origin: Origin, refusal: Refusal) -> Self {
        let severity = if refusal.is_certain {
            Severity::Error
        } else {
            Severity::Doubt
        };
        Self::new(origin, severity, refusal.message)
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
