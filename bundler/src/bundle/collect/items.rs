//! Turns outline nodes into items.

use super::attributes::Attributes;
use super::collector::Collector;
use super::context::Context;
use crate::bundle::program::*;
use crate::bundle::sources::{Kind, Name, Token, Tokens};
use crate::bundle::syntax::attribute::visibility_at;
use crate::bundle::syntax::{Node, NodeKind, Shape};
use anyhow::Result;

/// In a comment before an item, keeps it with all that it holds.
const KEEP_MARKER: &str = "ladder:keep";

impl Collector<'_, '_> {
    pub(super) fn node(&mut self, node: &Node, cx: &Context) -> Result<()> {
        let attributes = self.attributes(node.span.start, false, cx);
        if attributes.is_disabled {
            self.program()[cx.owner].patches.extend(attributes.patches);
            self.patch(cx, node.span.clone(), Change::Remove, Need::Tidy);
            return Ok(());
        }
        if let NodeKind::Gated = node.kind {
            self.program()[cx.owner].patches.extend(attributes.patches);
            let first_new = self.view()[cx.owner].children.len();
            self.code(attributes.end..node.span.end, &node.children, cx)?;
            let added = self.view()[cx.owner].children[first_new..].to_vec();
            for child in added {
                self.program()[child]
                    .conditions
                    .extend(attributes.conditions.iter().cloned());
            }
            return Ok(());
        }
        if self.may_have_attribute_macro(&attributes, cx)? {
            self.defer_annotated(node, cx);
            return Ok(());
        }
        self.item(node, attributes, cx)
    }

    pub(super) fn item(&mut self, node: &Node, attributes: Attributes, cx: &Context) -> Result<()> {
        let tokens = self.tokens(cx);
        let names = |positions: &[usize]| {
            positions
                .iter()
                .map(|&at| tokens[at].name())
                .collect::<Vec<Name>>()
        };
        let kind = match &node.kind {
            NodeKind::Module => return self.module(node, attributes, cx),
            NodeKind::Use => return self.use_declaration(node, attributes, cx),
            NodeKind::ExternCrate => return self.extern_crate(node, attributes, cx),
            NodeKind::MacroRules => return self.macro_rules(node, attributes, cx),
            NodeKind::Invocation => return self.item_invocation(node, attributes, cx),
            NodeKind::Function {
                has_receiver,
                bindings,
            } => ItemKind::Function {
                has_receiver: *has_receiver,
                bindings: bindings[..].into(),
            },
            NodeKind::Value => ItemKind::Value,
            &NodeKind::Struct { is_also_value } => ItemKind::Struct { is_also_value },
            NodeKind::Enum { .. } => ItemKind::Enum(self.view().next_scope()),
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
            NodeKind::Unknown | NodeKind::Gated => ItemKind::Opaque,
        };
        let item = self.declare(kind, node, &attributes, cx);
        let inner = Context {
            owner: item,
            shape: Shape::Statements,
            container: None,
            ..cx.clone()
        };
        match &node.kind {
            NodeKind::Enum { variants } => self.variants(variants, &inner),
            NodeKind::Unknown => self.make_opaque(item),
            _ => {}
        }
        let name = self.view()[item].name;
        if cx.container.is_none() && !name.is_empty() {
            self.bind(cx.scope, name, item);
        }
        self.item_text(node, attributes.end, &inner)?;
        self.note_linkage(item, node, &attributes, cx);
        self.attribute_mentions(&attributes, cx, item)
    }

