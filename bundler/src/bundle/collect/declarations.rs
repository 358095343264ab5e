//! Turns outline nodes into items.

use super::attributes::Attributes;
use super::builder::Builder;
use super::context::Context;
use super::paths::read_visibility;
use crate::bundle::program::*;
use crate::bundle::sources::{Kind, Name, Token, Tokens};
use crate::bundle::syntax::{Node, NodeKind};

/// In a comment before an item, keeps it with all that it holds.
const KEEP_MARKER: &str = "ladder:keep";

/// For a node that is no module, import or macro.
pub fn kind_of(builder: &Builder, node: &Node, cx: &Context) -> ItemKind {
    let tokens = builder.program.sources.tokens(cx.source);
    let names = |positions: &[usize]| {
        positions
            .iter()
            .map(|&at| tokens[at].name())
            .collect::<Vec<Name>>()
    };
    match &node.kind {
        NodeKind::Function {
            has_receiver,
            bindings,
        } => ItemKind::Function {
            has_receiver: *has_receiver,
            bindings: bindings[..].into(),
        },
        NodeKind::Value => ItemKind::Value,
        &NodeKind::Struct { is_also_value } => ItemKind::Struct { is_also_value },
        NodeKind::Enum { .. } => ItemKind::Enum(builder.program.next_scope()),
        NodeKind::Alias { parameters, target } => ItemKind::Alias {
            parameters: names(parameters),
            target: target.clone(),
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
            of_trait: of_trait.clone(),
            self_type: self_type.clone(),
        },
        NodeKind::ForeignBlock => ItemKind::ForeignBlock,
        _ => ItemKind::Opaque,
    }
}

/// Adds an item, but does not bind its name or read its text.
pub fn declare(
    builder: &mut Builder,
    kind: ItemKind,
    node: &Node,
    attributes: &Attributes,
    cx: &Context,
) -> ItemId {
    let tokens = builder.tokens(cx);
    let sources = &builder.program.sources;
    let has_name =
        !matches!(node.kind, NodeKind::Invocation | NodeKind::Unknown) && tokens.is_word(node.name);
    let is_marked = |token: &Token| {
        sources.gap(token.origin).contains(KEEP_MARKER)
            || token.is_doc && sources.spelled(token.origin).contains(KEEP_MARKER)
    };
    let item = Item {
        name: if has_name {
            tokens[node.name].name()
        } else {
            ""
        },
        container: cx.container,
        visibility: read_visibility(builder, attributes.end, cx),
        head: attributes.end,
        name_at: node.name,
        conditions: attributes.conditions.clone(),
        has_keep_marker: tokens[node.span.start..=attributes.end]
            .iter()
            .any(is_marked),
        patches: attributes.patches.clone(),
        ..builder.blank(kind, node.span.clone(), cx)
    };
    builder.program.add_item(item)
}

pub fn declare_variants(builder: &mut Builder, names: &[usize], cx: &Context) {
    let scope = builder.add_inner_scope(cx);
    for &at in names {
        let name = builder.tokens(cx)[at].name();
        let variant = Item {
            name,
            scope,
            follows_parent: true,
            ..builder.blank(ItemKind::Variant, at..at, cx)
        };
        let variant = builder.program.add_item(variant);
        builder.bind(scope, name, variant);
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
