//! Turns outline nodes into items.

use super::attributes::Attributes;
use super::builder::Builder;
use super::context::Context;
use super::paths::{read_visibility, visibility_site};
use crate::bundle::program::*;
use crate::bundle::sources::{Kind, Tokens};
use crate::bundle::syntax::{Node, NodeKind, Shape};

/// In a comment before an item, keeps it with all that it holds.
const KEEP_MARKER: &str = "ladder:keep";

/// An item of an outline, in its place.
pub struct Declaration<'a> {
    pub node: &'a Node,
    pub attributes: Attributes,
    pub cx: &'a Context,
}

impl Declaration<'_> {
    /// Adds the item, but does not bind its name or read its text.
    pub fn add(&self, builder: &mut Builder, kind: ItemKind) -> ItemId {
        let Self {
            node,
            attributes,
            cx,
        } = self;
        let (tokens, sources) = (builder.tokens(cx), &builder.program.sources);
        let has_keep_marker = tokens[node.span.start..=attributes.end]
            .iter()
            .any(|token| {
                sources.gap(token.origin).contains(KEEP_MARKER)
                    || token.is_doc && sources.spelled(token.origin).contains(KEEP_MARKER)
            });
        let visibility = read_visibility(builder, attributes.end, cx);
        let id = builder.add(kind, node.span.clone(), cx);
        let item = &mut builder[id];
        if !matches!(node.kind, NodeKind::Invocation | NodeKind::Unknown)
            && tokens.is_word(node.name)
        {
            item.name = tokens[node.name].name();
        }
        (item.head, item.name_at) = (attributes.end, node.name);
        (item.container, item.visibility) = (cx.container, visibility);
        item.has_keep_marker = has_keep_marker;
        item.conditions = attributes.conditions.clone();
        item.patches = attributes.patches.clone();
        id
    }

    /// Adds and binds a module. Returns the context of its inside, still with this source and directory.
    pub fn add_module(&self, builder: &mut Builder, is_alternative: bool) -> Context {
        let (scope, file) = (builder.program.next_scope(), None);
        let owner = self.add(
            builder,
            ItemKind::Module(Module {
                scope,
                file,
                is_alternative,
            }),
        );
        builder.add_scope(owner, Some(self.cx.scope), None);
        builder.name(owner, builder[owner].name);
        let mut cx = self.cx.owned_by(owner).among(Shape::Items, None);
        visibility_site(builder, self.attributes.end, &cx);
        cx.scope = scope;
        cx
    }

    /// Adds and binds an item that is no module, import or macro.
    pub fn add_plain(&self, builder: &mut Builder) -> ItemId {
        let item = self.add(builder, self.plain_kind(builder));
        match &self.node.kind {
            NodeKind::Enum { variants } => {
                let mut cx = self.cx.owned_by(item);
                cx.scope = builder.add_inner_scope(&cx);
                for &at in variants {
                    let variant = builder.add(ItemKind::Variant, at..at, &cx);
                    builder[variant].follows_parent = true;
                    builder.name(variant, builder.tokens(&cx)[at].name());
                }
            }
            NodeKind::Unknown => builder.make_opaque(item),
            _ => {}
        }
        if self.cx.container.is_none() && !builder[item].name.is_empty() {
            builder.name(item, builder[item].name);
        }
        item
    }

    fn plain_kind(&self, builder: &Builder) -> ItemKind {
        let tokens = builder.tokens(self.cx);
        let names = |all: Vec<usize>| all.into_iter().map(|at| tokens[at].name()).collect();
        match self.node.kind.clone() {
            NodeKind::Function {
                has_receiver,
                bindings,
            } => ItemKind::Function {
                has_receiver,
                bindings: bindings.into(),
            },
            NodeKind::Value => ItemKind::Value,
            NodeKind::Struct { is_also_value } => ItemKind::Struct { is_also_value },
            NodeKind::Enum { .. } => ItemKind::Enum(builder.program.next_scope()),
            NodeKind::Alias { parameters, target } => ItemKind::Alias {
                parameters: names(parameters),
                target,
            },
            NodeKind::Trait { parameters } => ItemKind::Trait {
                parameters: names(parameters),
            },
            NodeKind::Impl {
                parameters,
                of_trait,
                self_type,
            } => ItemKind::Impl {
                parameters: names(parameters),
                of_trait,
                self_type,
            },
            NodeKind::ForeignBlock => ItemKind::ForeignBlock,
            _ => ItemKind::Opaque,
        }
    }
}

/// Whether `cx.owner` is a trait's method that is still valid with `;` for a body.
pub fn has_removable_body(builder: &Builder, node: &Node, cx: &Context) -> bool {
    let (program, tokens) = (&*builder.program, builder.tokens(cx));
    let is_in_trait = program[cx.owner]
        .container
        .is_some_and(|it| matches!(program[it].kind, ItemKind::Trait { .. }));
    let is_plain = |colon: usize| {
        matches!(tokens.before(colon, 2), "(" | ",") && tokens.kind(colon - 1) == Some(Kind::Ident)
    };
    let has_no_pattern = |open: usize| {
        let mut inside = tokens.trees(tokens.inside(open));
        tokens.text(open + 1) != "mut" && inside.all(|at| tokens.text(at) != ":" || is_plain(at))
    };
    let mut lists = tokens
        .trees(node.name..node.span.end)
        .filter(|&at| tokens.text(at) == "(");
    is_in_trait && tokens.before(node.span.end, 1) == "}" && lists.all(has_no_pattern)
}