    /// Adds an item, but does not bind its name or read its text.
    pub(super) fn declare(
        &mut self,
        kind: ItemKind,
        node: &Node,
        attributes: &Attributes,
        cx: &Context,
    ) -> ItemId {
        let tokens = self.tokens(cx);
        let sources = &self.view().sources;
        let has_name = !matches!(node.kind, NodeKind::Invocation | NodeKind::Unknown)
            && tokens.is_word(node.name);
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
            visibility: self.visibility(attributes.end, cx),
            head: attributes.end,
            name_at: node.name,
            conditions: attributes.conditions.clone(),
            has_keep_marker: tokens[node.span.start..=attributes.end]
                .iter()
                .any(is_marked),
            patches: attributes.patches.clone(),
            ..self.blank(kind, node.span.clone(), cx)
        };
        self.program().add_item(item)
    }

    fn visibility(&self, at: usize, cx: &Context) -> Visibility {
        let (program, tokens) = (self.view(), self.tokens(cx));
        let span = visibility_at(&tokens, at);
        if span.len() == 1 {
            return Visibility::Public;
        }
        // The path can only lead to a module round this one, so counting its steps is enough.
        let modules: Vec<ScopeId> = program.modules(cx.scope).collect();
        let root = modules.len() - 1;
        let steps =
            (at + 2..span.end).filter(|&at| tokens.is_word(at) || tokens.text(at) == "$crate");
        let start = if matches!(tokens.text(at + 3), ")" | "self" | "super") || span.is_empty() {
            0
        } else {
            root
        };
        let level = steps.fold(start, |level, at| match tokens.text(at) {
            "self" => level,
            "super" => (level + 1).min(root),
            "crate" | "$crate" => root,
            _ => level.saturating_sub(1),
        });
        Visibility::Within(modules[level])
    }

    /// Reads everything after the attributes.
    fn item_text(&mut self, node: &Node, head: usize, cx: &Context) -> Result<()> {
        let tokens = self.tokens(cx);
        let (shape, container) = match node.kind {
            NodeKind::Trait { .. } => (Shape::TraitMembers, Some(cx.owner)),
            NodeKind::Impl { .. } => (Shape::ImplMembers, Some(cx.owner)),
            NodeKind::ForeignBlock => (Shape::ForeignItems, None),
            NodeKind::Unknown => return self.foreign_input(head..node.span.end, cx),
            NodeKind::Function { .. } if self.has_removable_body(node, cx) => {
                let body = tokens.tree_start(node.span.end)..node.span.end;
                self.code(head..node.name, &[], cx)?;
                self.code(node.name + 1..body.start, &node.children, cx)?;
                let owner = self.blank(ItemKind::DefaultBody, body.clone(), cx);
                let owner = self.program().add_item(owner);
                return self.code(
                    body,
                    &node.children,
                    &Context {
                        owner,
                        ..cx.clone()
                    },
                );
            }
            _ => (Shape::Statements, None),
        };
        let body = match shape {
            Shape::Statements => node.span.end..node.span.end,
            _ => tokens.inside(tokens.tree_start(node.span.end)),
        };
        self.code(head..node.name, &[], cx)?;
        let header_end = if shape == Shape::Statements {
            body.start
        } else {
            body.start - 1
        };
        self.code(node.name + 1..header_end, &node.children, cx)?;
        self.code(
            body,
            &node.children,
            &Context {
                shape,
                container,
                ..cx.clone()
            },
        )
    }

    /// Whether `cx.owner` is a trait's method that is still valid with `;` for a body.
    fn has_removable_body(&self, node: &Node, cx: &Context) -> bool {
        let (program, tokens) = (self.view(), self.tokens(cx));
        let is_in_trait = program[cx.owner]
            .container
            .is_some_and(|it| matches!(program[it].kind, ItemKind::Trait { .. }));
        let is_plain = |colon: usize| {
            matches!(tokens.before(colon, 2), "(" | ",")
                && tokens.kind(colon - 1) == Some(Kind::Ident)
        };
        let has_no_pattern = |open: usize| {
            let mut inside = tokens.trees(tokens.inside(open));
            tokens.text(open + 1) != "mut"
                && inside.all(|at| tokens.text(at) != ":" || is_plain(at))
        };
        let mut lists = tokens
            .trees(node.name..node.span.end)
            .filter(|&at| tokens.text(at) == "(");
        is_in_trait && tokens.before(node.span.end, 1) == "}" && lists.all(has_no_pattern)
    }

    fn variants(&mut self, names: &[usize], cx: &Context) {
        let scope = self.add_inner_scope(cx);
        for &at in names {
            let name = self.tokens(cx)[at].name();
            let variant = Item {
                name,
                scope,
                follows_parent: true,
                ..self.blank(ItemKind::Variant, at..at, cx)
            };
            let variant = self.program().add_item(variant);
            self.bind(scope, name, variant);
        }
    }

    pub(super) fn make_opaque(&mut self, item: ItemId) {
        let program = self.program();
        program[item].kind = ItemKind::Opaque;
        program[item].visibility = Visibility::Public;
        let scope = program[item].scope;
        if program[item].container.is_some() {
            program[item].follows_parent = true;
        } else {
            program[item].root = Some(Root::Opaque);
            self.add_glob(scope, item);
        }
    }
}
