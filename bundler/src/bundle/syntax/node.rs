//! The outline of a token list: the kinds and positions of its items.

use super::bindings::Binding;
use crate::bundle::sources::Span;
use serde::{Deserialize, Serialize};

/// What a token list is a sequence of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Items,
    ImplMembers,
    TraitMembers,
    ForeignItems,
    Statements,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Node {
    pub kind: NodeKind,
    /// With the attributes.
    pub span: Span,
    /// The position of the name, or of the keyword if there is no name.
    pub name: usize,
    /// The nodes inside, in order.
    pub children: Vec<Node>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum NodeKind {
    Function {
        has_receiver: bool,
        bindings: Vec<Binding>,
    },
    /// A constant or static.
    Value,
    /// A struct or union.
    Struct {
        is_also_value: bool,
    },
    Enum {
        variants: Vec<usize>,
    },
    /// A `type` item; `target` is empty where none is given.
    Alias {
        parameters: Vec<usize>,
        target: Span,
    },
    Trait {
        parameters: Vec<usize>,
    },
    Impl {
        parameters: Vec<usize>,
        of_trait: Option<Span>,
        self_type: Span,
    },
    Module,
    ForeignBlock,
    Use,
    ExternCrate,
    MacroRules,
    Invocation,
    /// An item that syn accepts without understanding it.
    Unknown,
    /// A field, statement, arm or list element that a `cfg` can remove, with its comma.
    Gated,
}
