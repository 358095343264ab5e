//! `use` and `extern crate`.

use super::attributes::Attributes;
use super::collector::Collector;
use super::context::Context;
use crate::bundle::program::*;
use crate::bundle::sources::{Tokens, intern};
use crate::bundle::syntax::Node;
use crate::bundle::syntax::attribute::arguments;
use crate::bundle::syntax::use_tree::leaves;
use anyhow::Result;

impl Collector<'_, '_> {
    pub(super) fn use_declaration(
        &mut self,
        node: &Node,
        attributes: Attributes,
        cx: &Context,
    ) -> Result<()> {
        let tokens = self.tokens(cx);
        let declaration = self.declare(ItemKind::Use, node, &attributes, cx);
        let inner = Context {
            owner: declaration,
            ..cx.clone()
        };
        self.visibility_site(attributes.end, &inner)?;
        for leaf in leaves(&tokens, node.name + 1..node.span.end - 1) {
            let path = self.path(leaf.global, &leaf.segments, Some(node.name), &inner)?;
            let alias = leaf.alias.map(|at| tokens[at].name());
            let name = match alias.or(path.segments.last().copied()) {
                // A name that no code can spell lets the trait travel through globs like any other.
                Some("_") => intern(&format!("_ {}", self.view().items.len())),
                name => name.filter(|_| !leaf.is_glob).unwrap_or_default(),
            };
            let at = leaf.segments.last().copied().unwrap_or(node.name);
            let import = Import {
                textual_macros: self.textual.filter(|_| {
                    self.macro_names.contains(tokens[at].name()) || !self.pending.is_empty()
                }),
                path,
                is_glob: leaf.is_glob,
                is_self: leaf.is_self,
                alias,
                targets: Default::default(),
                external: None,
            };
            let visibility = self.view()[declaration].visibility;
            let item = Item {
                name,
                visibility,
                ..self.blank(ItemKind::Import(Box::new(import)), at..at, &inner)
            };
            let item = self.program().add_item(item);
            self.imports.push(item);
            if leaf.is_glob {
                self.add_glob(cx.scope, item);
            } else {
                self.bind(cx.scope, name, item);
            }
        }
        Ok(())
    }

    pub(super) fn extern_crate(
        &mut self,
        node: &Node,
        attributes: Attributes,
        cx: &Context,
    ) -> Result<()> {
        let tokens = self.tokens(cx);
        let (name, local_name) = (tokens[node.name].name(), tokens[node.span.end - 2].name());
        self.require(name)?;
        let is_dependency = self.view().graph[self.krate]
            .dependencies
            .contains_key(name);
        let target = match name {
            "self" => Extern::Bundled(self.krate),
            _ if is_dependency => self.unit().extern_prelude[name],
            // Only the bundle's root could put `alloc` in the prelude, and std has all of its items.
            "alloc" if !self.is_solution() => Extern::Provided("std"),
            _ => Extern::Provided(name),
        };
        let item = self.declare(ItemKind::ExternCrate(target), node, &attributes, cx);
        self.visibility_site(
            attributes.end,
            &Context {
                owner: item,
                ..cx.clone()
            },
        )?;
        self.program()[item].name = local_name;
        self.bind(cx.scope, local_name, item);
        if self.view()[cx.scope].parent.is_none() {
            self.unit().extern_prelude.insert(local_name, target);
        }
        let stays_at_root = self.is_solution() && matches!(target, Extern::Provided(_));
        for meta in attributes.named(&tokens, "macro_use") {
            let names = tokens.split_commas(arguments(&tokens, &meta.span));
            let names = names.iter().map(|name| tokens[name.start].name()).collect();
            self.unit().macro_use.push((target, names));
            if !stays_at_root {
                self.drop_attribute(
                    meta,
                    &Context {
                        owner: item,
                        ..cx.clone()
                    },
                );
            }
        }
        Ok(())
    }
}
