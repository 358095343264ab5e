//! The place at which the collector is reading.

use super::directory::Directory;
use crate::bundle::program::{Change, ItemId, Need, Patch, ScopeId};
use crate::bundle::sources::{SourceId, Span};
use crate::bundle::syntax::Shape;
use std::rc::Rc;

/// Where the tokens being read stand.
#[derive(Clone)]
pub struct Context {
    pub source: SourceId,
    pub owner: ItemId,
    pub scope: ScopeId,
    /// What an item here is, and the trait or impl that it would belong to.
    pub shape: Shape,
    pub container: Option<ItemId>,
    pub directory: Rc<Directory>,
    /// The number of macro expansions round it.
    pub depth: usize,
    /// syn has read this part, and has listed its items.
    pub has_outline: bool,
    /// Is the input of a macro that the judge expands.
    pub is_foreign_input: bool,
}

impl Context {
    pub fn owned_by(&self, owner: ItemId) -> Self {
        Self {
            owner,
            ..self.clone()
        }
    }

    /// Among items of this `shape`, which are members of `container`.
    pub fn among(&self, shape: Shape, container: Option<ItemId>) -> Self {
        Self {
            shape,
            container,
            ..self.clone()
        }
    }

    pub fn patch(&self, span: Span, change: Change, need: Need) -> Patch {
        Patch {
            source: self.source,
            span,
            change,
            need,
        }
    }
}
