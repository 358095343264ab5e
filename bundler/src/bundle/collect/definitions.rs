//! `macro_rules!` definitions: their rules, their textual scope and their exports.

use super::builder::Builder;
use super::context::Context;
use super::declarations::Declaration;
use super::textual_scope::TextualScope;
use crate::bundle::expand::macro_rules::Definition;
use crate::bundle::program::*;
use crate::bundle::sources::{Token, Tokens};
use crate::bundle::syntax::attribute::arguments;
use crate::toolchain::crate_graph::Edition;
use std::sync::Arc;

pub fn macro_rules(builder: &mut Builder, textual: &mut TextualScope, declared: &Declaration) {
    let Declaration {
        node,
        attributes,
        cx,
    } = declared;

    let tokens = builder.tokens(cx);
    let sources = &builder.program.sources;
    let crate_of = |token: &Token| sources.file_of(token.origin).krate;
    let rules = tokens.inside(node.name + 1);
    // An older crate's rules have been lifted to the bundle's edition. A newer one's keep their meaning.
    let own_edition = builder.graph[crate_of(&tokens[node.name + 1])].edition;
    let edition = builder.graph.edition().max(own_edition);
    let definition = Definition::parse(tokens.clone(), rules, edition, &crate_of).map(Arc::new);
    let export = attributes.named(&tokens, "macro_export").next();
    let has_local_inner_macros =
        export.is_some_and(|meta| !arguments(&tokens, &meta.span).is_empty());
    let kind = ItemKind::Macro(Macro {
        definition: definition.clone(),
        has_local_inner_macros,
        export: None,
    });
    let item = declared.add(builder, kind);
    let name = tokens[node.name].name();
    builder[item].name = name;
    let inner = cx.owned_by(item);
    for rule in definition.iter().flat_map(|definition| &definition.rules) {
        let owner = builder.add(ItemKind::Rule, rule.span.clone(), &inner);
        respell_old_expressions(builder, &cx.owned_by(owner));
    }
    textual.extend(builder.program, Some(item));
    if let (Some(_), Some(root)) = (export, builder.program.root_scope(builder.krate)) {
        let at_root = Context {
            owner: builder.program[root].owner,
            scope: root,
            is_foreign_input: false,
            ..Context::clone(cx)
        };
        let export = builder.add(ItemKind::Export(item), node.name..node.name, &at_root);
        builder.name(export, name);
        if let ItemKind::Macro(definition) = &mut builder[item].kind {
            definition.export = Some(export);
        }
    }
}

/// In edition 2021, `expr` means `expr_2021`, which old compilers do not know.
fn respell_old_expressions(builder: &mut Builder, rule: &Context) {
    if builder.graph.edition() >= Edition::E2024 {
        return;
    }
    let tokens = builder.tokens(rule);
    for at in builder[rule.owner].span.clone() {
        if tokens.text(at) == "expr_2021" && tokens.before(at, 1) == ":" {
            builder.replace(rule, at..at + 1, "expr");
        }
    }
}
