//! The names that an item's code uses.

use super::ids::ScopeId;
use crate::bundle::sources::{Name, SourceId};
use crate::toolchain::crate_graph::CrateId;

pub enum Mention {
    /// A type or value.
    Path(Path),
    /// A macro, derive or attribute that is left for the judge to expand.
    Macro(Path),
    /// `.name(…)`.
    Method(Name, ScopeId),
    /// `<…>::name`.
    Associated(Name, ScopeId),
    /// The letter that ends a format specifier, such as `x`.
    Format(char),
    /// `dyn`.
    TraitObject,
}

#[derive(Clone, Debug)]
pub struct Path {
    pub anchor: Anchor,
    /// Without `crate`, `$crate` or `Self`.
    pub segments: Box<[Name]>,
    pub scope: ScopeId,
    pub source: SourceId,
    /// The first token, which may be `::`.
    pub start: usize,
    /// The first word.
    pub head: usize,
}

/// Where the search for a path's first segment begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Lexical,
    /// `::name`.
    Extern,
    /// Edition 2015's `::name` and `use name`.
    Root,
    /// `crate`.
    Crate,
    DollarCrate(CrateId),
    SelfType,
}
