//! `macro_rules!` definitions: their rules, their textual scope and their exports.

use super::attributes::Attributes;
use super::collector::Collector;
use super::context::Context;
use crate::bundle::expand::macro_rules::Definition;
use crate::bundle::program::{Change, Item, ItemId, ItemKind, Macro, MacroLink, Need};
use crate::bundle::sources::{Token, Tokens};
use crate::bundle::syntax::Node;
use crate::bundle::syntax::attribute::arguments;
use crate::toolchain::crate_graph::Edition;
use anyhow::Result;
use std::sync::Arc;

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
        // An older crate's rules have been lifted to the bundle's edition. A newer one's keep their meaning.
        let own_edition = self.view().graph[crate_of(&tokens[node.name + 1])].edition;
        let edition = self.session.edition.max(own_edition);
        let definition = Definition::parse(tokens.clone(), rules, edition, &crate_of).map(Arc::new);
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
            let owner = self.program().add_item(rule);
            self.respell_old_expressions(&Context {
                owner,
                ..cx.clone()
            });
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

    /// In edition 2021, `expr` means `expr_2021`, which old compilers do not know.
    fn respell_old_expressions(&mut self, rule: &Context) {
        if self.session.edition >= Edition::E2024 {
            return;
        }
        let tokens = self.tokens(rule);
        for at in self.view()[rule.owner].span.clone() {
            if tokens.text(at) == "expr_2021" && tokens.before(at, 1) == ":" {
                self.patch(
                    rule,
                    at..at + 1,
                    Change::Replace("expr".to_owned()),
                    Need::Required,
                );
            }
        }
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
