//! `macro_rules!` definitions: their rules, their textual scope and their exports.

use super::attributes::Attributes;
use super::collector::Collector;
use super::context::Context;
use crate::pipeline::expand::macro_rules::Definition;
use crate::pipeline::program::{Item, ItemId, ItemKind, Macro, MacroLink};
use crate::pipeline::sources::{Token, Tokens};
use crate::pipeline::syntax::Node;
use crate::pipeline::syntax::attribute::arguments;
use anyhow::Result;
use std::rc::Rc;

impl Collector<'_, '_> {
    pub(super) fn macro_rules(
        &mut self,
        node: &Node,
        attributes: Attributes,
        cx: &Context,
    ) -> Result<()> {
        let tokens = self.tokens(cx);
        let sources = &self.view().sources;
        let crate_of = |token: &Token| sources.file_of(token.origin).krate;
        let rules = tokens.inside(node.name + 1);
        let definition =
            Definition::parse(tokens.clone(), rules, self.session.edition, &crate_of).map(Rc::new);
        let export = attributes.named(&tokens, "macro_export").next();
        let has_local_inner_macros =
            export.is_some_and(|meta| !arguments(&tokens, &meta.span).is_empty());
        let kind = ItemKind::Macro(Macro {
            definition: definition.clone(),
            has_local_inner_macros,
            export: None,
        });
        let item = self.declare(kind, node, &attributes, cx);
        let name = tokens[node.name].name();
        self.program()[item].name = name;
        let inner = Context {
            owner: item,
            ..cx.clone()
        };
        for rule in definition.iter().flat_map(|definition| &definition.rules) {
            let rule = self.blank(ItemKind::Rule, rule.span.clone(), &inner);
            self.program().add_item(rule);
        }
        self.macro_names.insert(name);
        self.extend_textual_scope(Some(item));
        if let (Some(_), Some(root)) = (export, self.view().root_scope(self.krate)) {
            let at_root = Context {
                owner: self.view()[root].owner,
                scope: root,
                is_foreign_input: false,
                ..cx.clone()
            };
            let export = Item {
                name,
                ..self.blank(ItemKind::Export(item), node.name..node.name, &at_root)
            };
            let export = self.program().add_item(export);
            self.bind(root, name, export);
            if let ItemKind::Macro(definition) = &mut self.program()[item].kind {
                definition.export = Some(export);
            }
        }
        Ok(())
    }

    /// Returns the new link.
    pub(super) fn extend_textual_scope(&mut self, item: Option<ItemId>) -> usize {
        let links = &mut self.session.program.macro_links;
        links.push(MacroLink {
            older: self.textual,
            item,
        });
        *self.textual.insert(links.len() - 1)
    }
}
