//! What the graph of references is made of.

use crate::bundle::program::{ItemId, ItemKind, Program, ScopeId};
use crate::bundle::sources::{Name, Span, Tokens};

/// A piece of code that can be kept, or a fact about the code that is kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node {
    /// Without its body, if it is a function.
    Item(ItemId),
    Body(ItemId),
    /// A member's name is mentioned in this way.
    Member(Name, Reach),
    /// Something is mentioned that can ask for this trait or type of std.
    Gate(Name),
    /// The trait may have `dyn` objects, whose methods need no import or bound.
    Objects(ItemId),
    /// A member is mentioned that the traits in `scope` may offer.
    Offer {
        scope: ScopeId,
        member: Name,
        is_method_call: bool,
    },
    /// Code may depend on this scope's globs whose names are unknown.
    UnknownNames(ScopeId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reach {
    /// `.name()`.
    Method,
    /// After any `::` that follows a type.
    Path,
    /// After a type that may be any.
    AnyType,
    Type(ItemId),
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub to: Node,
    /// For `--why`: how the target stands to the code that leads to it.
    pub relation: &'static str,
    /// Set for a guess, which holds only if the program really uses this node.
    pub guess: Option<Node>,
}

impl Edge {
    pub fn item(to: ItemId, relation: &'static str) -> Self {
        Self {
            to: Node::Item(to),
            relation,
            guess: None,
        }
    }

    pub fn fact(to: Node) -> Self {
        Self {
            to,
            relation: "",
            guess: None,
        }
    }

    pub fn if_used(self, node: Node) -> Self {
        let guess = Some(node);
        Self { guess, ..self }
    }
}

/// The block of a function. A trait's default body is an item of its own, which has the block.
pub fn body_of(program: &Program, id: ItemId) -> Option<Span> {
    let (item, tokens) = (&program[id], program.tokens_of(id));
    let is_default = |&it: &ItemId| matches!(program[it].kind, ItemKind::DefaultBody);
    let has_code = is_default(&id)
        || matches!(item.kind, ItemKind::Function { .. }) && !item.children.iter().any(is_default);
    let last = has_code.then(|| tokens.peel(tokens.tree_start(item.span.end)..item.span.end))?;
    (tokens.text(last.start) == "{").then_some(last)
}
