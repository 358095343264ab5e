//! The things that can be kept or removed.

use super::crate_facts::Extern;
use super::ids::{ItemId, ScopeId};
use super::mention::{Mention, Path};
use super::patch::{Hazard, Patch};
use super::scope::Visibility;
use crate::bundle::expand::macro_rules::Definition;
use crate::bundle::sources::{Name, SourceId, Span};
use crate::bundle::syntax::Binding;
use crate::toolchain::crate_graph::CrateId;
use crate::toolchain::proc_macros;
use std::sync::Arc;

pub struct Item {
    pub kind: ItemKind,
    /// Empty for an item without one.
    pub name: Name,
    pub krate: CrateId,
    /// The item whose text, or whose expansion, holds this one.
    pub parent: Option<ItemId>,
    pub children: Vec<ItemId>,
    /// The trait or impl that this is a member of.
    pub container: Option<ItemId>,
    /// Where it is declared.
    pub scope: ScopeId,
    pub visibility: Visibility,
    pub source: SourceId,
    /// With the attributes.
    pub span: Span,
    /// The first token after the attributes.
    pub head: usize,
    pub name_at: usize,
    /// Its own `cfg` predicates that are left for the judge to decide.
    pub conditions: Vec<String>,
    pub root: Option<Root>,
    /// Lives exactly when its parent does.
    pub follows_parent: bool,
    /// Is marked to be kept with all that it holds.
    pub has_keep_marker: bool,
    pub mentions: Vec<Mention>,
    pub patches: Vec<Patch>,
    pub hazards: Vec<Hazard>,
}

/// A statement, field or other part of an item, which the judge's `cfg`s may remove.
pub struct Gated {
    pub owner: ItemId,
    pub source: SourceId,
    pub span: Span,
    pub conditions: Vec<String>,
}

/// Why an item matters to the program without being named.
#[derive(Clone, Copy)]
pub enum Root {
    Linker,
    UnnamedConstant,
    Opaque,
}

pub enum ItemKind {
    Module(Module),
    Function {
        has_receiver: bool,
        bindings: Box<[Binding]>,
    },
    Value,
    Struct {
        is_also_value: bool,
    },
    /// The scope binds the variants.
    Enum(ScopeId),
    Variant,
    Alias {
        parameters: Vec<Name>,
        target: Span,
    },
    Trait {
        parameters: Vec<Name>,
    },
    /// The block of a trait's method.
    DefaultBody,
    Impl {
        parameters: Vec<Name>,
        of_trait: Option<Span>,
        self_type: Span,
    },
    ForeignBlock,
    /// Its children are its imports.
    Use,
    Import(Box<Import>),
    ExternCrate(Extern),
    /// Its children are its rules.
    Macro(Macro),
    Rule,
    /// The name that `#[macro_export]` gives this macro at the crate's root.
    Export(ItemId),
    ProcMacro(proc_macros::Kind),
    /// Its children are what it expands to.
    Invocation(Box<Invocation>),
    /// Cannot be looked into, and may define any name.
    Opaque,
}

pub struct Module {
    pub scope: ScopeId,
    /// `None` for a module written inline.
    pub file: Option<SourceId>,
    /// Is one of several files that `cfg_attr(…, path = …)` leaves the judge to choose from.
    pub is_alternative: bool,
}

pub struct Import {
    pub path: Path,
    pub is_glob: bool,
    /// Ends in `::{self}`.
    pub is_self: bool,
    /// The name given with `as`, which may be `_`.
    pub alias: Option<Name>,
    /// `use name;` can import a macro that is only in textual scope.
    pub textual_macros: Option<usize>,
    /// By namespace. Name resolution fills in this and the next field.
    pub targets: [Vec<ItemId>; 3],
    /// The original name, if it leads out of the bundle.
    pub external: Option<Name>,
}

pub struct Macro {
    /// `None` if the rules are malformed.
    pub definition: Option<Arc<Definition>>,
    pub has_local_inner_macros: bool,
    pub export: Option<ItemId>,
}

#[derive(Default)]
pub struct Invocation {
    /// `None` for an attribute or derive.
    pub path: Option<Path>,
    /// Stands where an item does, not inside one.
    pub is_item: bool,
    /// Several where the judge's `cfg`s choose among definitions; none for a macro of std.
    pub expansions: Vec<SourceId>,
    /// The macro that made each expansion, for a `macro_rules` call.
    pub definitions: Vec<ItemId>,
    /// The macros, rules and imports without which it cannot stay as typed.
    pub needs: Vec<ItemId>,
    /// The crate that supplied the bare name, by `#[macro_use]` or `local_inner_macros`.
    pub supplier: Option<CrateId>,
    /// The judge could not expand it.
    pub must_inline: bool,
    pub needs_opaque_input: bool,
}

impl ItemKind {
    /// One that has yet to be expanded.
    pub fn call(path: Option<Path>, is_item: bool) -> Self {
        Self::Invocation(Box::new(Invocation {
            path,
            is_item,
            ..Invocation::default()
        }))
    }
}

impl Item {
    pub fn inner_scope(&self) -> Option<ScopeId> {
        match self.kind {
            ItemKind::Module(Module { scope, .. }) | ItemKind::Enum(scope) => Some(scope),
            _ => None,
        }
    }

    pub fn is_method(&self) -> bool {
        matches!(
            self.kind,
            ItemKind::Function {
                has_receiver: true,
                ..
            }
        )
    }

    pub fn import(&self) -> Option<&Import> {
        match &self.kind {
            ItemKind::Import(import) => Some(import),
            _ => None,
        }
    }

    pub fn invocation(&self) -> Option<&Invocation> {
        match &self.kind {
            ItemKind::Invocation(invocation) => Some(invocation),
            _ => None,
        }
    }

    pub fn as_macro(&self) -> Option<&Macro> {
        match &self.kind {
            ItemKind::Macro(definition) => Some(definition),
            _ => None,
        }
    }
}
